package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

func TestFromPracticeToItsReviewAndBack(t *testing.T) {
	t.Parallel()
	base := webtest.Serve(t).Base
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
	tr.seat(webtest.ClassNames()[:28])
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
	webtest.ThreeBoards(tr.class)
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
