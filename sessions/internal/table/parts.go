package table

import (
	"slices"
	"time"

	"guessroom/rules"
)

// A Part is what one seat has done in a game. It is not a score.
type Part struct {
	Seat    rules.Seat
	Guessed bool // the seat is or was a guesser
	Set     bool // the seat is the setter, or was and so knows the secret
	EverSet bool // the seat has been the setter, if only for a while and with no secret
	Moved   bool // the seat has made a move as a guesser
	Done    bool // the seat's side has finished, and did so before any cutting short of the game
	// Abandoned is set if the game was cut short before any guesser was Done.
	Abandoned bool
	Side      int
	Points    int // on a shared side, what the side had earned when the seat was last a guesser
	Spent     int // the guesses or calls that the seat's side has used up
	// Thought is, in every step, the time from its start or the seat's arrival to
	// the seat's last move, less the time away.
	Thought time.Duration
}

type part struct {
	Part
	Activity
	thinking
	MovesInTurn int
}

func (t *Table) partOf(s rules.Seat) *part {
	if t.parts[s] == nil {
		t.parts[s] = &part{Part: Part{Seat: s}}
	}
	return t.parts[s]
}

// Part returns a seat's part, which is empty if the seat has had none.
func (t *Table) Part(s rules.Seat) Part {
	p := Part{Seat: s}
	if known := t.parts[s]; known != nil {
		p = known.Part
	}
	p.Set = s != rules.Nobody && t.hasSet(s)
	p.EverSet = slices.Contains(t.setters, s)
	p.Abandoned = t.cut && !t.AnyGuesser(func(guesser rules.Seat) bool { return t.parts[guesser].Done })
	return p
}

// noteSetter remembers who has the role now.
func (t *Table) noteSetter() {
	if s := t.status.Setter; s != rules.Nobody && !slices.Contains(t.setters, s) {
		t.setters = append(t.setters, s)
	}
}

// SharedSides reports whether guessers play a board together.
func (t *Table) SharedSides() bool { return t.setup.Settings.SharedSides() }

// AnyGuesser reports whether anybody who has been a guesser passes a test.
func (t *Table) AnyGuesser(test func(rules.Seat) bool) bool {
	return slices.ContainsFunc(t.status.Results, func(r rules.Result) bool { return test(r.Seat) })
}

// Activity is when and how often a seat has moved.
type Activity struct {
	Moves   int
	MovedAt time.Time
	SpentAt time.Time // when the seat's side last spent a turn
}

// Activity returns a seat's activity, which is zero if the seat has had no part.
func (t *Table) Activity(s rules.Seat) Activity {
	if p := t.parts[s]; p != nil {
		return p.Activity
	}
	return Activity{}
}

// Parts returns the parts of the game's guessers, in the order of joining, and then of those who only set.
func (t *Table) Parts() []Part {
	parts := make([]Part, 0, len(t.status.Results)+1)
	for _, result := range t.status.Results {
		parts = append(parts, t.Part(result.Seat))
	}
	for _, s := range t.setters {
		if p := t.Part(s); !p.Guessed {
			parts = append(parts, p)
		}
	}
	return parts
}
