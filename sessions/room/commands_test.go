package room

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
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
				_, err := r.Do(Request{Who: "host", Key: key}, Order{Action: action})
				return err
			}
		}
		twice(func(r *Room) error {
			return errorOf(r.Do(Request{Who: "host", Key: "a"}, Start{Game: "highlow", Setter: "2", Options: options{"seconds": "60"}}))
		})
		twice(func(r *Room) error { return errorOf(r.Do(Request{Who: "ada", Key: "a"}, Move{Name: "shuffle"})) })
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
		c.refused("no_code", errorOf(c.room().Do(Request{Who: "ada", Key: "key"}, Move{Name: "guess", Value: "0123"})))
		c.move("host", "set", "5555")
		c.ok(errorOf(c.room().Do(Request{Who: "ada", Key: "key"}, Move{Name: "guess", Value: "0123"})))
		if got := c.view("ada").You.Hand.(mastermind.Hand).Guesses; len(got) != 1 {
			c.Errorf("guesses: %v", got)
		}
	})
}

func TestAPassWhoseAnswerWasLostIsIssuedAgain(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		var pass *view.Pass
		for range 2 {
			outcome, err := c.room().Do(Request{Who: "host", Key: "key"}, Order{Action: "transfer", Seat: "2"})
			c.ok(err)
			pass = outcome.Pass
		}
		c.ok(c.claim("phone", Claim{Code: pass.Code}))
	})
}

func TestTurnsStopADoubleTapButNotARival(t *testing.T) {
	t.Parallel()
	var players []string
	for i := range 30 {
		players = append(players, fmt.Sprint("p", i))
	}
	inClass(t, players, func(c *class) {
		c.start("mastermind", "host", nil)
		c.move("host", "set", "5555")
		turn := c.view("p0").You.Turn
		var wg sync.WaitGroup
		for _, who := range slices.Concat(players, players) {
			wg.Go(func() { _ = c.do(sessions.ID(who), Move{Name: "guess", Value: "0123", Turn: turn}) })
		}
		wg.Wait()
		for _, who := range players {
			if got := c.view(sessions.ID(who)).You.Hand.(mastermind.Hand).Guesses; len(got) != 1 {
				c.Errorf("%s has %v, want one guess", who, got)
			}
		}
		c.refused("stale_turn", c.do("p0", Move{Name: "guess", Value: "0123", Turn: turn}))

		c.order("end", "")
		c.start("highlow", "computer", nil)
		turn = c.view("p0").You.Turn
		c.ok(c.do("p0", Move{Name: "call", Value: "lower", Turn: turn}))
		c.ok(c.do("p0", Move{Name: "call", Value: "higher", Turn: turn}))
		advance := Order{Action: "advance", Turn: c.view("host").You.Turn}
		c.ok(c.control(advance))
		c.refused("stale_turn", c.control(advance))
		c.refused("stale_turn", c.do("p0", Move{Name: "call", Value: "lower", Turn: turn}))
	})
}

func TestOneSeatsLoopSlowsNobodyElse(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		c.start("highlow", "host", nil)
		c.move("host", "flip", "")
		call := func(i int) error { return c.try("ada", "call", []string{"lower", "higher"}[i%2]) }
		for i := range changesAtOnce {
			c.ok(call(i))
		}
		c.refused("too_fast", call(0))
		c.move("ben", "call", "lower")
		for i := range table.MovesPerTurn - changesAtOnce {
			time.Sleep(time.Second / changesPerSecond)
			c.ok(call(i))
		}
		c.sleep(1)
		c.refused("no_moves", call(0))
		c.move("ben", "call", "higher")
	})
}
