package room

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

func TestAMoveThatIsNotStoredChangesNothing(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "computer", nil)
		shown := func() string {
			live, err := c.room().Results("host")
			c.ok(err)
			return c.json([]any{c.view("ada"), c.view("host"), live})
		}
		before := shown()
		c.ok(c.store.Close())
		c.refused("not_stored", c.try("ada", "guess", "0123"))
		c.refused("not_stored", c.claim("ben", Claim{Name: "Ben"}))
		if after := shown(); after != before {
			c.Fatalf("before: %s\nafter:  %s", before, after)
		}
	})
}

// brittle is a game with a fault: its first Apply of a guess panics.
type brittle struct {
	rules.Game
	broken *bool
}

func (b brittle) Apply(e rules.Event) error {
	if e.Kind == "guessed" && !*b.broken {
		*b.broken = true
		panic("a fault in a game")
	}
	return b.Game.Apply(e)
}

func TestAfterAPanicTheRoomLoadsFromItsLog(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		newGame, broken := c.books[0].New, false
		c.books[0].New = func(s rules.Seat, o rules.Settings) rules.Game { return brittle{newGame(s, o), &broken} }
		c.start("mastermind", "computer", nil)
		func() {
			defer func() { _ = recover() }()
			c.move("ada", "guess", "0123")
		}()
		if got := c.view("ada").You.Hand.(mastermind.Hand).Guesses; !broken || len(got) != 1 {
			c.Fatalf("guesses = %v, want the stored one", got)
		}
	})
}

func TestAPanicInAComputersMoveCostsOnlyAReload(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		newGame, broken := c.books[0].New, false
		c.books[0].New = func(s rules.Seat, o rules.Settings) rules.Game { return brittle{newGame(s, o), &broken} }
		c.order("add_computer", "easy")
		c.start("mastermind", "computer", nil)
		before := c.room()
		c.sleep(7)
		if !broken || c.room() == before {
			c.Fatalf("broken: %v; the room did not load afresh", broken)
		}
	})
}

func TestASeatIsPresentWhileAnyOfItsTabsIsOpen(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		present := func() bool { return c.watch().Players[0].Present }
		first, second := c.connect("ada"), c.connect("ada")
		first()
		first()
		c.sleep(60)
		if !present() {
			c.Fatal("away with one tab open")
		}
		second()
		c.sleep(4)
		if !present() {
			c.Fatal("away before the page had time to reconnect")
		}
		c.sleep(1)
		if present() {
			c.Fatal("present with no tab open")
		}
	})
}

func TestAnIdleRoomLeavesMemoryAndComesBack(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "computer", nil)
		c.move("ada", "guess", "0123")
		leave := c.connect("a spectator")
		c.sleep(3600)
		if len(c.registry.all()) != 1 {
			c.Fatal("a watched room left memory")
		}
		old := c.room()
		leave()
		c.sleep(idleTime.Seconds())
		if len(c.registry.all()) != 0 {
			c.Fatal("an idle room stayed in memory")
		}
		c.refused("not_stored", errorOf(old.Claim("ben", Claim{Name: "Ben"}, nil)))
		if got := c.view("ada").You.Hand.(mastermind.Hand).Guesses; len(got) != 1 || c.view("host").You.Desk == nil {
			c.Fatalf("guesses = %v", got)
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
