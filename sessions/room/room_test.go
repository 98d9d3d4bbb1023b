package room

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
)

// stored returns all that the room's seats can see, less what is not stored.
func (c *class) stored() string {
	r := c.room()
	results, err := r.Results("host") // first, since a host who plays may come back by it
	c.ok(err)
	viewers := []Viewer{{}, {Who: "host"}}
	for _, who := range slices.Sorted(maps.Keys(r.holders)) {
		viewers = append(viewers, Viewer{Who: who})
	}
	views := r.Views(viewers...)
	for i := range views[0].Players {
		views[0].Players[i].Present = false
	}
	for _, v := range views {
		for _, rd := range append(v.Tables, v.Table) {
			if rd != nil {
				rd.Timer = Timer{}
			}
		}
	}
	for _, v := range views[1:] {
		if v.You != nil {
			v.You.Early, v.You.Timer, v.You.Next = false, Timer{}, nil
		}
		if v.You != nil && v.You.Desk != nil {
			for i, p := range v.You.Desk.Pupils {
				if p.State == Away || p.State == Stuck {
					v.You.Desk.Pupils[i].State = Here
				}
			}
		}
	}
	return c.json([]any{views, results.Rounds, results.LineUps})
}

func TestReplayingTheLogGivesTheLiveState(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		inClass(t, []string{"p0", "p1"}, func(c *class) {
			rng := rand.New(rand.NewPCG(seed, 0))
			pick := func(from ...string) string { return from[rng.IntN(len(from))] }
			inAnyFormat := func(o options) options {
				o["format"] = pick("class", "tables", "own_pace")
				if o["format"] == "own_pace" && rng.IntN(2) == 0 {
					o["due"] = time.Now().Add(time.Minute).Format(time.RFC3339)
				}
				return o
			}
			for i := range 600 {
				who := sessions.ID(pick("host", "p0", "p1", "p2", "p3"))
				var err error
				switch r, roll := c.room(), rng.IntN(24); {
				case roll < 1:
					err = r.Join(who, Arrival{Name: pick("Sam", "sam", "sh1t"), Instead: rules.Seat(rng.IntN(8))})
				case roll < 2:
					err = r.Request("host", "").Start("mastermind", pick("computer", "host", "next"), inAnyFormat(options{"length": "3", "colors": "5", "guesses": "3", "sides": pick("each", "all", "teams"), "codes": pick("same", "scrambled")}))
				case roll < 3 && i%2 == 0:
					err = r.Request("host", "").Start("bikelock", pick("computer", "next"), inAnyFormat(options{"sides": pick("each", "teams"), "mode": pick("clues", "heist"), "known": "0"}))
				case roll < 3:
					err = r.Request("host", "").Start("highlow", pick("computer", "next", "3"), inAnyFormat(options{"calls": "3", "deal": pick("chain", "pairs"), "lives": pick("0", "2"), "seconds": pick("0", "5")}))
				case roll < 6:
					err = c.control(Order{Action: pick("advance", "advance", "advance", "end", "finish", "play", "sit_out", "list", "title"), Value: pick("", "7B")})
				case roll < 7:
					c.sleep(rng.Float64() * 20)
				case roll < 10:
					err = c.try(who, pick("set", "unlock", "unlock", "pass", "clue", "claim"), pick("0000", "0001", ""))
				case roll < 14:
					err = c.try(who, pick("set", "guess", "guess", "next"), pick("000", "001", "012"))
				case roll >= 20:
					action := pick("pause", "resume", "resume", "resume", "add_time", "hand_over", "remove", "readmit", "readmit", "pick_name", "lock", "unlock", "unlock", "new_pin", "transfer", "teams", "team", "choose_teams")
					var outcome Outcome
					outcome, err = r.Request("host", "").Control(Order{Action: action, Seat: pick("2", "3", "4"), Number: 2})
					if outcome.Pass != nil {
						err = r.Redeem(who, outcome.Pass.Code, false)
					}
				default:
					err = c.try(who, pick("shuffle", "cut", "flip", "call", "call"), pick("lower", "higher"))
				}
				if _, refusal := errors.AsType[*rules.Refusal](err); !refusal {
					c.ok(err)
				}
				if i%40 == 39 {
					live := c.stored()
					c.restart(0)
					if c.stored() != live {
						c.Fatalf("seed %d, step %d\nlive:   %s\nreplay: %s", seed, i, live, c.stored())
					}
				}
			}
			if n := len(c.results().Rounds); n < 3 {
				c.Fatalf("seed %d played only %d rounds", seed, n)
			}
		})
	}
}

func TestAMoveThatIsNotStoredChangesNothing(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "computer", nil)
		before := c.stored()
		c.ok(c.store.Close())
		c.refused("not_stored", c.try("ada", "guess", "0123"))
		c.refused("not_stored", c.room().Join("ben", Arrival{Name: "Ben"}))
		if after := c.stored(); after != before {
			c.Fatalf("before: %s\nafter:  %s", before, after)
		}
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
		turn, r := c.view("p0").You.Turn, c.room()
		var wg sync.WaitGroup
		for _, who := range slices.Concat(players, players) {
			wg.Go(func() { _ = r.Request(sessions.ID(who), "").Move("guess", "0123", turn) })
		}
		wg.Wait()
		for _, who := range players {
			if got := c.view(sessions.ID(who)).You.Hand.(mastermind.Hand).Guesses; len(got) != 1 {
				c.Errorf("%s has %v, want one guess", who, got)
			}
		}
		c.refused("stale_turn", r.Request("p0", "").Move("guess", "0123", turn))

		c.order("end", "")
		c.start("highlow", "computer", nil)
		turn = c.view("p0").You.Turn
		c.ok(r.Request("p0", "").Move("call", "lower", turn))
		c.ok(r.Request("p0", "").Move("call", "higher", turn))
		advance := Order{Action: "advance", Turn: c.view("host").You.Turn}
		c.ok(c.control(advance))
		c.refused("stale_turn", c.control(advance))
		c.refused("stale_turn", r.Request("p0", "").Move("call", "lower", turn))
	})
}

func TestTheSetterIsCreditedWithTheirOwnAverage(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben", "cem"}, func(c *class) {
		solve := func(who sessions.ID, guesses int) {
			for range guesses - 1 {
				c.move(who, "guess", "0000")
			}
			c.move(who, "guess", "5555")
		}
		c.start("mastermind", "next", nil)
		c.move("ada", "set", "5555")
		solve("ben", 2)
		c.wantScores([2]int{0, 2}, [2]int{90, 1}, [2]int{0, 2})
		solve("cem", 2)
		c.wantScores([2]int{0, 3}, [2]int{90, 1}, [2]int{90, 1})

		c.start("highlow", "host", nil) // a false start counts for nobody
		c.order("end", "")

		c.start("mastermind", "next", nil)
		c.move("ben", "set", "5555")
		solve("ada", 1)
		solve("cem", 4)
		c.wantScores([2]int{200, 1}, [2]int{180, 2}, [2]int{160, 3})
	})
}

func TestTheRotationSkipsThoseWhoAreAway(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben", "cem"}, func(c *class) {
		c.connect("ada", "cem")
		c.sleep(31)
		for _, want := range []rules.Seat{2, 4, 2} {
			c.start("highlow", "next", nil)
			if got := c.table().Setter; got != want {
				c.Fatalf("setter %d, want %d", got, want)
			}
			c.order("end", "")
		}
	})
}

func TestAHostWhoSetTheCodeCannotJoinInToGuessIt(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "host", nil)
		c.move("host", "set", "0123")
		c.order("play", "Ms Okoro")
		c.refused("not_guesser", c.try("host", "guess", "0123"))
		c.move("ada", "guess", "0123")
		c.start("mastermind", "2", nil)
		c.move("ada", "set", "4444")
		c.move("host", "guess", "4444")
		c.wantScores([2]int{200, 1}, [2]int{200, 1})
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
