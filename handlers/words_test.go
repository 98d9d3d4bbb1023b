package handlers_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEachEndingSaysWhatHappened(t *testing.T) {
	t.Parallel()
	// A script's lines are who, a move and a value; "o" and an order; or "wait".
	for _, test := range []struct{ round, script, pupil, wall string }{
		{"mastermind seconds 9", "h set 5555; a guess 0000; wait", "Time ran out", "Time ran out"},
		{"mastermind seconds 9", "h set 5555; a guess 0000; o end", "The game was stopped", "!Time ran out"},
		{"mastermind seconds 9 guesses 1", "h set 5555; a guess 0000; wait", "Out of guesses", "!Time ran out"},
		{"mastermind sides all guesses 1", "h set 5555; a guess 0000", "Out of guesses", "Out of guesses"},
		{"mastermind", "h set 5555; o end", "It ended too soon to count", "!+0"},
		{"highlow deal pairs", "h flip; a call lower; h flip; h flip; o end", "of 1 right", "Stopped after 1 of 10 calls"},
		{"highlow calls 1", "h flip; a call lower; h flip", "of 1 right", "That was the last card"},
		{"highlow lives 1", "h flip; o end", "The game was called off", "!Last standing"},
		{"bikelock", "h set 0042; h clue; a unlock 1111; o end", "The game was stopped", "0 of 1 opened it"},
		{"bikelock seconds 1", "h set 0042; h clue; a unlock 1111; wait", "Time ran out", "Time ran out"},
		{"bikelock", "h set 0042; h clue; a unlock 1111" + strings.Repeat("; o advance", 8), "Still shut after the last clue", "!Time ran out"},
		{"bikelock mode heist seconds 9", "h set 0042; o advance; a unlock 0111; wait", "Time ran out. The lock held", "The lock held"},
	} {
		inLesson(t, func(l *lesson) {
			ada, round := l.host.Join("Ada"), strings.Fields(test.round)
			l.host.Start(round[0], "host", round[1:]...)
			for line := range strings.SplitSeq(test.script, ";") {
				switch w := append(strings.Fields(line), "", ""); w[0] {
				case "wait":
					l.wait(10)
				case "o":
					l.host.Post("controls", fields{"action": w[1]})
				default:
					map[string]*client{"h": l.host, "a": ada}[w[0]].Move(w[1], w[2])
				}
			}
			reads(l.T, ada.Page("").Body, test.pupil)
			reads(l.T, l.host.Page("screen").Body, test.wall)
		})
	}
}

func TestAHeistWhoseLockHeldHasNoOpeningTimes(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("bikelock", "host", "mode", "heist", "known", "2")
		l.host.Move("set", "0042")
		l.host.Control("advance", "")
		ada.Move("claim", "")
		ada.Move("unlock", "0000")
		reads(l.T, ada.Page("").Body, "That block is done")
		l.wait(5)
		l.host.Control("end", "")
		reads(l.T, ada.Page("rounds/1").Body, "The lock held, through 1 pull in 0:05", "!Perfect split")
		reads(l.T, ada.Page("rounds/1/replay?seat=2&step=4").Body, "Last tried: 0000")
	})
}

func TestAPairThatWasCutShortIsCaptionedAsItIsDrawn(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		l.host.Start("highlow", "host", "deal", "pairs")
		l.host.Move("flip", "")
		ada.Move("call", "lower")
		l.host.Move("flip", "")
		l.host.Move("flip", "")
		board := l.host.Control("end", "")
		reads(l.T, ada.Page("").Body, board.Text("round.board.seen.0.name")+", then "+board.Text("round.board.seen.1.name"))
	})
}

func TestCallsForFunLatecomersAndLeaversAreToldApart(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem")
		l.host.Start("highlow", "host", "lives", "1", "calls", "4")
		l.host.Move("flip", "")
		for card := range 4 {
			if card == 3 {
				class[2].OK(class[2].Post("leave", nil))
				class[2] = l.host.Join("Late")
			}
			class[0].Move("call", l.call(card > 0))
			class[1].Move("call", l.call(true))
			class[2].Move("call", l.call(true))
			l.host.Move("flip", "")
		}
		reads(l.T, class[0].Page("").Body, "Out on call 1, with 0 right", "✕ (✓) (✓) (✓)", "After that you got 3 right for fun")
		reads(l.T, class[0].Page("rounds/1").Body, "Those after call 1 earned no points")
		reads(l.T, class[1].Page("").Body, "You’re still standing", "Last standing: Ben", "!Ben and", "!Ben,")
		reads(l.T, class[2].Page("").Body, "You got 1 of 4 right", "!You’re still standing")
		reads(l.T, l.host.Page("rounds/1?seat=4").Body, "Cem’s reasoning", "of 3 cards called")
		reads(l.T, l.host.Page("rounds/1/replay?seat=4&step=99").Body, "✓ ✓ ✓ –")
	})
}

func TestAReviewFitsHowTheBoardWasPlayed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		code, guesses string
		texts         []string
	}{
		{"5555", "5555", []string{"at the very first guess", "!More colours", "!Next time"}},
		{"0000", "1234 0000", []string{"Cracked in 2, with a lot of luck", "and it was the code", "!rule out more"}},
		{"5555", "0123 4444 0000 1111 2222 3333 5555", []string{"Cracked in 7. The answers left only that code after guess 2", "!a lot of luck"}},
		{"0123", "0123", []string{"Cracked in 1"}},
	} {
		inLesson(t, func(l *lesson) {
			ada := l.host.Join("Ada")
			l.host.Start("mastermind", "host")
			l.host.Move("set", test.code)
			for guess := range strings.FieldsSeq(test.guesses) {
				ada.Move("guess", guess)
			}
			reads(l.T, ada.Page("rounds/1").Body, test.texts...)
		})
	}
}

func TestAGuesserWhoBecomesTheSetterOrOnlyPassesHasAReviewAndAReplay(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem")
		l.host.Start("bikelock", "host")
		l.host.Move("set", "0042")
		l.host.Move("clue", "")
		class[0].Move("unlock", "1234")
		class[1].Move("pass", "")
		l.order("hand_over", 2, "")
		l.host.Control("end", "")
		reads(l.T, class[0].Page("rounds/1").Body, "Your reasoning", "Pulled 1234")
		reads(l.T, class[0].Page("rounds/1/replay?seat=2&step=99").Body, "Still shut at 1234")
		reads(l.T, class[1].Page("rounds/1").Body, "Your reasoning", "Passed on 1 clue, and made no pull")
		reads(l.T, class[1].Page("rounds/1/replay?seat=3&step=99").Body, "Passed on 1 clue: 1")
	})
}

func TestALocksReviewLeavesOutWhatEarlierPullsRuledOut(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		// The chain is drawn, so rounds are played until one has a clue that a pull can get ahead of.
		for round := 1; ; round++ {
			l.host.Start("bikelock", "host")
			l.host.Move("set", "0042")
			for l.host.Control("advance", "").Text("round.over") == "false" {
				ada.Move("unlock", "0024")
			}
			var found struct{ Clues []struct{ Codes []string } }
			path := fmt.Sprint("rounds/", round)
			l.must(json.Unmarshal([]byte(ada.Get(path).Text("review")), &found))
			for _, clue := range found.Clues[1:] {
				if left := slices.DeleteFunc(slices.Clone(clue.Codes), func(c string) bool { return c == "0024" }); len(left) < len(clue.Codes) {
					reads(l.T, ada.Page(path).Body, "Still possible: "+strings.Join(left, ", ")+" Earlier pulls had ruled out 0024")
					return
				}
			}
			l.wait(2)
		}
	})
}

func TestTheCreditIsShownApartAndPastTeamsStayInResults(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.host.Control("teams", "2")
		for i, setter := range []string{"2", "3"} {
			l.host.Start("mastermind", setter)
			class[i].Move("set", "5555")
			class[1-i].Move("guess", "5555")
		}
		reads(l.T, l.host.Page("watch").Body, "★100 200", "They follow that player’s average")
		reads(l.T, l.host.Page("").Body, "Their scores so far stay in Results", "Yes, deal new teams")
		l.host.Control("teams", "0")
		reads(l.T, l.host.Page("results").Body, "Teams, rounds 1 to 2", "200 Ada", "200 Ben")
	})
}
