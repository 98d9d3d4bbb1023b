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
	EverSet bool // it has been the setter, if only for a while and with no secret
	Moved   bool // it has made a move as a guesser
	Done    bool // its side had finished before the game was cut short, if it was
	Side    int
	Points  int // on a shared side, what that had earned when the seat was last a guesser
	Spent   int // the guesses or calls that its side has used up
	// Thought is, in every step, the time from its start or the seat's arrival to
	// the seat's last move, less the time away.
	Thought time.Duration
}

type part struct {
	Part
	thinking
	movedAt     time.Time
	spentAt     time.Time // when its side last spent a turn
	movesInTurn int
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
	p.Set = s != rules.Nobody && t.hasSet(s)
	p.EverSet = slices.Contains(t.setters, s)
	return p
}

// noteSetter remembers who has the role now.
func (t *Table) noteSetter() {
	if s := t.status.Setter; s != rules.Nobody && !slices.Contains(t.setters, s) {
		t.setters = append(t.setters, s)
	}
}

// sharedSides reports whether guessers play a board together.
func (t *Table) sharedSides() bool {
	return t.setup.Settings.Teams() || t.setup.Settings["sides"] == "all"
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
	for _, s := range t.setters {
		if p := t.Part(s); !p.Guessed {
			summary = append(summary, p)
		}
	}
	return summary
}
