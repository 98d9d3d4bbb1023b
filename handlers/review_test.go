package handlers_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestAReviewOpensOnlyWhenItsRoundEnds(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class, anyone := host.JoinAll("Ada", "Ben", "Cem", "Dev"), host.Stranger()
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	webtest.ThreeBoards(class)
	for _, path := range []string{"rounds/1", "rounds/1/replay?seat=2"} {
		host.Get(path).Refused(t, 409, "round_live")
	}
	host.Post("controls", fields{"action": "review"}).Refused(t, 409, "round_live")
	host.Control("end", "")
	host.Start("highlow", "computer")

	anyone.Get("rounds/1").Want(t, "round.game", "mastermind", "review.best_reasoned", "[2]",
		"review.sides.0.guesses.1.remaining", "44", "review.sides.0.guesses.3.best", "0351", "review.sides.1.guesses.1.remaining", "1")
	for seat, want := range map[int][]string{
		2: {"Cracked in 5. 5 of the 5 guesses were strong.", "1,296 → 256 codes left", "A strong test, even though guess 1 showed", "The only code left"},
		3: {"Cracked in 2, with a lot of luck.", "More colours in an opening", "1 chance in 150"},
		4: {"narrowed down to 1.", "Its answer was known already", "Guess 1 had ruled it out. That got 0 exact · 0 near, but with this as the code it would have got 1 exact", "pretend that it is the code"},
		5: {"No guess was made"},
	} {
		page := anyone.OK(anyone.Page(fmt.Sprint("rounds/1?seat=", seat))).Body
		for _, text := range want {
			if !strings.Contains(page, text) {
				t.Errorf("seat %d's review lacks %q", seat, text)
			}
		}
	}
	anyone.Get("rounds/1/replay?seat=2&step=4").Want(t, "steps", "8", "round.over", "false", "round.hand.guesses.#", "2", "round.board.code", "")
	anyone.Get("rounds/1/replay?step=999").Want(t, "step", "20", "round.board.code", "2521", "round.hand", "")
	for _, path := range []string{"rounds/0", "rounds/3", "rounds/one"} {
		anyone.Get(path).Refused(t, 404, "no_round")
	}
	anyone.Get("rounds/1/replay?seat=1").Refused(t, 404, "no_board")
	anyone.Get("rounds/1/replay?step=x").Refused(t, 422, "bad_query")
	if csv := host.Page("results.csv").Body; !strings.Contains(csv, "round_1_skill,round_1_luck") || !strings.Contains(csv, ",100,-") || !regexp.MustCompile(`"Ben",90,1,3,0,90,2,\d+,,,mastermind`).MatchString(csv) {
		t.Errorf("the CSV should rate Ada, and not Ben's two guesses: %s", csv)
	}
}

func TestEveryPageOfARoundThatBarelyStartedCanBeDrawn(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	round := 0
	for _, players := range [][]string{nil, {"Ada", "Ben"}} {
		host.JoinAll(players...)
		for _, game := range []string{"mastermind", "mastermind sides all", "mastermind sides teams", "highlow", "bikelock", "bikelock sides teams", "bikelock mode heist"} {
			for advances := range 3 {
				host.Start(strings.Fields(game)[0], "host", strings.Fields(game)[1:]...)
				for range advances {
					host.Control("advance", "")
				}
				host.Post("controls", fields{"action": "end"}) // unless that has ended it
				host.Control("review", "")
				round++
				host.OK(host.Page("screen"))
				for _, path := range []string{"?seat=0", "/replay?step=2", "?seat=2", "/replay?seat=2&step=3"}[:2+len(players)] {
					host.OK(host.Page(fmt.Sprint("rounds/", round, path)))
				}
			}
		}
	}
}

func TestThoseWhoStoppedGuessingKeepTheirReview(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dev", "Eli")
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	webtest.ThreeBoards(class)
	class[0].OK(class[0].Post("leave", nil))
	class[3].OK(class[3].Post("leave", nil))
	host.OK(host.Post("controls", fields{"action": "hand_over", "seat": 3}))
	host.Control("end", "")
	host.Get("rounds/1").Want(t, "review.sides.#", "4", "review.sides.0.guesses.#", "5", "review.sides.1.guesses.#", "2", "review.best_reasoned", "[2]")
	host.Get("rounds/1/replay?seat=2&step=99").Want(t, "round.hand.guesses.#", "5")

	host.Start("bikelock", "computer")
	class[2].Move("unlock", "0000")
	class[2].OK(class[2].Post("leave", nil))
	host.Control("end", "")
	host.Get("rounds/2").Want(t, "review.sides.1.seats", "[4]", "review.sides.1.tries.#", "1")
}
