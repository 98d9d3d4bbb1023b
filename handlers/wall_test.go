package handlers_test

import (
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// race plays a round in which each player cracks the code in so many guesses, or with 0
// does not.
func (l *lesson) race(class []*client, guesses ...int) {
	l.Helper()
	l.host.Start("mastermind", "host")
	l.host.Move("set", "2521")
	for i, player := range class {
		for range max(guesses[i], 2) - 1 {
			player.Move("guess", "0000")
		}
		if guesses[i] > 0 {
			player.Move("guess", "2521")
		}
	}
	if l.host.View().Text("round.over") != "true" {
		l.host.Control("end", "")
	}
}

func (l *lesson) wall() string { return l.host.Page("screen").Body }

// roll is the part of the projector that is about the class.
func (l *lesson) roll() string {
	_, roll, _ := strings.Cut(l.wall(), `<ol id="tiles"`)
	roll, _, _ = strings.Cut(roll, `<div id="aside"`)
	return "<ol" + roll
}

func TestTheProjectorNamesTheTopFiveAndTheClimbButNeverTheBottom(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem", "Dev", "Eli", "Fay", "Gus")
		l.race(class, 0, 0, 0, 0, 0, 0, 0)
		reads(l.T, l.wall(), "All to play for", "!Ada", "!Biggest climb")
		l.race(class, 2, 3, 4, 5, 6, 7, 0)
		reads(l.T, l.roll(), "1 Ada", "5 Eli", "!Fay", "!Gus")
		reads(l.T, l.wall(), "The leaders after 2 rounds", "!Gus", "!Biggest climb")
		l.race(class, 8, 8, 8, 8, 8, 2, 0)
		reads(l.T, l.wall(), "Biggest climb: Fay, up 5 places", "!Gus")
	})
	inLesson(t, func(l *lesson) {
		l.race(l.host.JoinAll("Ada", "Ben", "Cem"), 2, 3, 4)
		reads(l.T, l.roll(), "1 Ada", "2 Ben", "!Cem")
		l.host.Join("Late")
		reads(l.T, l.roll(), "1 Ada", "2 Ben", "!Cem")
		l.host.Control("review", "")
		l.host.Control("teams", "2")
		reads(l.T, l.wall(), "Find your team")
	})
}

func TestTheProjectorTellsNeitherWhoIsOutNorThatALostGameIsWon(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.host.Start("mastermind", "host", "guesses", "1")
		l.host.Move("set", "2521")
		class[0].Move("guess", "0000")
		reads(l.T, l.roll(), "Ada", "Ben", "!out", "!guess")
		l.host.Control("rules", "highlow")
		l.host.Control("pause", "")
		reads(l.T, l.wall(), "How to play High-Low", "!Eyes on the host")
		l.host.Control("end", "")

		l.host.Start("highlow", "", "format", "own_pace", "calls", "1")
		class[0].Move("call", "equal")
		if wall := l.wall(); strings.Count(wall, "h8V100z") != 2 || !strings.Contains(wall, `<path class="won" d="">`) {
			t.Errorf("after her first game of three: %s", wall)
		}
	})
}

func TestTheProjectorSaysWhoWasRight(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem")
		l.host.Start("highlow", "host")
		l.host.Move("flip", "")
		for right, name := range []string{"Ada", "Ben"} {
			answer := l.call(true)
			class[right].Move("call", answer)
			class[1-right].Move("call", l.call(false))
			l.host.Control("advance", "")
			reads(l.T, l.wall(), "Right on the last card "+name, "!"+[]string{"Ben", "Ada"}[right], "!Cem")
		}
	})
}

func TestHiddenNamesReachNeitherTheProjectorNorSpectators(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.host.Control("list", "")
	w.host.Control("hide_names", "")
	w.host.Start("mastermind", "2")
	w.setter.Move("set", "2521")
	w.observer.Move("guess", "2521")
	w.rival.Move("guess", "0011")
	for _, order := range []string{"pause", "end", "review", "finish"} {
		w.host.Control(order, "")
		seen := w.output(w.host.Stranger())
		seen["wall"], seen["list"] = w.host.Page("screen").Body+w.host.Get("screen").Body, w.host.Stranger().Page("/live").Body
		seen["wall's frame"] = w.host.Socket("?view=screen").Until("<data")
		for where, text := range seen {
			if strings.Contains(text, "Ada") || strings.Contains(text, "Noor") {
				t.Errorf("after %s, a name is in %s", order, where)
			}
		}
	}
	reads(t, w.host.Page("screen").Body, "Player 3")
	reads(t, w.observer.Page("").Body, "On the projector you are Player 3", "Ada")
	w.host.Control("show_names", "")
	reads(t, w.host.Page("screen").Body, "Ada")
}

func TestTheTeacherTalksThroughABoardAndShowsTheRules(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.host.Control("rules", "bikelock")
		reads(l.T, l.wall(), "How to play")
		l.host.Post("controls", fields{"action": "rules", "value": "chess"}).Refused(l, 422, "bad_game")

		l.race(class[:1], 3)
		reads(l.T, l.wall(), "!How to play")
		l.order("review", 2, "")
		reads(l.T, l.wall(), "Guess 1 of 3", "Ada’s board", "0000")
		l.order("review", 2, "3")
		reads(l.T, l.wall(), "Guess 3 of 3", "2521")
		l.host.Post("controls", fields{"action": "review", "seat": 2, "value": 4}).Refused(l, 422, "bad_step")
		l.host.Post("controls", fields{"action": "review", "seat": 3}).Refused(l, 422, "bad_seat")
		l.order("remove", 2, "")
		reads(l.T, l.wall(), "!Ada")
		l.host.Control("scores", "")
		reads(l.T, l.wall(), "!Guess 3 of 3", "!past player")
	})
}

func TestTheWallSinglesNobodyOutAsARaceEnds(t *testing.T) {
	t.Parallel()
	for _, size := range []int{5, 30} {
		inLesson(t, func(l *lesson) {
			names := webtest.ClassNames()[:size]
			class := l.host.JoinAll(names...)
			l.host.Start("mastermind", "host", "guesses", "2")
			l.host.Move("set", "5555")
			class[0].Move("guess", "0011")
			class[1].Move("guess", "0000")
			class[1].Move("guess", "0000")
			for _, pupil := range class[2:] {
				pupil.Move("guess", "5555")
			}
			if page := l.host.Page("screen").Body; strings.Contains(page, ">"+names[0]+"<") || strings.Contains(page, ">"+names[1]+"<") || !strings.Contains(page, ">"+names[2]+"<") {
				l.Errorf("of %d, the wall has %s", size, words(page))
			}
		})
	}
}

func TestTheQuestionLeadsAndTheDealerSeesWhoWasRight(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem")
		l.host.Start("highlow", "2")
		class[0].Move("flip", "")
		class[1].Move("call", l.call(true))
		class[2].Move("call", l.call(false))
		class[0].Move("flip", "")
		reads(l.T, l.host.Page("screen").Body, "Higher, lower or equal?", "!got it right")
		for _, c := range []*client{l.host, class[0]} {
			reads(l.T, c.Page("").Body, "Right last time: Ben", "!time: Ben and")
		}
	})
}

func TestEarlyRowsStayInSightOfALongBoard(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("mastermind", "host", "guesses", "12", "open_boards", "on")
		l.host.Move("set", "5555")
		ada.Move("guess", "0123")
		for range 10 {
			ada.Move("guess", "0000")
		}
		reads(l.T, l.host.Stranger().Page("watch").Body, "1 0123", "11 0000")
		l.host.Control("end", "")
		l.order("review", 2, "11")
		reads(l.T, l.host.Page("screen").Body, "Guess 1 had ruled it out", "1 0123", "11 0000", "!5 0000")
	})
}
