package room

import (
	"testing"

	"guessroom/rules/mastermind"
)

func TestComputersPlayEveryGameAtAHumanPace(t *testing.T) {
	inClass(t, nil, func(c *class) {
		c.connect("host")
		c.refused("bad_strength", c.control(Order{Action: "add_computer", Value: "genius"}))
		for _, strength := range []string{"easy", "medium", "Hard"} {
			c.order("add_computer", strength)
		}
		c.refused("no_players", c.room().Start("host", "mastermind", "next", nil))
		for _, round := range []struct {
			game string
			options
		}{
			{"mastermind", nil}, {"mastermind", options{"sides": "all"}}, {"mastermind", options{"sides": "teams"}},
			{"highlow", options{"stakes": "on", "lives": "3"}}, {"bikelock", nil}, {"bikelock", options{"sides": "teams"}},
			{"bikelock", options{"mode": "heist", "known": "2", "seconds": "500"}},
		} {
			c.start(round.game, "computer", round.options)
			before := c.room().Watch().Version
			if c.sleep(1.9); c.room().Watch().Version != before {
				c.Fatalf("%v: a computer moved at once", round)
			}
			if c.sleep(1000); !c.round().Over || c.room().Watch().Players[2].Kind != Computer {
				c.Fatalf("%v: %+v", round, c.round())
			}
			if review, err := c.room().Review(c.Context(), c.round().Number); err != nil || len(review.Skills) == 0 {
				c.Fatalf("%v: %+v, %v", round, review, err)
			}
		}
	})
}

func TestComputersRestDuringAPauseAndWhileNobodyIsThere(t *testing.T) {
	inClass(t, nil, func(c *class) {
		c.order("add_computer", "easy")
		c.start("mastermind", "computer", options{"length": "8", "colors": "10", "guesses": "0"})
		guesses := func() int { return len(c.round().Board.(mastermind.Board).Sides[0].Feedback) }
		c.order("pause", "")
		if c.sleep(20); guesses() != 0 {
			c.Fatal("it moved during a pause")
		}
		c.order("resume", "")
		c.sleep(31)
		alone := guesses()
		c.restart(0)
		if c.sleep(100); alone == 0 || guesses() != alone {
			c.Fatalf("%d guesses, then %d", alone, guesses())
		}
		c.connect("host")
		if c.sleep(7); guesses() == alone {
			c.Fatal("it did not go on after a restart")
		}
	})
}
