package play

import (
	"testing"
	"time"

	"guessroom/rules/mastermind"
	"guessroom/sessions/view"
)

func TestComputersPlayEveryGameAtAHumanPace(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.connect("host")
	c.refused("bad_strength", c.control(Order{Action: "add_computer", Value: "genius"}))
	for _, strength := range []string{"easy", "medium", "Hard"} {
		c.order("add_computer", strength)
	}
	c.refused("no_players", c.do("host", Start{Game: "mastermind", Setter: "next"}))
	for _, round := range []struct {
		game string
		options
	}{
		{"mastermind", nil}, {"mastermind", options{"sides": "all"}}, {"mastermind", options{"sides": "teams"}},
		{"highlow", options{"stakes": "on", "lives": "3"}}, {"bikelock", nil}, {"bikelock", options{"sides": "teams"}},
		{"bikelock", options{"mode": "heist", "known": "2", "seconds": "500"}},
	} {
		c.start(round.game, "computer", round.options)
		before := c.watch().Version
		c.sleep(1.9)
		if c.watch().Version != before {
			c.Fatalf("%v: a computer moved at once", round)
		}
		c.sleep(1000)
		if !c.table().Over || c.watch().Players[2].Kind != view.Computer {
			c.Fatalf("%v: %+v", round, c.round())
		}
	}
}

func TestComputersRestDuringAPauseAndWhileNobodyIsThere(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.order("add_computer", "easy")
	c.start("mastermind", "computer", options{"length": "8", "colors": "10", "guesses": "0"})
	guesses := func() int { return len(c.table().Board.(mastermind.Board).Sides[0].Feedback) }
	c.order("pause", "")
	c.sleep(20)
	if guesses() != 0 {
		c.Fatal("it moved during a pause")
	}
	c.order("resume", "")
	c.sleep(31)
	alone := guesses()
	c.sleep(100)
	c.restart(100 * time.Second)
	if alone == 0 || guesses() != alone {
		c.Fatalf("%d guesses, then %d", alone, guesses())
	}
	c.connect("host")
	c.sleep(7)
	if guesses() == alone {
		c.Fatal("it did not go on after a restart")
	}
}

func TestPeopleDecideAVoteAndComputersWaitForThem(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("host")
	leave := c.connect("ada")
	c.only()
	for range 3 {
		c.order("add_computer", "hard")
	}
	board := func() mastermind.Board { return c.table().Board.(mastermind.Board) }
	c.race(options{"sides": "all", "length": "4"}, nil)
	c.sleep(60)
	if got := board().Proposals; len(got) != 0 {
		c.Fatalf("the computers have proposed %v", got)
	}
	for row := range 2 { // the second time, they can see that it is not the code
		c.move("ada", "guess", "0000")
		c.sleep(7)
		if got := board().Guesses; len(got) != row+1 || got[row].Code != "0000" {
			c.Fatalf("the board has %v", got)
		}
	}

	c.Log("a vote that a computer made while she was away does not outweigh hers")
	leave()
	for len(board().Proposals) == 0 {
		c.sleep(0.01)
	}
	c.move("ada", "guess", "0000")
	c.sleep(7)
	if got := board().Guesses; len(got) != 3 || got[2].Code != "0000" {
		c.Fatalf("the board has %v", got)
	}
}
