package table

import (
	"slices"
	"time"

	"guessroom/rules"
)

// A Part is what one seat has done in a game. It is not a score.
type Part struct {
	Seat    rules.Seat
	Guessed bool // it is or was a guesser
	Set     bool // it is the setter, or was and so knows the secret
	Side    int
	Points  int // what its side had earned when the seat was last a guesser
	Spent   int // the guesses or calls that its side has used up
	// Thought is, in every step, the time from its start or the seat's arrival to
	// the seat's last move.
	Thought time.Duration
}

type part struct {
	Part
	thoughtUntil time.Time // Thought covers everything before this
	movedAt      time.Time
	spentAt      time.Time // when its side last spent a turn
	movesInTurn  int
}

func (t *Table) partOf(s rules.Seat) *part {
	if t.parts[s] == nil {
		t.parts[s] = &part{Part: Part{Seat: s}}
	}
	return t.parts[s]
}

// Part returns a seat's, which is empty if it has had none.
func (t *Table) Part(s rules.Seat) Part {
	p := Part{Seat: s}
	if known := t.parts[s]; known != nil {
		p = known.Part
	}
	p.Set = s != rules.Computer && t.hasSet(s)
	return p
}

// A Summary is the Parts of a game's guessers, in the order of joining, and then
// of those who only set. It is all that a room keeps of a finished game.
type Summary []Part

// Summary returns the game's so far.
func (t *Table) Summary() Summary {
	summary := make(Summary, 0, len(t.status.Results)+1)
	for _, result := range t.status.Results {
		summary = append(summary, t.Part(result.Seat))
	}
	for _, s := range slices.Compact(slices.Sorted(slices.Values(append(t.status.Retired, t.status.Setter)))) {
		if p := t.Part(s); p.Set && !p.Guessed {
			summary = append(summary, p)
		}
	}
	return summary
}
