package table

import (
	"time"

	"guessroom/rules"
)

// When is the time of an event.
type When struct {
	At time.Time
	// Played is At on a clock that stands still while the room is paused.
	Played time.Time
}

// News is what an Update has found.
type News struct {
	Arrived []Part       // the guessers who are new
	Spent   []rules.Seat // whose sides have used up a turn
	// Phase is set if the game has ended, or everybody's step has changed.
	Phase bool
}

// Apply records an event, from the seat whose move it was. The table shows
// nothing of it until Update, which costs as much as the table has players.
// A run of events that are all guesses needs only one, after the last.
func (t *Table) Apply(e rules.Event, mover rules.Seat, at When) error {
	if err := t.game.Apply(e); err != nil {
		return err
	}
	t.latest = at
	t.events++
	if mover == rules.Nobody {
		return nil
	}
	p := t.partOf(mover)
	if t.IsGuess(mover) {
		t.addThought(p, at)
		p.Moved = true
	}
	p.thoughtUntil, p.movedAt = at, at.At
	p.movesInTurn++
	delete(t.silent, mover)
	return nil
}

// IsGuess reports whether an event from this seat is a guesser's move. Such a move
// can end the game, but changes neither everybody's step nor anybody's role.
func (t *Table) IsGuess(mover rules.Seat) bool {
	return mover != rules.Nobody && mover != t.status.Setter
}

// Update brings the table up to date with the events that have been applied.
func (t *Table) Update() (news News) {
	before := t.phase()
	t.status = t.game.Status()
	t.noteSetter()
	for _, result := range t.status.Results {
		p := t.partOf(result.Seat)
		arrived := !p.Guessed
		if arrived {
			p.Guessed, p.Side, p.thoughtUntil = true, result.Side, t.latest
			news.Arrived = append(news.Arrived, p.Part)
		} else if result.Spent > p.Spent {
			p.spentAt, p.movesInTurn = t.latest.At, 0
			news.Spent = append(news.Spent, result.Seat)
		}
		p.Spent = result.Spent
		// A guesser who has taken the role over stays as they stood, while their side goes on.
		if !p.Set || !t.hasSet(result.Seat) || !t.sharedSides() {
			p.Points = result.Points
		}
		p.Set = t.hasSet(result.Seat)
		if !t.cut {
			p.Done = result.Done || result.Points > 0 || t.Over()
		}
	}
	news.Phase = t.phase() != before
	if news.Phase {
		t.beginStep()
	}
	return news
}

// A phase is what, when it changes, everybody at the table must see at once.
type phase struct {
	step stepID
	over bool
}

func (t *Table) phase() phase { return phase{t.idOf(t.commonStep()), t.status.Over} }

func (t *Table) beginStep() {
	t.timeStep()
	for _, p := range t.parts {
		p.movesInTurn = 0
	}
}

// AddTime lengthens the timers of the current steps.
func (t *Table) AddTime(more time.Duration) {
	for _, step := range t.status.Steps {
		t.added[t.idOf(step)] += more
	}
}
