package rulestest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"guessroom/rules"
)

const (
	seeds = 25
	moves = 120
	seats = 6
)

// A Mode is a game with one choice of options.
type Mode struct {
	Book    rules.Rulebook
	Options map[string]string
	// Move returns the name and value of a move that is often legal.
	Move func(rng *rand.Rand) (name, value string)
}

// Check plays seeded random rounds, legal moves mixed with illegal ones, and
// holds the game to the contract of rules.Game.
func Check(t *testing.T, mode Mode) {
	t.Helper()
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(mode.Options, " seed ", seed), func(t *testing.T) { check(t, mode, seed) })
	}
}

func check(t *testing.T, mode Mode, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 1))
	setter := rules.Seat(seed % 2)
	table := Sit(t, mode.Book, mode.Options, seed, setter, 2, 3, 4)
	for range moves {
		m := randomMove(mode, rng)
		held := snapshot(table.Game)
		before, points, facts := encode(t, held), table.Points(), len(table.Log)
		if _, err := table.Game.Decide(m, rng); encode(t, snapshot(table.Game)) != before {
			t.Fatalf("deciding %+v changed the game (error: %v)", m, err)
		}
		table.Try(m)
		if len(table.Log) == facts {
			continue
		}
		if encode(t, held) != before {
			t.Fatalf("%+v changed a snapshot that was taken before it", m)
		}
		for s, now := range table.Points() {
			if now < points[s] || now > 100 {
				t.Fatalf("%+v took seat %d from %d points to %d", m, s, points[s], now)
			}
		}
		checkLists(t, table.Game)
	}
	if !table.Game.Status().Over {
		table.Room(rules.End)
	}
	if !table.Game.Status().Over {
		t.Fatal("the round went on after End")
	}
	table.Refuse("round_over", rules.Computer, rules.Advance, "")

	replay := Sit(t, mode.Book, mode.Options, seed+1, setter)
	for _, e := range table.Log {
		if err := replay.Game.Apply(e); err != nil {
			t.Fatal(err)
		}
	}
	if live, replayed := encode(t, snapshot(table.Game)), encode(t, snapshot(replay.Game)); live != replayed {
		t.Fatalf("replay differs\nlive:   %s\nreplay: %s", live, replayed)
	}
}

func randomMove(mode Mode, rng *rand.Rand) rules.Move {
	seat := rules.Seat(1 + rng.IntN(seats))
	switch roll := rng.IntN(40); {
	case roll < 3:
		return rules.Move{Name: rules.Advance}
	case roll < 5:
		return rules.Move{Name: rules.Join, Seats: []rules.Seat{seat}}
	case roll < 6:
		return rules.Move{Name: rules.Leave, Seats: []rules.Seat{seat}}
	case roll < 7:
		return rules.Move{Name: rules.HandOver, Setter: seat - 1, Seats: []rules.Seat{1, 2, 3, 4}}
	case roll < 9: // a player tries one of the room's moves
		return rules.Move{Seat: seat, Name: pick(rng, rules.Advance, rules.End, rules.Join, rules.Leave, "")}
	case roll < 12:
		name, _ := mode.Move(rng)
		return rules.Move{Seat: seat, Name: name, Value: pick(rng, "", "-1", "０１２３", "\xff\xfe\xfd", "0 1", "000000000000")}
	}
	name, value := mode.Move(rng)
	return rules.Move{Seat: seat, Name: name, Value: value, Early: rng.IntN(4) == 0}
}

func pick(rng *rand.Rand, from ...string) string { return from[rng.IntN(len(from))] }

// snapshot returns all that a game tells anyone, its Status last.
func snapshot(g rules.Game) []any {
	all := []any{g.Public()}
	for s := range rules.Seat(seats) {
		all = append(all, g.Private(s+1))
	}
	return append(all, g.Status())
}

// checkLists fails on a nil list, which programs would get as null. A card that
// has not been turned is the one thing that may be null.
func checkLists(t *testing.T, g rules.Game) {
	t.Helper()
	all := snapshot(g)
	nulls := regexp.MustCompile(`"\w+":null`).FindAllString(encode(t, all[:len(all)-1]), -1)
	if i := slices.IndexFunc(nulls, func(field string) bool { return field != `"card":null` }); i >= 0 {
		t.Fatalf("a Board or Hand has %s", nulls[i])
	}
}

func encode(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
