// Package rulestest holds the checks that every game must pass, and a table at
// which a game's own tests can play it.
package rulestest

import (
	"errors"
	"math/rand/v2"
	"testing"

	"guessroom/rules"
)

// A Table plays a game as a room does, without a clock or a store.
type Table struct {
	Game rules.Game
	Log  []rules.Event

	book rules.Rulebook
	t    testing.TB
	rng  *rand.Rand
}

// Sit starts a game with the given guessers. The seed fixes all its chance.
func Sit(t testing.TB, book rules.Rulebook, options map[string]string, seed uint64, setter rules.Seat, guessers ...rules.Seat) *Table {
	t.Helper()
	table := newTable(t, book, options, seed, setter)
	table.Room(rules.Join, guessers...)
	return table
}

// SitAt is Sit for a game that starts from a position.
func SitAt(t testing.TB, book rules.Rulebook, options map[string]string, seed uint64, at rules.Position, guessers ...rules.Seat) *Table {
	t.Helper()
	table := newTable(t, book, options, seed, rules.Nobody)
	table.Log = []rules.Event{rules.Event(at)}
	if err := table.Game.Apply(table.Log[0]); err != nil {
		t.Fatalf("position %s: %v", at.Data, err)
	}
	table.Room(rules.Join, guessers...)
	return table
}

// Position returns one that must be playable.
func Position(t testing.TB, book rules.Rulebook, options map[string]string, text string) rules.Position {
	t.Helper()
	settings, err := book.Settle(options)
	if err != nil {
		t.Fatalf("options %v: %v", options, err)
	}
	position, err := book.Positions.Read(text, settings, rand.New(rand.NewPCG(1, 0)))
	if err != nil {
		t.Fatalf("position %q: %v", text, err)
	}
	return position
}

func newTable(t testing.TB, book rules.Rulebook, options map[string]string, seed uint64, setter rules.Seat) *Table {
	t.Helper()
	settings, err := book.Settle(options)
	if err != nil {
		t.Fatalf("options %v: %v", options, err)
	}
	return &Table{Game: book.New(setter, settings), book: book, t: t, rng: rand.New(rand.NewPCG(seed, 0))}
}

// Try makes a move and returns its refusal's code, or "" if it was legal.
func (tb *Table) Try(m rules.Move) string {
	tb.t.Helper()
	events, err := tb.Game.Decide(m, tb.rng)
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		if refusal.Code == "" || refusal.Error() == "" || events != nil {
			tb.t.Fatalf("%+v: refusal %+v with events %v", m, refusal, events)
		}
		return refusal.Code
	}
	if err != nil {
		tb.t.Fatalf("%+v: %v", m, err)
	}
	for _, e := range events {
		if err := tb.Game.Apply(e); err != nil {
			tb.t.Fatalf("%+v: %v", m, err)
		}
	}
	tb.Log = append(tb.Log, events...)
	return ""
}

// Play makes a move that must be legal.
func (tb *Table) Play(s rules.Seat, name, value string) {
	tb.t.Helper()
	tb.Expect("", rules.Move{Seat: s, Name: name, Value: value})
}

// Room makes one of the room's moves, which must be legal.
func (tb *Table) Room(name string, seats ...rules.Seat) {
	tb.t.Helper()
	tb.Expect("", rules.Move{Name: name, Seats: seats, Teams: teams()})
}

// teams puts even seats in team 1 and odd ones in team 2.
func teams() map[rules.Seat]int { return map[rules.Seat]int{1: 2, 2: 1, 3: 2, 4: 1, 5: 2, 6: 1} }

// Refuse makes a move that must be refused with the given code.
func (tb *Table) Refuse(code string, s rules.Seat, name, value string) {
	tb.t.Helper()
	tb.Expect(code, rules.Move{Seat: s, Name: name, Value: value})
}

// Expect makes a move and checks its refusal's code, "" for none.
func (tb *Table) Expect(code string, m rules.Move) {
	tb.t.Helper()
	if got := tb.Try(m); got != code {
		tb.t.Fatalf("%+v: refusal %q, want %q", m, got, code)
	}
}

// Points returns what each guesser has earned.
func (tb *Table) Points() map[rules.Seat]int {
	points := map[rules.Seat]int{}
	for _, r := range tb.Game.Status().Results {
		points[r.Seat] = r.Points
	}
	return points
}

// Review returns the review of a finished game.
func (tb *Table) Review() rules.Review {
	tb.t.Helper()
	review, err := tb.book.Review(tb.t.Context(), tb.Game.Public(), rules.Hands(tb.Game))
	if err != nil {
		tb.t.Fatal(err)
	}
	return review
}
