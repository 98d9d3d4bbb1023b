package handlers_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
)

func TestTheLadderFollowsAnswersAndLastsThroughLessons(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		ada.View().Want(l, "you.levels", `{"highlow":1,"mastermind":1}`)
		l.host.Start("mastermind", "", "format", "own_pace", "level", "auto", "games", "0")
		for i, step := range []struct {
			right bool
			level string
		}{{true, "2"}, {true, "3"}, {true, "4"}, {false, "3"}, {true, "3"}, {true, "3"}, {true, "4"}} {
			ada.Answer(puzzletest.RightIf(step.right)).Want(l, "you.levels.mastermind", step.level, "round.next", "true")
			if i == 1 {
				reads(l.T, ada.Page("").Body, "Right! Up to level 3", "Something new is next: Rule out colours and places", "Next puzzle")
			}
			ada.Move("next", "").Want(l, "round.level", step.level, "round.board.code", "")
		}

		l.Log("a hint halves the points and moves nobody, and a second try earns nothing")
		ada.Move("hint", "").Want(l, "round.hand.steps.#", "1")
		ada.Answer(puzzletest.Right).Want(l, "round.hand.attempt.points", "50", "you.levels.mastermind", "4")
		ada.Move("next", "")
		ada.Answer(puzzletest.Wrong).Want(l, "round.hand.solved", "false", "round.board.code", "", "you.levels.mastermind", "3")
		l.wait(200) // Nobody is kept waiting, so there is all the time to try again.
		reads(l.T, ada.Page("").Body, "Not quite. Try again", "If it were", "row 1 would have 3 exact")
		ada.Answer(puzzletest.Right).Want(l, "round.hand.solved", "true", "round.hand.attempt.points", "0", "you.levels.mastermind", "3")
		l.host.Control("end", "").Want(l, "players.0.points", "72") // 650 for nine

		l.host.Control("new_lesson", "")
		l.restartAfter(7 * 24 * time.Hour)
		ada.View()
		l.host.Start("mastermind", "", "level", "auto", "due", time.Now().Add(time.Hour).Format(time.RFC3339))
		ada.View().Want(l, "round.level", "3", "round.games", "3")
		l.host.OK(l.host.Do(http.MethodGet, "levels", ""))
		l.host.Do(http.MethodPost, "levels", "game=mastermind&seat=2&value=9")
		reads(l.T, l.host.Page("levels").Body, "Level 9 · Put two clues together Ada", "Not started Ada")
		ada.Answer(puzzletest.Wrong).Want(l, "you.levels.mastermind", "9") // That puzzle was of the old level.
		ada.Move("next", "").Want(l, "round.level", "9")
		reads(l.T, ada.Page("progress").Body, "MasterMind: level 9 too soon")
	})
}

func TestPuzzlesThatCannotBeStartedSayWhy(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Join("Ada")
		for form, want := range map[string]string{
			"game=mastermind&level=13":                            "bad_level from 1 to 12",
			"game=highlow&level=0":                                "bad_level from 1 to 6",
			"game=bikelock&level=auto":                            "bad_level Bike lock has no ladder",
			"game=mastermind&level=auto&format=tables":            "bad_level Only at own pace",
			"game=mastermind&level=2&sides=all":                   "bad_option alone",
			"game=mastermind&level=2&setter=host":                 "bad_setter must be computer",
			"game=mastermind&level=2&puzzle=2415":                 "bad_puzzle not both",
			"game=mastermind&puzzle=2415&puzzle=0011":             "bad_puzzle Puzzles: 2. Games: 1.",
			"game=mastermind&format=tables&puzzle=2415&games=2":   "bad_puzzle Puzzles: 1. Games: 2.",
			"game=mastermind&format=tables&puzzle=2415,2415+0019": "bad_puzzle Puzzle 2 cannot be played. Row 1",
			"game=mastermind&length=2":                            "bad_option from 3 to 8",
			"game=bikelock&puzzle=123":                            "bad_puzzle 4 digits",
			"game=highlow&puzzle=7+14":                            `bad_puzzle no card "14"`,
		} {
			code, cause, _ := strings.Cut(want, " ")
			reply := l.host.Do(http.MethodPost, "rounds", form, "Accept", "application/json")
			reply.Refused(l, http.StatusUnprocessableEntity, code)
			if !strings.Contains(reply.Text("error.message"), cause) {
				l.Errorf("%s gets %s", form, reply.Body)
			}
		}
		l.host.Post("controls", fields{"action": "set_level", "seat": 2, "game": "highlow", "value": 7}).Refused(l, http.StatusUnprocessableEntity, "bad_level")
		l.host.Start("mastermind", "", "puzzle", "０１　００", "length", "2", "colors", "3").Want(l, "round.number", "1", "round.board.given.0.code", "00", "round.board.colors", "3")
	})
}

func TestEveryTableGetsThePreparedPositionsAndNobodySeesOneTooSoon(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"own_pace", "tables"} {
		inLesson(t, func(l *lesson) {
			class := l.host.JoinAll("Ada", "Ben", "Cem", "Dan")
			l.host.Control("choose_teams", "2")
			l.order("team", "2,3", "1")
			l.order("team", "4,5", "2")
			l.host.OK(l.host.Post("rounds", fields{"game": "mastermind", "length": 7, "format": format, "puzzle": []string{"1234501 0000111", "5432105 4444333", "5050505"}}))
			for _, pupil := range class[:2] {
				pupil.Move("guess", "1234501").Want(l, "round.hand.solved", "true")
			}
			l.wait(16)
			class[0].Move("next", "").Want(l, "round.board.given.0.code", "4444333", "round.games", "3")
			table := "table=" + class[0].View().Text("round.table")
			for _, viewer := range []*client{class[2], l.host.Stranger()} {
				for _, path := range []string{"", "?" + table, "watch", "watch?" + table, "frames", "frames?" + table, "frames?view=watch&" + table, "rounds/1", "rounds/1?game=1&" + table, "rounds/1/replay?step=99&game=1&" + table} {
					hidden(l, path, viewer.Get(path).Body+words(viewer.Page(path).Body), "1234501", "4444333", "5432105", "5050505")
				}
			}
			hidden(l, "the projector", l.host.Get("screen").Body+words(l.host.Page("screen").Body), "1234501", "4444333", "5432105", "5050505")
			hidden(l, "her own view", class[0].View().Body+words(class[0].Page("").Body), "5432105", "5050505")
			class[2].View().Want(l, "round.board.given.0.code", "0000111")
		})
	}
}

func hidden(l *lesson, where, text string, secrets ...string) {
	l.Helper()
	for _, secret := range secrets {
		if strings.Contains(strings.ReplaceAll(text, " ", ""), secret) {
			l.Errorf("%q shows %s", where, secret)
		}
	}
}

func TestNoClassmateSeesALevel(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.host.OK(l.host.Post("controls", fields{"action": "set_level", "seat": 2, "game": "mastermind", "value": 11})).Want(l, "seats.0.levels.mastermind", "11")
		l.host.Start("mastermind", "", "level", "auto")
		class[0].Answer(puzzletest.Right)
		class[0].Move("next", "")
		l.host.Get("?table=2").Want(l, "round.level", "12")
		for range 2 {
			for _, viewer := range []*client{class[1], l.host.Stranger()} {
				for _, path := range []string{"", "?table=2", "watch", "watch?table=2", "levels", "progress", "rounds/1", "rounds/1?table=2&game=1", "rounds/1?seat=2", "rounds/1/replay?table=2&game=1&seat=2", "rounds/1/replay?table=2&game=1"} {
					hidden(l, path, viewer.Get(path).Body+words(viewer.Page(path).Body), `"level":11`, `"level":12`, `"mastermind":12`, `"length":5`, "Level11", "Level12", "level12")
				}
			}
			l.host.Post("controls", fields{"action": "end"})
		}
		class[0].Get("rounds/1?table=2&game=1").Want(l, "review.attempts.0.points", "100")
	})
}

func TestAFinisherClimbsUntilTheRaceEnds(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.host.Start("mastermind", "", "puzzle", "2415")
		class[0].Post("moves", fields{"move": "ladder"}).Refused(l, http.StatusConflict, "no_ladder")
		class[0].Move("guess", "2415")
		reads(l.T, class[0].Page("").Body, "Climb your ladder while you wait")
		class[0].Move("ladder", "").Want(l, "round.number", "1", "round.level", "1")
		class[0].Answer(puzzletest.Right)
		class[0].Move("next", "")
		puzzle := class[0].View().Text("round.board.given")
		class[0].Move("race", "").Want(l, "round.hand.guesses.0.code", "2415")
		l.restartAfter(time.Second)
		class[0].Move("ladder", "").Want(l, "round.board.given", puzzle, "round.level", "2")
		class[1].Get("?table=2").Refused(l, http.StatusNotFound, "no_table")
		class[1].Move("guess", "2415")
		class[0].View().Want(l, "round.over", "true", "round.board.code", "2415", "players.0.points", "100", "you.levels.mastermind", "2")
		l.host.Get("results").Want(l, "rounds.#", "1", "rounds.0.lines.0.games", "1")
		class[0].OK(class[0].Get("rounds/1/replay?step=99"))
	})
}

func TestAWrongTapGivesTheLevelBack(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada\nBen")
		l.host.OK(l.host.Post("controls", fields{"action": "set_level", "seat": 2, "game": "highlow", "value": 5}))
		ben := l.host.Join("Ada")
		l.host.Start("highlow", "", "level", "auto", "games", "0")
		for range 2 {
			ben.Answer(puzzletest.Wrong)
			ben.Move("next", "")
		}
		l.host.View().Want(l, "seats.0.levels.highlow", "3")
		l.order("free_seat", 2, "3")
		l.host.View().Want(l, "seats.0.levels.highlow", "5")
		ben.View().Want(l, "you.seat", "3", "you.levels.highlow", "1", "round.level", "1")

		l.Log("and of two seats that are one pupil's, the higher level stays")
		l.host.Join("Benji")
		l.host.OK(l.host.Post("controls", fields{"action": "set_level", "seat": l.host.View().Text("seats.2.seat"), "game": "highlow", "value": 4}))
		ben.Answer(puzzletest.Wrong)
		l.order("merge", l.host.View().Text("seats.2.seat"), "3")
		ben.View().Want(l, "you.levels.highlow", "4")
	})
}

// practise has a device start a round alone, and follows it to its room.
func (l *lesson) practise(c *client, f fields) webtest.Reply {
	l.Helper()
	reply := c.OK(c.Post("/practice", f))
	c.Room, c.Token = reply.Text("room"), reply.Text("token")
	return reply
}

func TestTodaysPuzzleIsTheSameForEverybodyAndKeepsAStreak(t *testing.T) {
	t.Parallel()
	var firsts []string
	for range 2 {
		inLesson(t, func(l *lesson) {
			ada, ben, daily := l.host.Stranger(), l.host.Stranger(), fields{"daily": true}
			last := ""
			for day, streak := range []string{"1", "2", "", "1"} {
				given := l.practise(ada, daily).Text("round.board.given")
				l.restartAfter(time.Second)
				l.practise(ben, daily).Want(l, "round.board.given", given)
				if given == last {
					l.Errorf("day %d has the puzzle of the day before", day)
				}
				code := puzzletest.Right(ada.View().Body)
				ada.Answer(puzzletest.RightIf(streak != "")).Want(l, "you.daily.streak", streak)
				l.practise(ada, daily).Want(l, "round.hand.attempt.answers.#", "1")
				l.practise(ada, fields{"game": "highlow"})
				l.practise(ada, daily)
				ada.Answer(puzzletest.Right).Want(l, "you.daily.streak", streak, "you.daily.hinted", "") // Only the first try counts.
				l.practise(ben, fields{"game": "highlow"})
				l.practise(ben, daily)
				ben.Answer(puzzletest.Right).Want(l, "you.daily.hinted", "true") // The first round's review had the answer.
				_, shared, _ := strings.Cut(ada.Page("").Body, `id="daily-result"`)
				shared, _, _ = strings.Cut(shared, ">")
				if strings.Contains(shared, code) && code != "2000" || strings.Contains(shared, streak+" day") != (streak != "") {
					l.Errorf("day %d shares %s", day, shared)
				}
				last = given
				l.restartAfter(24 * time.Hour)
				reads(l.T, ada.Page("").Body, "!new puzzle tomorrow", "Today’s puzzle")
			}
			firsts = append(firsts, last)
		})
	}
	if firsts[0] == firsts[1] {
		t.Error("two servers have the same puzzle, so anybody could work out tomorrow's")
	}
}

func TestAMomentOfAReviewCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("mastermind", "", "puzzle", "2415")
		for _, guess := range []string{"0011", "0000", "2415"} {
			ada.Move("guess", guess)
		}
		review := ada.Page("rounds/1").Body
		if strings.Count(review, "Try this moment again") != 1 || !strings.Contains(review, `name="puzzle" value="2415 0011"`) {
			l.Fatalf("the review is %s", review)
		}
		l.practise(ada, fields{"game": "mastermind", "puzzle": "2415 0011"}).Want(l, "round.board.given.#", "1")
		ada.Move("guess", "2212").Want(l, "round.hand.solved", "true")
		reads(l.T, ada.Page("").Body, "Right!", "Another puzzle", "!Pick a game", "!Next round")
	})
}

func TestHomeworkThatWasTappedThroughSaysSo(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		form := fields{"game": "highlow", "way": "homework", "homework-level": "auto", "homework-games": 3, "homework-puzzles": 10, "calls": 5, "zone": "UTC", "homework-due": "2000-01-02T09:00"}
		l.host.OK(l.host.Post("rounds", form)).Want(l, "homework.games", "10")
		for i := range 10 {
			for n, pupil := range class {
				if i > 0 {
					pupil.Move("next", "")
				}
				pupil.Answer(puzzletest.RightIf(n == 0 || i%2 == 0))
			}
		}
		l.host.Control("end", "")
		l.wantColumn("round_1_skill", "100|0")
		ada, ben, _ := strings.Cut(words(l.host.Page("progress").Body), "Ben")
		if strings.Contains(ada, "random taps") || !strings.Contains(ben, "homework no better than random taps") {
			l.Errorf("the progress is %s Ben %s", ada, ben)
		}
	})
}
