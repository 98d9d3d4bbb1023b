package handlers_test

import (
	"strings"
	"testing"
)

func TestTheDeskSaysWhoNeedsHelpAndANudgeGivesNoAnswer(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		ada, desk := class[0], func() string { return l.host.Page("").Body }
		l.host.Start("mastermind", "host")
		l.host.Move("set", "2525")
		for _, guess := range []string{"3344", "0011", "0222"} {
			ada.Move("guess", guess)
		}
		reads(l.T, desk(), "!contradict")
		ada.Move("guess", "1555")
		reads(l.T, desk(), "Ada The last 2 guesses contradict the pins of guess 2", "Open the board", "!0222")
		for range 5 {
			l.wait(25)
			class[1].View()
		}
		reads(l.T, desk(), "Ben Has not moved for 2 minutes")

		l.order("nudge", 2, "")
		l.order("nudge", 2, "")
		reads(l.T, ada.Page("").Body, "From your teacher: Look again at guess 2")
		reads(l.T, class[1].Page("").Body, "!From your teacher")
		reads(l.T, desk(), "Nudged")
		ada.Move("guess", "2525")
		reads(l.T, ada.Page("").Body, "!From your teacher")
		l.host.Post("controls", fields{"action": "nudge", "seat": 2}).Refused(l, 409, "not_guessing")
		l.host.Control("end", "")
		if review := words(ada.Page("rounds/1").Body); strings.Count(review, "gave a nudge after move 4") != 1 {
			t.Errorf("her review: %s", review)
		}
	})
}

func TestMisstepsInTheOtherGames(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.JoinAll("Ada", "Ben")[0]
		l.host.Start("bikelock", "host")
		l.host.Move("set", "0429")
		first := l.host.Move("clue", "").Text("round.board.clues.0.code")
		for range 2 { // a clue's own code would have had every digit right
			ada.Move("unlock", first)
			l.host.Control("advance", "")
		}
		reads(l.T, l.host.Page("").Body, "Ada The last 2 pulls contradict clue 1")
		l.host.Control("end", "")

		l.host.Start("highlow", "host")
		l.host.Move("flip", "")
		for range 3 { // equal is never the likeliest this early
			ada.Move("call", "equal")
			l.host.Control("advance", "")
		}
		reads(l.T, l.host.Page("").Body, "Ada The last 3 calls were against the odds")
	})
}

func TestOnlyAHostWhoDoesNotPlayOpensABoardAndOnlyOnRequest(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Noor", "Ada", "Ben")
		l.host.Start("mastermind", "2")
		class[0].Move("set", "5252")
		class[1].Move("guess", "3344")
		const opened = "?round=1&pupil=3"
		reads(l.T, l.host.Page(opened).Body, "Ada’s board", "3344")
		for _, page := range []string{l.host.Page("").Body, l.host.Page("?round=1&pupil=2").Body, l.host.Page("?round=1&pupil=99").Body, class[2].Page(opened).Body, l.host.Page("watch" + opened).Body} {
			reads(l.T, page, "!3344", "!5252")
		}
		l.host.Control("play", "")
		reads(l.T, l.host.Page(opened).Body, "!3344")
	})
}
