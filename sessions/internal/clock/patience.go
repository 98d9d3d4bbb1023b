package clock

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// A table that is not Hosted goes on by itself when somebody at it is being kept waiting and
// nothing happens. Touching the page starts the wait again, and a phone that has locked itself
// gets all of it. The table waits only briefly for somebody who has already let the time run out.
const (
	guesserPatience = 2 * time.Minute
	setterPatience  = time.Minute
	shortPatience   = 15 * time.Second
	// patienceWarning is the last part of the wait, in which its timer shows.
	patienceWarning = 30 * time.Second
)

// patience is how long a step may go without an event. The zero value is for ever.
type patience struct {
	span    time.Duration
	since   time.Time
	events  int // how many events the game had had at that time
	showing bool
}

func (p patience) timer() view.Timer {
	return view.Timer{Due: p.since.Add(p.span), Span: min(p.span, patienceWarning)}
}

// showsAt returns when the timer starts to show, or zero if it never will or already does.
func (p patience) showsAt() time.Time {
	if p.span == 0 || p.showing {
		return time.Time{}
	}
	return p.timer().Due.Add(-patienceWarning)
}

// A signOfLife changes whenever a seat moves or stirs.
type signOfLife struct {
	moves   int
	stirred time.Time
}

func (c *Clock) lastSignOf(seat rules.Seat, m Moment) signOfLife {
	return signOfLife{c.table.Activity(seat).Moves, m.Stirred(seat)}
}

func (c *Clock) patienceNow(s *step, m Moment) patience {
	p := s.patience
	if span := c.patienceSpan(s, m); span != p.span || c.table.Events() != p.events {
		p = patience{span: span, since: m.Now, events: c.table.Events()}
	}
	for _, seat := range s.Awaited {
		if stirred := m.Stirred(seat); p.span > 0 && stirred.After(p.since) {
			p.since = stirred
		}
	}
	p.showing = p.span > 0 && p.timer().Due.Sub(m.Now) <= patienceWarning
	return p
}

func (c *Clock) patienceSpan(s *step, m Moment) time.Duration {
	keptWaiting := func(seat rules.Seat) bool { return m.WaitsFor(seat) && !slices.Contains(s.Awaited, seat) }
	thinking := func(seat rules.Seat) bool {
		last, outwaited := c.outwaited[seat]
		return !outwaited || last != c.lastSignOf(seat, m)
	}
	switch {
	case m.Paused || m.Untimed || c.table.Settled() || !s.answered.IsZero():
		return 0
	case !slices.ContainsFunc(m.People, keptWaiting) && (!m.RoomWaits || !m.Attended()):
		return 0
	case !slices.ContainsFunc(s.Awaited, thinking):
		return shortPatience
	case slices.Contains(s.Awaited, c.table.Setter()):
		return max(setterPatience, c.table.Allowed(s.id))
	}
	return max(guesserPatience, c.table.Allowed(s.id))
}

// movesToGoOn returns the Moves of a TimeOut. If it is the table's patience that has run out, the
// computer takes over from a setter who has gone, and a game that cannot go on is ended.
func (c *Clock) movesToGoOn(advance rules.Move, m Moment) []rules.Move {
	first := &c.steps[0]
	if !first.patience.showing || m.Now.Before(first.patience.timer().Due) {
		return []rules.Move{advance}
	}
	if c.outwaited == nil {
		c.outwaited = map[rules.Seat]signOfLife{}
	}
	for _, seat := range first.Awaited {
		c.outwaited[seat] = c.lastSignOf(seat, m)
	}
	setter := c.table.Setter()
	needsSetter := len(first.Awaited) == 0 || slices.Contains(first.Awaited, setter)
	if setter != rules.Nobody && needsSetter && !m.WaitsFor(setter) {
		return []rules.Move{{Name: rules.HandOver, Setter: rules.Nobody}}
	}
	return []rules.Move{advance, {Name: rules.End}}
}
