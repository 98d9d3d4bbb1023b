package room

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

func TestAYearFitsAndItsRoundsAreReviewedOnlyOnce(t *testing.T) {
	t.Parallel()
	inClass(t, pupils(35), func(c *class) {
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
				c.move(sessions.ID(pupils(35)[(lesson+round)%35]), "call", "higher")
				c.order("advance", "")
			}
		}
		for range 2 {
			c.restart(0)
			progress, err := c.room().Progress(c.Context(), "host")
			c.ok(err)
			if len(progress.Lessons) != 40 || len(progress.Pupils) != 35 || progress.Unrated != 0 || reviews.Load() != 240 {
				t.Fatalf("%d lessons, %d pupils, %d unrated, %d reviews", len(progress.Lessons), len(progress.Pupils), progress.Unrated, reviews.Load())
			}
		}
	})
}

func TestHomeworkBelongsToTheLessonThatSetIt(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		c.race(nil, map[sessions.ID]int{"ada": 2, "ben": 3})
		c.start("mastermind", "", options{"format": "own_pace", "games": "1", "due": time.Now().Add(time.Hour).Format(time.RFC3339)})
		c.order("new_lesson", "")
		c.ok(c.room().Join("cem", Arrival{Name: "cem"}))
		c.move("ada", "guess", c.code("ada", 2))
		c.sleep(3600)
		if ada := c.view("ada").Players[0]; ada.Points != 0 || ada.AllPoints != 190 {
			t.Errorf("in the second lesson she has %+v", ada)
		}
		progress, err := c.room().Progress(c.Context(), "host")
		c.ok(err)
		var got []string
		for _, p := range progress.Pupils {
			got = append(got, fmt.Sprint(p.Marks[0].Attendance, "/", p.Marks[0].Homework, "/", p.Marks[0].Points))
		}
		if fmt.Sprint(got) != "[present/done/190 present/missing/80 //0]" {
			t.Errorf("the first lesson has %v", got)
		}
	})
}
