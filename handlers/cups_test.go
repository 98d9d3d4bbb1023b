package handlers_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
	"guessroom/rules/highlow"
)

func TestTheCommentaryCountsTheCodesThatAreLeft(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada, ben := host.Join("Ada"), host.Join("Ben")
	host.Start("mastermind", "", "format", "cup", "codes", "duel")
	ada.Move("set", "0123")
	ben.Move("set", "5432")
	ada.Move("guess", "0011")
	ben.Move("guess", "0132")
	// Ada has the 24 orders of four colours left, and Ben the six ways to swap two pegs.
	wall := words(host.Page("screen").Body)
	for _, want := range []string{"Ada That leaves 24 codes.", "Ben That leaves 6 codes."} {
		if !strings.Contains(wall, want) {
			t.Errorf("%q is not in: %s", want, wall)
		}
	}
	ada.Move("guess", "5432")
	if wall := words(host.Page("screen").Body); !strings.Contains(wall, "Cracked it in 2!") {
		t.Errorf("after a win the wall says: %s", wall)
	}
}

func TestTheCommentaryIsTrueOfTheOdds(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	ada, ben := host.Join("Ada"), host.Join("Ben")
	host.Start("highlow", "", "format", "cup", "calls", "12")
	var seen []highlow.Card
	for call := range 11 {
		value, _ := strconv.Atoi(ada.View().Text("round.board.card.value"))
		seen = append(seen, highlow.Card{Value: value})
		odds := highlow.Odds(seen)
		best, worse := odds.Likeliest(), highlow.Equal
		ada.Move("call", string(best))
		answer := ben.Move("call", string(worse)).Text(fmt.Sprint("round.board.reveals.", call, ".answer"))
		want := map[bool]string{true: "The odds were with that call", false: "That was the best call."}[answer == string(best)]
		if wall := words(host.Page("screen").Body); !strings.Contains(wall, want) || strings.Contains(wall, "against that call") == odds.Good(worse) {
			t.Errorf("with the odds %v, and the answer %s, the wall says: %s", odds, answer, wall)
		}
	}
}

func TestALessonWithACupIsKeptAsAPlanThatPlaysItAgain(t *testing.T) {
	t.Parallel()
	teacher := webtest.Host(t, webtest.Serve(t).Base).SignUp("lee")
	teacher.JoinAll("Ada", "Ben", "Cem", "Dia", "Eve")
	teacher.Start("mastermind", "", "format", "cup", "top", "4", "codes", "duel")
	teacher.OK(teacher.Post("controls", fields{"action": "decide", "table": 1, "value": teacher.View().Text("bracket.0.sides.0")}))
	teacher.Control("end", "")
	teacher.Control("use_plan", teacher.OK(teacher.Post("plans", nil)).Text("id"))
	teacher.Control("next_step", "").Want(t, "round.number", "2", "round.format", "cup", "bracket.#", "2", "round.board.duel", "true")
	if desk := words(teacher.Page("").Body); !strings.Contains(desk, "Cup · The top 4 of this lesson") || !strings.Contains(desk, "Feature, decide or replay a match") {
		t.Errorf("the desk says: %s", desk)
	}
}
