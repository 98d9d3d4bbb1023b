package clock

import (
	"time"

	"guessroom/sessions/internal/table"
)

// A Stopwatch adds up pauses, and turns a time into played time, which stands still during a pause.
// All the times that one Stopwatch is given must come from one source: the log for thinking time,
// or Moment.Now for timers. The zero Stopwatch is running.
type Stopwatch struct {
	Stopped time.Time     // since when the room has been paused, or zero
	Resumed time.Time     // when the last pause ended
	Lost    time.Duration // the length of all the pauses that have ended
}

// Paused reports whether the stopwatch stands still.
func (w Stopwatch) Paused() bool { return !w.Stopped.IsZero() }

// Pause stops the stopwatch.
func (w *Stopwatch) Pause(at time.Time) { w.Stopped = at }

// Resume starts the stopwatch again, if it is paused.
func (w *Stopwatch) Resume(at time.Time) {
	if w.Paused() {
		*w = Stopwatch{Resumed: at, Lost: w.Lost + at.Sub(w.Stopped)}
	}
}

// Read returns a time of day together with its played time.
func (w Stopwatch) Read(at time.Time) table.When { return table.When{At: at, Played: w.played(at)} }

func (w Stopwatch) played(at time.Time) time.Time {
	if w.Paused() {
		at = w.Stopped
	}
	return at.Add(-w.Lost)
}

// realTime is the inverse of played, if no further pause comes.
func (w Stopwatch) realTime(played time.Time) time.Time { return played.Add(w.Lost) }

// Earlier returns the first of two times, of which zero means never.
func Earlier(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
