package handlers_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// threeBoards has the first players play a strong, a lucky and a muddled game.
func threeBoards(class []*client) {
	for i, board := range []string{"0011 0233 2415 0351 2521", "2222 2521", "0000 1111 0123 0123 4455 5521 1225 2251 2215 1522"} {
		for guess := range strings.FieldsSeq(board) {
			class[i].Move("guess", guess)
		}
	}
}

func TestAReviewOpensOnlyWhenItsRoundEnds(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, serve(t).base)
	class, anyone := joinAll(host, "Ada", "Ben", "Cem", "Dev"), host.Stranger()
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	threeBoards(class)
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
	host := webtest.Host(t, serve(t).base)
	round := 0
	for _, players := range [][]string{nil, {"Ada", "Ben"}} {
		joinAll(host, players...)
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

func TestFromPracticeToItsReviewAndBack(t *testing.T) {
	t.Parallel()
	base := serve(t).base
	tab := webtest.NewBrowser(t).Device("pupil", webtest.Phone).Go(base)
	tab.Click("#hints")
	tab.Click(".practice [value=mastermind]")
	tab.Sees("h1", "Crack the computer’s code")
	me := tab.Live().Client(&client{T: t, Base: base, Room: tab.Eval(`location.pathname.split("/")[2]`)})
	me.Post("controls", fields{"action": "new_pin"}).Refused(t, 409, "solo")
	tab.Press("0000\r")
	tab.Sees("#mine", "exact")
	if view := me.View(); view.Text("round.over") == "false" { // one code in 1,296 ends it
		tab.Sees("#hint", view.Text("round.hand.hint.remaining")+" codes left")
		me.Control("end", "")
	}
	tab.Click("#review")
	tab.Sees("h1", "Your reasoning")
	tab.Click("#replay")
	tab.Sees("h1", "step 1 of")
	tab.Click("#forward")
	tab.Sees("h1", "step 2 of")

	me.Post("/practice", fields{"game": "highlow", "hints": true}).Want(t, "room", me.Room, "round.number", "2", "pin", "")
	tab.Sees("#hint", "equal 6%")
	me.Post("/practice", fields{"game": "chess"}).Refused(t, 422, "bad_game")
	tab.Click("#computers summary")
	tab.Click("[value=hard]")
	tab.Count("#t2.ready .computer", 1)
}

func TestScreensReviews(t *testing.T) { onTour(t, tourReviews) }

func tourReviews(tr *tour) {
	tr.seat(classNames()[:28])
	tr.host.Control("add_computer", "hard")
	tr.host.OK(tr.host.Stranger().Post("/join", fields{"pin": tr.host.PIN, "name": "Solver"}))
	round := 0
	review := func(name string, seats ...int) {
		round++
		tr.host.Post("controls", fields{"action": "end"}) // unless it has ended
		tr.host.Control("review", "")
		tr.sees(tr.tabs["screen"], "h1", "How the class reasoned")
		tr.stop(name, "screen")
		for _, seat := range seats {
			tr.tabs["watch"].Go(tr.host.URL(fmt.Sprintf("rounds/%d?seat=%d", round, seat)))
			tr.look(fmt.Sprint(name, "-", seat), "watch")
			tr.tabs["watch"].Resize(webtest.Size{Width: 360, Height: 2200})
			tr.tabs["watch"].Shoot(fmt.Sprint("long-", name, "-", seat))
		}
	}
	tr.start("mastermind", "hints", "on")
	tr.setter().Move("set", "2521")
	threeBoards(tr.class)
	tr.guessAtRandom(tr.guessers()[3:], 4, 6, 5, "2521")
	tr.stop("marks", "screen")
	review("race", 0, 2, 3, 4)
	tr.tabs["watch"].Go(tr.host.URL("rounds/1/replay?seat=2&step=5"))
	tr.look("replay", "watch")

	tr.start("mastermind", "sides", "all", "hints", "on")
	tr.setter().Move("set", "2521")
	for guess := range strings.FieldsSeq("0000 0123 4455 5521 1225 2251 2215 1522 2521") {
		for _, player := range tr.guessers()[:3] {
			player.Move("guess", guess)
		}
		tr.host.Control("advance", "")
	}
	review("shared")

	tr.start("highlow", "calls", "6", "hints", "on", "stakes", "on")
	tr.setter().Move("flip", "")
	tr.host.Control("advance", "")
	tr.class[0].Move("sure", "equal")
	tr.host.Control("advance", "")
	tr.call(tr.guessers(), 3)
	tr.stop("odds", "pupil")
	review("calls", 2)

	tr.start("bikelock")
	tr.setter().Move("set", "0429")
	for clue := range 5 {
		tr.host.Control("advance", "")
		tr.class[clue+1].Move("unlock", "0429")
		tr.class[0].Move("unlock", fmt.Sprint("042", 5+clue))
	}
	review("clues", 2)

	tr.start("bikelock", "mode", "heist")
	tr.setter().Move("set", "0429")
	tr.host.Control("advance", "")
	for i, player := range tr.guessers() {
		player.Move("unlock", fmt.Sprint("0", 100+i%20))
	}
	review("heist", 2)
}

func TestThoseWhoStoppedGuessingKeepTheirReview(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, serve(t).base)
	class := joinAll(host, "Ada", "Ben", "Cem", "Dev", "Eli")
	host.Start("mastermind", "host")
	host.Move("set", "2521")
	threeBoards(class)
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
