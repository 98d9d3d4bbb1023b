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
	began time.Time // the current step
	seats map[rules.Seat]effort
}

type effort struct {
	thought time.Duration
	until   time.Time // thought covers everything before this
	moves   int
}

func (t *times) step(now time.Time) { t.began = now }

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
	e.until, e.moves = now, e.moves+1
	t.seats[s] = e
}
