package room

import (
	"fmt"
	"testing"

	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
)

func TestARequestThatIsSentAgainCountsOnceEvenAfterARestart(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		twice := func(request func(*Room) error) {
			c.Helper()
			c.ok(request(c.room()))
			version := c.watch().Version
			c.ok(request(c.room()))
			c.restart(0)
			c.ok(request(c.room()))
			if now := c.watch().Version; now != version {
				c.Fatalf("sending it again took the room from version %d to %d", version, now)
			}
		}
		order := func(key, action string) func(*Room) error {
			return func(r *Room) error {
				_, err := r.Request("host", key).Control(Order{Action: action})
				return err
			}
		}
		twice(func(r *Room) error { return r.Request("host", "a").Start("highlow", "2", options{"seconds": "60"}) })
		twice(func(r *Room) error { return r.Request("ada", "a").Move("shuffle", "", "") })
		twice(order("b", "add_computer"))
		twice(order("c", "add_time"))
		twice(order("d", "advance"))
		if b := c.table().Board.(highlow.Board); b.Shuffles != 1 || len(b.Seen) != 1 || len(b.Guessers) != 2 {
			c.Errorf("board: %+v", b)
		}
	})
}

func TestARefusedRequestDoesNotUseUpItsKey(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "host", nil)
		c.refused("no_code", c.room().Request("ada", "key").Move("guess", "0123", ""))
		c.move("host", "set", "5555")
		c.ok(c.room().Request("ada", "key").Move("guess", "0123", ""))
		if got := c.view("ada").You.Hand.(mastermind.Hand).Guesses; len(got) != 1 {
			c.Errorf("guesses: %v", got)
		}
	})
}

func TestAPassWhoseAnswerWasLostIsIssuedAgain(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		var pass *Pass
		for range 2 {
			outcome, err := c.room().Request("host", "key").Control(Order{Action: "transfer", Seat: "2"})
			c.ok(err)
			pass = outcome.Pass
		}
		c.ok(c.room().Redeem("phone", pass.Code, false))
	})
}

func TestASeatRemembersOnlyItsLastKeys(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		for i := range 3 * pagesPerSeat {
			_, err := c.room().Request("host", fmt.Sprint(i)).Control(Order{Action: "keep"})
			c.ok(err)
		}
		if kept := len(c.room().seat(Host).requests); kept != pagesPerSeat {
			c.Errorf("%d keys are kept", kept)
		}
	})
}
