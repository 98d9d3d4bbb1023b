package rulestest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"guessroom/rules"
)

const (
	seeds = 12
	moves = 120
	seats = 6
)

// A Mode is a rulebook with one choice of options.
type Mode struct {
	Book    rules.Rulebook
	Options map[string]string
	// Move returns the name and value of a move that is often legal.
	Move func(rng *rand.Rand) (name, value string)
	// Twin changes, in a live game's log, all that is secret from a seat and
	// nothing else. It reports false if the seat knows the secret.
	Twin func(log []Fields, g rules.Game, s rules.Seat) bool
	// Positions are some that can be played with the Options, as a person writes them.
	Positions []string
}

// Fields are the fields of an event, with its "kind" among them.
type Fields = map[string]any

// Check plays seeded random games, legal moves mixed with illegal ones, and
// holds each to the contract of rules.Game.
func Check(t *testing.T, mode Mode) {
	t.Helper()
	twins := 0
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(mode.Options, " seed ", seed), func(t *testing.T) {
			setter := rules.Seat(seed % 2)
			twins += check(t, mode, seed, setter, Sit(t, mode.Book, mode.Options, seed, setter, 2, 3, 4))
		})
	}
	checkComputers(t, mode, Sit(t, mode.Book, mode.Options, 1, rules.Nobody, 2, 3, 4))
	checkPositions(t, mode)
	if twins < seeds {
		t.Errorf("%v: only %d positions had a secret to change", mode.Options, twins)
	}
}

// check returns how many twins it compared.
func check(t *testing.T, mode Mode, seed uint64, setter rules.Seat, table *Table) (twins int) {
	rng := rand.New(rand.NewPCG(seed, 1))
	for range moves {
		m := randomMove(mode, rng)
		held := snapshot(table.Game)
		before, points, facts := encode(t, held), table.Points(), len(table.Log)
		if _, err := table.Game.Decide(m, rng); encode(t, snapshot(table.Game)) != before {
			t.Fatalf("deciding %+v changed the game (error: %v)", m, err)
		}
		old := table.Game.Status()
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
		checkStep(t, m, old, table.Game.Status())
		if status := table.Game.Status(); !status.Over && len(status.Steps) == 0 {
			t.Fatalf("after %+v the game waits for nothing", m)
		} else if !status.Over && len(table.Log)%2 == 0 && checkSecrets(t, mode, setter, table) {
			twins++
		}
	}
	if !table.Game.Status().Over {
		table.Room(rules.End)
	}
	if !table.Game.Status().Over {
		t.Fatal("the game went on after End")
	}
	table.Refuse("round_over", rules.Nobody, rules.Advance, "")
	if findings := encode(t, table.Review().Findings); strings.Contains(findings, "null") {
		t.Fatalf("a review has a null: %s", findings)
	}

	if live, replayed := encode(t, snapshot(table.Game)), encode(t, snapshot(replay(t, mode, setter, table.Log))); live != replayed {
		t.Fatalf("replay differs\nlive:   %s\nreplay: %s", live, replayed)
	}
	checkSwap(t, mode, setter, table)
	checkOwnFindings(t, table.Review())
	return twins
}

// checkStep fails on a guesser's move that changes everybody's step or the setter.
// A room that is loading counts on that, to ask for the Status less often.
func checkStep(t *testing.T, m rules.Move, before, after rules.Status) {
	t.Helper()
	if m.Seat == rules.Nobody || m.Seat == before.Setter || after.Over {
		return
	}
	common := func(s rules.Status) int {
		if len(s.Steps) > 0 && s.Steps[0].Side == 0 {
			return s.Steps[0].Number
		}
		return 1
	}
	if common(before) != common(after) || before.Setter != after.Setter {
		t.Fatalf("%+v is a guesser's, and changed the step or the setter; make the step Auto, and go on at the room's Advance", m)
	}
}

// checkComputers has one of each strength play a game, in which each of their
// moves must be legal. The room advances whenever it would, or they wait.
func checkComputers(t *testing.T, mode Mode, table *Table) {
	t.Helper()
	strengths, moved := []rules.Strength{2: rules.Easy, rules.Medium, rules.Hard}, 0
	for turn := 0; turn < 300 && !table.Game.Status().Over; turn++ {
		steps := table.Game.Status().Steps
		step, m := steps[len(steps)-1], rules.Move{}
		if len(step.Awaited) > 0 {
			seat := step.Awaited[turn%len(step.Awaited)]
			var err error
			m, err = mode.Book.Think(t.Context(), table.Game.Public(), table.Game.Private(seat), strengths[seat], table.rng)
			if err != nil {
				t.Fatal(err)
			}
			m.Seat = seat
			moved++
		}
		if m.Name == "" {
			m = rules.Move{Name: rules.Advance, Side: step.Side}
		}
		table.Expect("", m)
	}
	if moved < len(table.Points()) {
		t.Errorf("%v: the computers made %d moves", mode.Options, moved)
	}
}

func replay(t *testing.T, mode Mode, setter rules.Seat, log []rules.Event) rules.Game {
	t.Helper()
	g := Sit(t, mode.Book, mode.Options, 0, setter).Game
	for _, e := range log {
		if err := g.Apply(e); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// checkSecrets compares what a guesser and an onlooker are told of a
// game and of its twin. It reports whether there was a twin.
func checkSecrets(t *testing.T, mode Mode, setter rules.Seat, table *Table) bool {
	t.Helper()
	const guesser, onlooker = 2, seats + 1
	log := make([]Fields, len(table.Log))
	for i, e := range table.Log {
		if err := json.Unmarshal(e.Data, &log[i]); err != nil {
			t.Fatal(err)
		}
		log[i]["kind"] = e.Kind
	}
	before := encode(t, log)
	if !mode.Twin(log, table.Game, guesser) || encode(t, log) == before {
		return false
	}
	events := make([]rules.Event, len(log))
	for i, fields := range log {
		events[i] = rules.Fact(table.Log[i].Kind, fields)
	}
	told := func(g rules.Game) string {
		return encode(t, []any{g.Public(), g.Private(guesser), g.Private(onlooker)})
	}
	if ours, twin := told(table.Game), told(replay(t, mode, setter, events)); ours != twin {
		t.Fatalf("a secret shows\nours: %s\ntwin: %s", ours, twin)
	}
	return true
}

func randomMove(mode Mode, rng *rand.Rand) rules.Move {
	seat := rules.Seat(1 + rng.IntN(seats))
	switch roll := rng.IntN(40); {
	case roll < 3:
		return rules.Move{Name: rules.Advance, Side: rng.IntN(2) * rng.IntN(3)}
	case roll < 5:
		return rules.Move{Name: rules.Join, Seats: []rules.Seat{seat}, Teams: teams()}
	case roll < 6:
		return rules.Move{Name: rules.Leave, Seats: []rules.Seat{seat}}
	case roll < 7:
		return rules.Move{Name: rules.HandOver, Setter: seat - 1, Seats: []rules.Seat{1, 2, 3, 4}, Teams: teams()}
	case roll < 9: // a player tries one of the room's moves
		return rules.Move{Seat: seat, Name: pick(rng, rules.Advance, rules.End, rules.Join, rules.Leave, rules.HintMove, "")}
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
