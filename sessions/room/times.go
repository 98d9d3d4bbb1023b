package room

import (
	"time"

	"guessroom/rules"
)

// A stopwatch turns the log's times into ones that stand still during a pause.
type stopwatch struct {
	stopped time.Time // zero while it runs
	lost    time.Duration
}

func (w *stopwatch) paused() bool { return !w.stopped.IsZero() }

func (w *stopwatch) read(at time.Time) time.Time {
	if w.paused() {
		at = w.stopped
	}
	return at.Add(-w.lost)
}

func (w *stopwatch) start(at time.Time) {
	if w.paused() {
		w.stopped, w.lost = time.Time{}, w.lost+at.Sub(w.stopped)
	}
}

// times is how long each seat has thought in a round: in every step, from its
// start or the seat's arrival to the seat's last move.
type times struct {
	began  time.Time     // the current step
	lasted time.Duration // the step before it
	seats  map[rules.Seat]effort
	moves  map[rules.Seat]int // in the seat's current turn
}

type effort struct {
	thought time.Duration
	until   time.Time // thought covers everything before this
}

func (t *times) step(now time.Time) {
	t.began, t.lasted = now, now.Sub(t.began)
	clear(t.moves)
}

// renew notes that a seat has a new turn within the step.
func (t *times) renew(s rules.Seat) { delete(t.moves, s) }

func (t *times) arrive(s rules.Seat, now time.Time) {
	e := t.seats[s]
	e.until = now
	t.seats[s] = e
}

func (t *times) move(s rules.Seat, now time.Time, guessing bool) {
	e := t.seats[s]
	if guessing {
		e.thought += max(0, now.Sub(later(t.began, e.until)))
	}
	e.until = now
	t.moves[s]++
	t.seats[s] = e
}
