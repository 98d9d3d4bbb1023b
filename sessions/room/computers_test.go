package room

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

func TestComputersPlayEveryGameAtAHumanPace(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		c.connect("host")
		c.refused("bad_strength", c.control(Order{Action: "add_computer", Value: "genius"}))
		for _, strength := range []string{"easy", "medium", "Hard"} {
			c.order("add_computer", strength)
		}
		c.refused("no_players", c.room().Request("host", "").Start("mastermind", "next", nil))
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
			if !c.table().Over || c.watch().Players[2].Kind != Computer {
				c.Fatalf("%v: %+v", round, c.round())
			}
			if review, err := c.room().Review(c.Context(), c.round().Number, Game{}); err != nil || len(review.Skills) == 0 {
				c.Fatalf("%v: %+v, %v", round, review, err)
			}
		}
	})
}

func TestComputersRestDuringAPauseAndWhileNobodyIsThere(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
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
		c.restart(0)
		c.sleep(100)
		if alone == 0 || guesses() != alone {
			c.Fatalf("%d guesses, then %d", alone, guesses())
		}
		c.connect("host")
		c.sleep(7)
		if guesses() == alone {
			c.Fatal("it did not go on after a restart")
		}
	})
}

func TestASlowRoomsComputersHoldUpNoOthers(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		think := c.books[0].Think
		c.books[0].Think = func(ctx context.Context, board, hand any, s rules.Strength, rng *rand.Rand) (rules.Move, error) {
			time.Sleep(time.Second)
			return think(ctx, board, hand, s, rng)
		}
		for range 50 {
			c.order("add_computer", "easy")
		}
		c.start("mastermind", "computer", nil)
		c.sleep(7)
		other, err := c.registry.Create(c.Context(), "host", "", "")
		c.ok(err)
		c.id = other.ID()
		c.order("add_computer", "easy")
		c.start("highlow", "computer", nil)
		before := c.watch().Version
		c.sleep(7.1)
		if c.watch().Version == before {
			c.Error("the other room's computer is still waiting for a worker")
		}
	})
}

func TestResultsDoNotWaitLongForAReview(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.books[0].Review = func(ctx context.Context, _ any, _ map[rules.Seat]any) (rules.Review, error) {
			<-ctx.Done()
			return rules.Review{}, ctx.Err()
		}
		for _, game := range []string{"highlow", "mastermind"} {
			c.start(game, "computer", nil)
			c.order("end", "")
		}
		results, err := c.room().Results("host")
		c.ok(err)
		skills, err := c.room().Skills(c.Context(), results.Rounds)
		if _, ok := skills[1]; err != nil || !ok || len(skills) != 1 {
			c.Errorf("%v, %v; want only the first round's", skills, err)
		}
	})
}
