package play

import (
	"fmt"
	"testing"
	"time"

	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

func (c *class) wantStates(want ...view.State) {
	c.Helper()
	var got []view.State
	for _, p := range c.view("host").You.Desk.Pupils {
		got = append(got, p.State)
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.Fatalf("states %v, want %v", got, want)
	}
}

func (c *class) wantLeft(want time.Duration) {
	c.Helper()
	if left := c.until(c.table().Timer.Due); left != want {
		c.Fatalf("%v left, want %v", left, want)
	}
}

func TestTheDeskShowsWhoIsHereAwayFinishedOrStuck(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev", "eli")
	c.connect("host", "ada", "ben", "cem", "eli")
	c.start("mastermind", "6", nil)
	c.wantStates(view.Here, view.Here, view.Here, view.Here, view.Here)
	c.sleep(60)
	c.wantStates(view.Here, view.Here, view.Here, view.Away, view.Stuck)
	c.move("eli", "set", "5555")
	c.move("ada", "guess", "5555")
	c.sleep(30)
	c.move("ben", "guess", "0000")
	c.sleep(30)
	c.wantStates(view.Finished, view.Here, view.Stuck, view.Away, view.Here)
	c.order("pause", "")
	c.sleep(300)
	c.order("resume", "")
	c.wantStates(view.Finished, view.Here, view.Here, view.Away, view.Here)
}

func TestAPauseStopsMovesAndTheClock(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("ada")
	c.start("highlow", "computer", options{"seconds": "60"})
	c.move("ada", "call", "lower")
	c.sleep(10)
	c.order("pause", "")
	c.refused("paused", c.try("ada", "call", "higher"))
	c.refused("paused", c.control(Order{Action: "advance"}))
	c.connect("ben")
	c.sleep(500)
	c.order("add_time", "")
	c.order("resume", "")
	c.wantLeft(80 * time.Second)

	c.order("pause", "")
	c.restart(time.Hour)
	c.wantCards(1)
	c.sleep(100) // Ben's presence lapses, which would turn the card
	c.wantCards(1)
	c.order("resume", "")
	c.wantCards(2)
	c.wantLeft(60 * time.Second) // added time was for that card alone
}

func TestGoodPlayRanksAboveSpeedAndBothAreReported(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "noor")
	c.connect("ada", "ben")
	c.start("mastermind", "4", nil)
	c.sleep(45)
	c.move("noor", "set", "5555")
	solve := func(who sessions.ID, guesses int) {
		for range guesses - 1 {
			c.move(who, "guess", "0000")
		}
		c.move(who, "guess", "5555")
	}
	c.sleep(20)
	solve("ben", 6)
	c.order("pause", "")
	c.sleep(200)
	c.order("resume", "")
	c.ok(c.claim("late", Claim{Name: "Late"}))
	c.connect("late")
	c.sleep(70)
	solve("ada", 4)
	solve("late", 5)
	c.wantScores([2]int{70, 1}, [2]int{50, 3}, [2]int{0, 4}, [2]int{60, 2})
	results := c.results()
	if got, want := fmt.Sprint(results.Rounds[0].Lines), "map[2:{false false 70 4 1m30s 0} 3:{false false 50 6 20s 0} 4:{true false 0 0 0s 0} 5:{false false 60 5 1m10s 0}]"; got != want {
		c.Errorf("lines %s, want %s", got, want)
	}
}

func TestASetterWhoWalksAwayIsReplaced(t *testing.T) {
	t.Parallel()
	c := newClass(t, "noor", "ada", "ben")
	c.connect("noor", "ada", "ben")
	c.start("mastermind", "2", options{"seconds": "60"})
	c.sleep(50)
	c.ok(c.control(Order{Action: "hand_over", Seat: "3"}))
	c.wantLeft(60 * time.Second)
	c.move("ada", "set", "5555")
	c.sleep(20)
	c.ok(c.control(Order{Action: "hand_over", Seat: "computer"}))
	c.wantLeft(40 * time.Second)
	c.refused("not_guesser", c.try("ada", "guess", "5555"))
	c.move("noor", "guess", "5555")
	c.move("ben", "guess", "5555")
	if ada := c.watch().Players[1]; !c.table().Over || ada.Set != 1 {
		c.Fatalf("round %+v, Ada %+v", c.round(), ada)
	}

	c.start("highlow", "2", nil)
	c.ok(c.do("noor", Leave{}))
	c.wantCards(1) // the computer has taken over
}

func TestRemovingTheLastRacerEndsTheRaceAndReadmittingRestoresABoard(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.start("mastermind", "host", nil)
	c.move("host", "set", "5555")
	c.move("ada", "guess", "5555")
	c.move("ben", "guess", "0000")
	c.ok(c.control(Order{Action: "remove", Seat: "2,3"}))
	c.refused("removed", c.try("ben", "guess", "5555"))
	c.refused("removed", c.claim("ben", Claim{Name: "Not Ben", Instead: 3}))
	c.wantScores([2]int{0, 1})
	c.ok(c.control(Order{Action: "readmit", Seat: "3, 2"}))
	if got := c.view("ben").You.Hand.(mastermind.Hand).Guesses; len(got) != 1 {
		c.Fatalf("Ben's board: %v", got)
	}
	c.move("ben", "guess", "5555")
	c.ok(c.control(Order{Action: "remove", Seat: "4"}))
	c.wantScores([2]int{100, 1}, [2]int{90, 2})
	if !c.table().Over {
		c.Fatal("the race waits for somebody who was removed")
	}
}
