package room

import (
	"time"

	"guessroom/sessions/internal/table"
)

// A stopwatch turns the log's times into ones that stand still during a pause.
type stopwatch struct {
	stopped time.Time // zero while it runs
	lost    time.Duration
}

func (w *stopwatch) paused() bool { return !w.stopped.IsZero() }

func (w *stopwatch) read(at time.Time) table.When {
	played := at
	if w.paused() {
		played = w.stopped
	}
	return table.When{At: at, Played: played.Add(-w.lost)}
}

func (w *stopwatch) start(at time.Time) {
	if w.paused() {
		w.stopped, w.lost = time.Time{}, w.lost+at.Sub(w.stopped)
	}
}
