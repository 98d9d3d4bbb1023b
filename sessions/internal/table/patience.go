package table

import (
	"math/rand/v2"
	"slices"
	"time"

	"guessroom/rules"
)

// An Unhosted table goes on by itself when somebody at it is being kept waiting and
// nothing happens: after a long while for a player who may be thinking, and after
// a short one for anybody who has gone or has already let the time run out.
const (
	guesserPatience = 2 * time.Minute
	setterPatience  = time.Minute
	shortPatience   = 15 * time.Second
	// patienceWarning is the last part of the wait, in which its timer shows.
	patienceWarning = 30 * time.Second
)

// patience is how long a step has left without an event. The zero value is for ever.
type patience struct {
	span    time.Duration
	since   time.Time
	events  int // the table's at that time
	showing bool
}

func (p patience) timer() Timer {
	return Timer{Due: p.since.Add(p.span), Span: min(p.span, patienceWarning)}
}

// showsAt is zero if there is nothing more to show.
func (p patience) showsAt() time.Time {
	if p.span == 0 || p.showing {
		return time.Time{}
	}
	return p.timer().Due.Add(-patienceWarning)
}

func (t *Table) patienceNow(c *clock, m Moment) patience {
	p := c.patience
	if span := t.patienceSpan(c, m); span != p.span || t.events != p.events {
		p = patience{span: span, since: m.Now, events: t.events}
	}
	p.showing = p.span > 0 && p.timer().Due.Sub(m.Now) <= patienceWarning
	return p
}

func (t *Table) patienceSpan(c *clock, m Moment) time.Duration {
	keptWaiting := func(s rules.Seat) bool { return m.Present(s) && !slices.Contains(c.step.Awaited, s) }
	thinking := func(s rules.Seat) bool { return m.Present(s) && !t.silent[s] }
	timer := time.Duration(t.setup.Settings.Seconds())*time.Second + t.added[c.id]
	switch {
	case !t.setup.Unhosted || m.Paused || !c.answered.IsZero() || !slices.ContainsFunc(m.People, keptWaiting):
		return 0
	case !slices.ContainsFunc(c.step.Awaited, thinking):
		return shortPatience
	case slices.Contains(c.step.Awaited, t.Setter()):
		return max(setterPatience, timer)
	}
	return max(guesserPatience, timer)
}

// TimeOut returns the facts that follow from an Overdue move. If it is the table's
// patience that has run out, the computer takes over from a setter who has gone,
// and a game that cannot go on is ended.
func (t *Table) TimeOut(advance rules.Move, m Moment, rng *rand.Rand) ([]rules.Event, error) {
	c := &t.clocks.running[0]
	if !c.patience.showing || m.Now.Before(c.patience.timer().Due) {
		return t.Direct(advance, rng)
	}
	for _, s := range c.step.Awaited {
		t.silent[s] = true
	}
	setter := t.Setter()
	needsSetter := len(c.step.Awaited) == 0 || slices.Contains(c.step.Awaited, setter)
	if setter != rules.Nobody && needsSetter && !m.Present(setter) {
		return t.Direct(rules.Move{Name: rules.HandOver, Setter: rules.Nobody}, rng)
	}
	events, err := t.Direct(advance, rng)
	if err == nil && len(events) == 0 {
		return t.Direct(rules.Move{Name: rules.End}, rng)
	}
	return events, err
}
