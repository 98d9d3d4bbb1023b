package record

import (
	"testing"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

func (c *class) guess(who sessions.ID, codes ...string) {
	c.Helper()
	for _, code := range codes {
		c.move(who, "guess", code)
	}
}

func TestEveryWayOfPlayingHasAReview(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		_, _, err := c.room().Connect("host", 0, false)
		c.ok(err)
		for _, strength := range []string{"easy", "medium", "hard"} {
			c.order("add_computer", strength)
		}
		for i, round := range []struct {
			game string
			options
		}{
			{"mastermind", nil}, {"mastermind", options{"sides": "all"}}, {"mastermind", options{"sides": "teams"}},
			{"highlow", options{"stakes": "on", "lives": "3"}}, {"bikelock", nil}, {"bikelock", options{"sides": "teams"}},
			{"bikelock", options{"mode": "heist", "known": "2", "seconds": "500"}},
		} {
			c.start(round.game, "computer", round.options)
			for waited := 0; waited < 1000 && !c.view("host").Round.Ended; waited += 10 {
				c.sleep(10)
			}
			if review, err := c.archive.Review(c.Context(), c.round(i+1), Choice{}); err != nil || len(review.Skills) == 0 {
				c.Fatalf("%v: %+v, %v", round, review, err)
			}
		}
	})
}

func TestEachGameAtEachTableHasItsOwnReview(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben", "cem", "dev"}, func(c *class) {
		c.do("host", room.Order{Action: "choose_teams", Number: 2})
		for who, table := range map[sessions.ID]int{"ada": 1, "ben": 1, "cem": 2, "dev": 2} {
			c.do(who, room.ChooseTeam{Team: table})
		}
		c.start("mastermind", "", options{"format": "tables", "games": "2"})
		c.move("ada", "set", "5555")
		c.move("cem", "set", "0000")
		c.guess("ben", "5555")
		c.guess("dev", "0000")
		c.move("dev", "next", "")
		c.move("dev", "set", "1111")
		c.guess("cem", "1111")
		for game, want := range map[view.GameID]string{{Table: 1, Number: 1}: "5555", {Table: 2, Number: 1}: "0000", {Table: 2, Number: 2}: "1111"} {
			review, err := c.archive.Review(c.Context(), c.round(1), Choice{GameID: game})
			c.ok(err)
			if got := review.Findings.(mastermind.Review).Code; got != want {
				c.Errorf("the review of %v is of %s", game, got)
			}
		}
	})
}

func TestCallsHaveAReviewAndAReplayThoughTheirCallerAlsoDealt(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		dealer  string
		changes []room.Order // before the last card
	}{
		{"2", []room.Order{{Action: "hand_over", Seat: "host"}}},
		{"2", []room.Order{{Action: "remove", Seat: "2"}, {Action: "readmit", Seat: "2"}}},
		{"host", []room.Order{{Action: "hand_over", Seat: "2"}}},
	} {
		inClass(t, []string{"ada", "ben"}, func(c *class) {
			c.start("highlow", test.dealer, options{"calls": "4"})
			c.order("advance", "")
			calls := 0
			for card := range 4 {
				for _, order := range test.changes {
					if card == 3 {
						c.do("host", order)
					}
				}
				dealing := c.view("ada").Table.Setter
				call := c.rightCall()
				if dealing != 2 {
					c.move("ada", "call", call)
					calls++
				}
				c.move("ben", "call", call)
				if dealing != rules.Nobody {
					c.order("advance", "")
				}
			}
			review, err := c.archive.Review(c.Context(), c.round(1), Choice{})
			c.ok(err)
			replay, err := c.archive.Replay(c.Context(), c.round(1), Choice{}, 99, 2)
			c.ok(err)
			if _, reviewed := review.Skills[2]; !reviewed || replay.You.Hand.(highlow.Hand).Right != calls {
				c.Errorf("after %v, Ada's calls have no review or replay", test.changes)
			}
		})
	}
}

// rightCall reads the next card from the log.
func (c *class) rightCall() string {
	var deck []int
	for _, e := range c.log() {
		if e.Kind == "stacked" {
			c.ok(rules.Decode(e.Event, func(e struct{ Cards []int }) error { deck = e.Cards; return nil }))
		}
	}
	turned := len(c.view("host").Table.Board.(highlow.Board).Seen)
	return string(highlow.RightCall(highlow.Card{Value: deck[turned-1] % 13}, highlow.Card{Value: deck[turned] % 13}))
}
