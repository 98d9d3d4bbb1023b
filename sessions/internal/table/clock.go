package table

import (
	"slices"
	"time"

	"guessroom/rules"
)

const (
	// setterWait is how long a setter waits for answers before they may go on.
	setterWait = 15 * time.Second
	// retryWait follows an Advance that came to nothing.
	retryWait = time.Second
)

// A Moment is what a table needs to know of the room around it, now.
type Moment struct {
	Now    time.Time
	Paused bool
	// Present is true of a computer player too.
	Present func(rules.Seat) bool
	// Strength is empty for all but computer players.
	Strength func(rules.Seat) rules.Strength
	// Attended reports whether the host or any person who plays is present.
	Attended func() bool
	// People are those who sit at an Unhosted table.
	People []rules.Seat
}

// A stepID tells one step from another that needs its own time.
type stepID struct {
	side, number int
	setter       rules.Seat // if the step waits for them
}

func (t *Table) idOf(step rules.Step) stepID {
	id := stepID{side: step.Side, number: step.Number}
	if slices.Contains(step.Awaited, t.status.Setter) {
		id.setter = t.status.Setter
	}
	return id
}

// A clock times one step. It is not stored: after a restart the step has all its
// time again, so downtime never costs a turn.
type clock struct {
	id       stepID
	step     rules.Step
	began    time.Time
	answered time.Time // since when nobody present has been awaited, or zero
	retry    time.Time // no Advance is tried before this
	held     bool      // the host's timer has not started
	patience patience
}

// clocks are those of the game's current steps.
type clocks struct {
	running []clock
	stopped time.Time // since when the room has been paused, or zero
	resumed time.Time
}

func (cs *clocks) paused() bool { return !cs.stopped.IsZero() }

// resume moves the clocks on by the length of the pause.
func (cs *clocks) resume(now time.Time) {
	pause := now.Sub(cs.stopped)
	cs.stopped, cs.resumed = time.Time{}, now
	for i := range cs.running {
		c := &cs.running[i]
		c.began = c.began.Add(pause)
		if !c.answered.IsZero() {
			c.answered = c.answered.Add(pause)
		}
	}
}

// SetClocks brings the clocks up to date with the game and with who is present.
// It reports whether that has started or stopped a timer that viewers see.
func (t *Table) SetClocks(m Moment) (changed bool) {
	switch {
	case m.Paused && !t.clocks.paused():
		t.clocks.stopped = m.Now
	case !m.Paused && t.clocks.paused():
		t.clocks.resume(m.Now)
	}
	old := t.clocks.running
	t.clocks.running = nil
	if t.Over() {
		return false
	}
	for _, step := range t.status.Steps {
		c := clock{id: t.idOf(step), began: Earlier(t.clocks.stopped, m.Now)}
		if i := slices.IndexFunc(old, func(o clock) bool { return o.id == c.id }); i >= 0 {
			c = old[i]
		}
		c.step = step
		if c.held {
			c.began = m.Now
		}
		c.held = t.setup.TimerWaits && !t.anyMoved()
		answered := t.answeredSince(&c, m)
		changed = changed || (!answered.Equal(c.answered) && step.Grace > 0)
		c.answered = answered
		c.patience = t.patienceNow(&c, m)
		t.clocks.running = append(t.clocks.running, c)
	}
	return changed
}

func (t *Table) answeredSince(c *clock, m Moment) time.Time {
	switch {
	case m.Paused:
		return c.answered
	case !c.step.Auto || c.waiting(m):
		return time.Time{}
	case c.step.Vacant && t.deserted(m):
		return time.Time{}
	}
	return Earlier(c.answered, m.Now)
}

// deserted reports whether no guesser is there to play on.
func (t *Table) deserted(m Moment) bool {
	present := func(r rules.Result) bool { return m.Present(r.Seat) }
	return !slices.ContainsFunc(t.status.Results, present) || !m.Attended()
}

func (t *Table) anyMoved() bool {
	return slices.ContainsFunc(t.status.Results, func(r rules.Result) bool { return t.Part(r.Seat).Moved })
}

// waiting reports whether somebody who is present has yet to answer.
func (c *clock) waiting(m Moment) bool { return slices.ContainsFunc(c.step.Awaited, m.Present) }

// Early reports whether a seat's move comes too soon: a setter's while guessers
// still have time to answer, or a guesser's ahead of the step's pace.
func (t *Table) Early(s rules.Seat, m Moment) bool {
	if len(t.clocks.running) == 0 {
		return false
	}
	c := &t.clocks.running[0]
	if s == t.status.Setter {
		return s != t.setup.Host && m.Now.Before(c.began.Add(setterWait)) && c.waiting(m)
	}
	p := t.parts[s]
	if p == nil {
		return false
	}
	since := m.Now.Sub(p.spentAt) // below 0 if the server's clock has been set back
	return since >= 0 && since < c.step.Pace
}

// Unanswered reports whether a side's step still waits for somebody, so that only
// the host's timer can make it Overdue.
func (t *Table) Unanswered(side int) bool {
	return slices.ContainsFunc(t.clocks.running, func(c clock) bool { return c.step.Side == side && c.answered.IsZero() })
}

// A Timer is when a step will be advanced, or zero if it will not, and how long
// that wait is in all.
type Timer struct {
	Due  time.Time
	Span time.Duration
}

func (t Timer) sooner(other Timer) Timer {
	if Earlier(t.Due, other.Due).Equal(t.Due) {
		return t
	}
	return other
}

func (t *Table) timerOf(c *clock) (timer Timer) {
	if t.clocks.paused() {
		return timer
	}
	if span := time.Duration(t.setup.Settings.Seconds()) * time.Second; span > 0 && !c.step.Untimed && !c.held {
		span += t.added[c.id]
		timer = Timer{Due: c.began.Add(span), Span: span}
	}
	if !c.answered.IsZero() {
		timer = timer.sooner(Timer{Due: c.answered.Add(c.step.Grace), Span: c.step.Grace})
	}
	if c.patience.showing {
		timer = timer.sooner(c.patience.timer())
	}
	return timer
}

// Timer returns the one that matters to a side, or for 0 to everybody.
func (t *Table) Timer(side int) (timer Timer) {
	for i := range t.clocks.running {
		if c := &t.clocks.running[i]; c.step.Side == 0 || c.step.Side == side {
			timer = timer.sooner(t.timerOf(c))
		}
	}
	return timer
}

// advanceAt returns when the clock's step is to be advanced, or zero.
func (t *Table) advanceAt(c *clock) time.Time {
	due := t.timerOf(c).Due
	if due.IsZero() {
		return due
	}
	return later(due, c.retry)
}

// Overdue returns the Advance of a step whose time is up, if there is one.
func (t *Table) Overdue(now time.Time) (rules.Move, bool) {
	for i := range t.clocks.running {
		c := &t.clocks.running[i]
		if at := t.advanceAt(c); !at.IsZero() && !now.Before(at) {
			return rules.Move{Name: rules.Advance, Side: c.step.Side}, true
		}
	}
	return rules.Move{}, false
}

// Tried follows each Overdue move, so that a step which outlasts it is not tried
// in a loop. With again, the step gets all its time again.
func (t *Table) Tried(advance rules.Move, again bool, now time.Time) {
	for i := range t.clocks.running {
		c := &t.clocks.running[i]
		if c.step.Side != advance.Side {
			continue
		}
		c.retry = now.Add(retryWait)
		if again {
			c.began = now
		}
	}
}

// NextChange returns when a clock will next change what the table shows, or zero.
func (t *Table) NextChange(m Moment) (next time.Time) {
	for i := range t.clocks.running {
		c := &t.clocks.running[i]
		next = Earlier(Earlier(next, t.advanceAt(c)), c.patience.showsAt())
	}
	if t.Setter() != rules.Nobody && t.Early(t.Setter(), m) {
		next = Earlier(next, t.clocks.running[0].began.Add(setterWait))
	}
	return next
}

// Earlier returns the first of two times, of which zero means never.
func Earlier(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
