package table

import (
	"iter"
	"slices"
	"time"

	"guessroom/rules"
)

// Awaited yields the seats that the current steps name as yet to answer.
func (t *Table) Awaited() iter.Seq[rules.Seat] {
	return func(yield func(rules.Seat) bool) {
		for _, c := range t.clocks.running {
			for _, s := range c.step.Awaited {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// clockFor returns the clock of the step that waits for a seat, or nil. A team's
// vote has the last word on its players.
func (t *Table) clockFor(s rules.Seat) *clock {
	for i := range slices.Backward(t.clocks.running) {
		c := &t.clocks.running[i]
		if slices.Contains(c.step.Awaited, s) {
			return c
		}
		if c.step.Side != 0 && c.step.Side == t.Part(s).Side {
			break
		}
	}
	return nil
}

// AwaitedSince returns how long the table has heard nothing from a seat that it
// waits for: since the step began, a pause ended or the seat last moved.
func (t *Table) AwaitedSince(s rules.Seat) (since time.Time, awaited bool) {
	c := t.clockFor(s)
	if c == nil {
		return since, false
	}
	since = later(c.began, t.clocks.resumed)
	if p := t.parts[s]; p != nil {
		since = later(since, p.movedAt)
	}
	return since, true
}

// Answered reports whether a seat has nothing more to do in a step that waits
// for guessers.
func (t *Table) Answered(s rules.Seat) bool {
	return !t.Over() && !t.AwaitsSetter() && !t.hasSet(s) && t.clockFor(s) == nil
}

// AwaitsSetter reports whether nobody else can move until the setter has.
func (t *Table) AwaitsSetter() bool { return slices.Contains(t.commonStep().Awaited, t.status.Setter) }
