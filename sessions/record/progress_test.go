package record

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/room"
)

func TestAYearFitsAndItsRoundsAreReviewedOnlyOnce(t *testing.T) {
	t.Parallel()
	var pupils []string
	for i := range 35 {
		pupils = append(pupils, fmt.Sprint("p", i))
	}
	inClass(t, pupils, func(c *class) {
		var reviews atomic.Int64
		review := c.books[1].Review
		c.books[1].Review = func(ctx context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
			reviews.Add(1)
			return review(ctx, board, hands)
		}
		for lesson := range 40 {
			c.sleep(2) // which gives the host its allowance back
			c.order("new_lesson", "")
			for round := range 6 {
				c.start("highlow", "host", options{"calls": "1"})
				c.move("host", "flip", "")
				c.move(sessions.ID(pupils[(lesson+round)%35]), "call", "higher")
				c.order("advance", "")
			}
		}
		for pass := range 3 {
			if pass > 0 { // A restart before the first would cut a review short, which is then done again.
				c.restart(0)
			}
			progress, err := c.archive.Progress(c.Context(), c.room(), "host", time.Minute)
			c.ok(err)
			if len(progress.Lessons) != 40 || len(progress.Pupils) != 35 || progress.Rated != 240 || reviews.Load() != 240 {
				t.Fatalf("%d lessons, %d pupils, %d rated, %d reviews", len(progress.Lessons), len(progress.Pupils), progress.Rated, reviews.Load())
			}
		}
	})
}

func TestHomeworkBelongsToTheLessonThatSetIt(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		c.start("mastermind", "host", nil)
		c.move("host", "set", "5555")
		c.guess("ada", "0000", "5555")
		c.guess("ben", "0000", "0000", "5555")
		c.start("mastermind", "", options{"format": "own_pace", "games": "1", "due": time.Now().Add(time.Hour).Format(time.RFC3339)})
		c.order("new_lesson", "")
		c.join(room.Claim{Name: "cem"})
		c.move("ada", "guess", c.code(2, 2))
		c.sleep(3600)
		if ada := c.view("ada").Players[0]; ada.Points != 0 || ada.AllPoints != 190 {
			t.Errorf("in the second lesson she has %+v", ada)
		}
		progress, err := c.archive.Progress(c.Context(), c.room(), "host", time.Minute)
		c.ok(err)
		var got []string
		for _, p := range progress.Pupils {
			got = append(got, fmt.Sprint(p.Marks[0].Attendance, "/", p.Marks[0].Homework, "/", p.Marks[0].Points))
		}
		if fmt.Sprint(got) != "[present/done/190 present/missing/80 /missing/0]" { // Cem came while it was open
			t.Errorf("the first lesson has %v", got)
		}
	})
}

func TestAReportSaysHowManyRoundsAreRatedAndWaitsNoLonger(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.books[0].Review = func(ctx context.Context, _ any, _ map[rules.Seat]any) (rules.Review, error) {
			<-ctx.Done()
			return rules.Review{}, ctx.Err()
		}
		for _, game := range []string{"mastermind", "highlow"} {
			c.start(game, "computer", nil)
			c.order("end", "")
		}
		began := time.Now()
		c.ok(c.archive.Export(c.Context(), c.room(), "host", 5*time.Second, func(report Report) error {
			if _, ok := report.Skills[2]; !ok || len(report.Skills) != 1 || report.Rated != 1 || report.Finished != 2 || time.Since(began) > 5*time.Second {
				c.Errorf("%v, %+v after %v; want only the last round's", report.Skills, report.RatingProgress, time.Since(began))
			}
			return nil
		}))
	})
}

// code reads from the log the code that the computer has set at a table.
func (c *class) code(round, table int) (code string) {
	for _, e := range c.log() {
		if e.Round == round && e.Table == table && code == "" {
			c.ok(rules.Decode(e.Event, func(set struct{ Code string }) error { code = set.Code; return nil }))
		}
	}
	return code
}

func TestARoundThatCannotBeReviewedKeepsNobodyFromTheirResults(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.books[0].Review = func(context.Context, any, map[rules.Seat]any) (rules.Review, error) { panic("a fault in a game") }
		c.start("mastermind", "host", nil)
		c.move("host", "set", "5555")
		c.guess("ada", "5555")
		progress, err := c.archive.Progress(c.Context(), c.room(), "host", time.Minute)
		if err != nil || !progress.Complete() || progress.Pupils[0].Marks[0].Points != 100 {
			t.Errorf("%+v, %v", progress, err)
		}
	})
}

func TestReadingARoomThatHasJustBeenDeletedIsRefusedAndIsNoFault(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "host", nil)
		c.move("host", "set", "5555")
		c.guess("ada", "5555")
		rd := c.round(1)
		c.order("delete", "")

		_, _, rating := c.archive.rate(c.Context(), c.id, room.Recent{After: math.MaxInt}, 1, 0)
		_, review := c.archive.Review(c.Context(), rd, Choice{})
		for what, err := range map[string]error{"rating": rating, "a review": review} {
			if refusal, refused := errors.AsType[*rules.Refusal](err); !refused || refusal.Code != "no_room" {
				t.Errorf("%s gave %v", what, err)
			}
		}
	})
}

func TestARoomThatIsMadeAgainHasItsOwnReviews(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		var ids []string
		for range 2 {
			r, err := c.registry.Create(c.Context(), "host", "", "the same key")
			c.ok(err)
			c.id, ids = r.ID(), append(ids, r.ID())
			c.join(room.Claim{Name: "ada"})
			c.start("mastermind", "computer", options{"length": "8"})
			c.guess("ada", "00112233")
			c.order("end", "")
			review, err := c.archive.Review(c.Context(), c.round(1), Choice{})
			c.ok(err)
			if got, want := review.Findings.(mastermind.Review).Code, c.code(1, 0); got != want {
				t.Errorf("the review is of %s, and the code was %s", got, want)
			}
			c.order("delete", "")
			c.sleep(1)
		}
		if ids[0] != ids[1] {
			t.Error("the second room has another id, so this shows nothing")
		}
	})
}

func TestARoundOfManySlowGamesHoldsUpNoOtherRoomAndLosesNoWork(t *testing.T) {
	t.Parallel()
	pupils := strings.Fields("a b c d e f g h i j")
	inClass(t, pupils, func(c *class) {
		const slow = 15 * time.Second
		var finished atomic.Int64
		c.books[0].Review = func(ctx context.Context, _ any, _ map[rules.Seat]any) (rules.Review, error) {
			if analysis.Rest(ctx, slow) {
				finished.Add(1)
			}
			return rules.Review{}, ctx.Err()
		}
		c.start("mastermind", "", options{"format": "own_pace", "games": "1"})
		for i, who := range pupils {
			c.guess(sessions.ID(who), c.code(1, i+2))
		}
		c.sleep(2)
		began := time.Now()
		c.ok(c.archive.laboured.DoInTurn(c.Context(), "another room", func(context.Context) error { return nil }))
		if waited := time.Since(began); waited > slow {
			t.Errorf("another room waited %v", waited)
		}
		c.sleep(3600)
		if left, err := c.store.Unrated(c.Context(), c.id); len(left) > 0 || finished.Load() != int64(len(pupils)) {
			t.Errorf("the background has left %v (%v), after %d reviews", left, err, finished.Load())
		}
	})
}
