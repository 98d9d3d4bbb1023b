package table

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// When is the time of an event.
type When struct {
	At time.Time
	// Played is At as read from a stopwatch that stands still while the room is paused.
	Played time.Time
}

// News is what an Update has found.
type News struct {
	Arrived []Part       // the guessers who are new
	Spent   []rules.Seat // the guessers whose sides have used up a turn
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
	t.latest, t.board = at, nil
	t.events = append(t.events, e)
	if t.Step() == 0 {
		t.author = mover
	}
	if mover == rules.Nobody {
		return nil
	}
	p := t.partOf(mover)
	if t.IsGuess(mover) {
		t.addThought(p, at)
		p.Moved = true
	}
	p.ThoughtUntil, p.MovedAt = at, at.At
	p.Moves++
	p.MovesInTurn++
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
			p.Guessed, p.Side, p.ThoughtUntil = true, result.Side, t.latest
			news.Arrived = append(news.Arrived, p.Part)
		} else if result.Spent > p.Spent {
			p.SpentAt, p.MovesInTurn = t.latest.At, 0
			news.Spent = append(news.Spent, result.Seat)
		}
		p.Spent = result.Spent
		// A guesser who has taken the role over stays as they stood, while their side goes on.
		if !p.Set || !t.hasSet(result.Seat) || !t.SharedSides() {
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
	step StepID
	over bool
}

func (t *Table) phase() phase { return phase{t.IDOf(t.commonStep()), t.status.Over} }

func (t *Table) beginStep() {
	t.timeStep()
	for _, p := range t.parts {
		p.MovesInTurn = 0
	}
}

// An addition is time that the host has added to a step.
type addition struct {
	Step StepID
	Time time.Duration
}

// AddTime lengthens the timers of the current steps.
func (t *Table) AddTime(more time.Duration) {
	for _, step := range t.status.Steps {
		i := slices.IndexFunc(t.added, func(a addition) bool { return a.Step == t.IDOf(step) })
		if i < 0 {
			i, t.added = len(t.added), append(t.added, addition{Step: t.IDOf(step)})
		}
		t.added[i].Time += more
	}
}

// AddNudge notes that the host has nudged a guesser.
func (t *Table) AddNudge(n view.Nudge) { t.nudges = append(t.nudges, n) }

// A departure is how a device has given up a seat that knew more than a newcomer.
type departure struct {
	Seat     rules.Seat // Nobody once the device has had two such seats
	AsSetter bool
}

// Bar keeps a device that is giving up a seat from playing in any other in this game.
func (t *Table) Bar(device sessions.ID, s rules.Seat) {
	if t.Barred(device, s) {
		s = rules.Nobody
	}
	t.barred[device] = departure{Seat: s, AsSetter: s == t.Setter()}
}

// CutShort notes that the game is about to be ended with its round. Whoever is not Done by now never is.
func (t *Table) CutShort() { t.cut = true }

// MarkTimedOut notes that the host's timer is what ended the game.
func (t *Table) MarkTimedOut() { t.timedOut = true }
