// Package clock does a room's timing: its pauses, each step's timer, how long a table waits
// for somebody who does nothing, and when computer players move. It is handed the time, and
// sets no timer of its own.
package clock

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

const (
	// setterWait is how long a setter waits for answers before they may go on.
	setterWait = 15 * time.Second
	// retryWait is how long PutOff holds back a time-out.
	retryWait = time.Second
)

// A Moment is what a clock needs to know of the room around its table, now.
type Moment struct {
	Now    time.Time
	Paused bool
	// TimerWaits keeps the host's timer from starting before a guesser's first move.
	TimerWaits bool
	// Untimed keeps a table from going on by itself when somebody is kept waiting.
	Untimed bool
	// RoomWaits is set if the rest of the room waits for the game, even when nobody at the table does.
	RoomWaits bool
	// People are those who sit at a table that is not Hosted, without the computer players.
	People []rules.Seat
	// WaitsFor reports whether a seat is worth waiting for, as a computer player always is.
	WaitsFor func(rules.Seat) bool
	// Stirred returns when a seat's page was last touched, or zero.
	Stirred    func(rules.Seat) time.Time
	IsComputer func(rules.Seat) bool
	// Attended reports whether the host or any person who plays is present.
	Attended func() bool
}

// A Clock times one game. It is not stored: after a restart each step has all its time again,
// so downtime never costs a turn. Until it is first Set, no timer runs.
type Clock struct {
	table *table.Table
	// stopwatch has the pauses that Set has seen, timed by Moment.Now. The log's stopwatch will not
	// do: it has only the time of day, which jumps when the server sleeps or has its clock set.
	stopwatch Stopwatch
	steps     []step
	// outwaited has the seats that have used up the table's patience, with the sign of life that each had last given.
	outwaited map[rules.Seat]signOfLife
	computers map[rules.Seat]time.Time // when each computer player that is awaited is to move
	overSince time.Time                // see OverSince
}

// A step is the timing of one of the game's current steps.
type step struct {
	rules.Step
	id table.StepID
	// These two are in played time, so that a pause stops them.
	began    time.Time
	answered time.Time // since when nobody present has been awaited, or zero

	retry    time.Time // no time-out is tried before this
	held     bool      // the host's timer has not started
	patience patience
}

// New returns the clock of a table's game.
func New(t *table.Table) Clock { return Clock{table: t} }

// Set brings the clock up to date with the game, with any pause and with who is present. It
// must be called as each pause begins and ends. It reports whether it has started or stopped a
// timer that viewers see.
func (c *Clock) Set(m Moment) (changed bool) {
	if !m.Paused {
		c.stopwatch.Resume(m.Now)
	} else if !c.stopwatch.Paused() {
		c.stopwatch.Pause(m.Now)
	}
	switch {
	case !c.table.Over() || m.Paused:
		c.overSince = time.Time{}
	case c.overSince.IsZero():
		c.overSince = m.Now
	}
	old, now := c.steps, c.stopwatch.played(m.Now)
	c.steps = nil
	for _, current := range c.table.Steps() {
		s := step{id: c.table.IDOf(current), began: now}
		if i := slices.IndexFunc(old, func(o step) bool { return o.id == s.id }); i >= 0 {
			s = old[i]
		}
		s.Step = current
		if s.held {
			s.began = now
		}
		s.held = m.TimerWaits && !c.table.AnyGuesser(func(seat rules.Seat) bool { return c.table.Part(seat).Moved })
		answered := c.answeredSince(&s, m)
		changed = changed || (!answered.Equal(s.answered) && s.Grace > 0)
		s.answered = answered
		s.patience = c.patienceNow(&s, m)
		c.steps = append(c.steps, s)
	}
	return changed
}

func (c *Clock) answeredSince(s *step, m Moment) time.Time {
	switch {
	case m.Paused:
		return s.answered
	case !s.Auto || s.waiting(m):
		return time.Time{}
	case s.Vacant && (!c.table.AnyGuesser(m.WaitsFor) || !m.Attended()): // nobody is there to play on
		return time.Time{}
	}
	return Earlier(s.answered, c.stopwatch.played(m.Now))
}

// waiting reports whether somebody who is present has yet to answer.
func (s *step) waiting(m Moment) bool { return slices.ContainsFunc(s.Awaited, m.WaitsFor) }

// OverSince returns since when the game has been over, without a pause or
// a restart, or else zero.
func (c *Clock) OverSince() time.Time { return c.overSince }

// Early reports whether a seat's move comes too soon: a setter's while guessers still have
// time to answer, or a guesser's ahead of the step's pace. The host need never wait as a setter.
func (c *Clock) Early(seat rules.Seat, m Moment) bool {
	if len(c.steps) == 0 || c.table.Over() {
		return false
	}
	first := &c.steps[0]
	if seat == c.table.Setter() {
		return seat != view.Host && m.Now.Before(c.setterMayGoOn()) && first.waiting(m)
	}
	since := m.Now.Sub(c.table.Activity(seat).SpentAt) // below 0 if the server's time has been set back
	return since >= 0 && since < first.Pace
}

func (c *Clock) setterMayGoOn() time.Time {
	return c.stopwatch.realTime(c.steps[0].began).Add(setterWait)
}

// AwaitedSince returns since when the table has heard nothing from a seat that it waits for:
// since the step began, a pause ended or the seat last moved.
func (c *Clock) AwaitedSince(seat rules.Seat) (since time.Time, awaited bool) {
	current, awaited := c.table.StepFor(seat)
	i := slices.IndexFunc(c.steps, func(s step) bool { return s.Side == current.Side })
	if !awaited || i < 0 {
		return since, false
	}
	times := []time.Time{c.stopwatch.realTime(c.steps[i].began), c.stopwatch.Resumed, c.table.Activity(seat).MovedAt}
	return slices.MaxFunc(times, time.Time.Compare), true
}

// Timer returns the timer that matters to a side, or for 0 to everybody.
func (c *Clock) Timer(side int) (timer view.Timer) {
	for i := range c.steps {
		if s := &c.steps[i]; s.Side == 0 || s.Side == side {
			timer = sooner(timer, c.timerOf(s))
		}
	}
	return timer
}

func (c *Clock) timerOf(s *step) (timer view.Timer) {
	if c.stopwatch.Paused() || c.table.Over() {
		return timer
	}
	if c.table.Setup().Settings.Seconds() > 0 && !s.Untimed && !s.held {
		span := c.table.Allowed(s.id)
		timer = view.Timer{Due: c.stopwatch.realTime(s.began).Add(span), Span: span}
	}
	if !s.answered.IsZero() {
		timer = sooner(timer, view.Timer{Due: c.stopwatch.realTime(s.answered).Add(s.Grace), Span: s.Grace})
	}
	if s.patience.showing {
		timer = sooner(timer, s.patience.timer())
	}
	return timer
}

func sooner(a, b view.Timer) view.Timer {
	if Earlier(a.Due, b.Due).Equal(a.Due) {
		return a
	}
	return b
}

// timeOutAt returns when a step is to be timed out, or zero.
func (c *Clock) timeOutAt(s *step) time.Time {
	due := c.timerOf(s).Due
	if !due.IsZero() && s.retry.After(due) {
		return s.retry
	}
	return due
}

// A TimeOut is what to do about a step whose time is up.
type TimeOut struct {
	Side int
	// Moves are the room's own, to be tried in turn until one changes the game.
	Moves []rules.Move
	// Unanswered is set if the step still waited for somebody.
	Unanswered bool
}

// TakeTimeOut returns the time-out of a step whose time is up, if there is one. The caller tries
// it, and then calls PutOff.
func (c *Clock) TakeTimeOut(m Moment) (TimeOut, bool) {
	for i := range c.steps {
		s := &c.steps[i]
		if at := c.timeOutAt(s); at.IsZero() || m.Now.Before(at) {
			continue
		}
		advance := rules.Move{Name: rules.Advance, Side: s.Side}
		return TimeOut{Side: s.Side, Moves: c.movesToGoOn(advance, m), Unanswered: s.answered.IsZero()}, true
	}
	return TimeOut{}, false
}

// PutOff holds back a side's next time-out for a while, so that a step which outlasts its time-out
// is not tried in a loop. The time is that of the end of the attempt, which may have been slow.
func (c *Clock) PutOff(side int, now time.Time) {
	for i := range c.steps {
		if c.steps[i].Side == side {
			c.steps[i].retry = now.Add(retryWait)
		}
	}
}

// Rewind gives a side's step all its time again.
func (c *Clock) Rewind(side int, now time.Time) {
	for i := range c.steps {
		if c.steps[i].Side == side {
			c.steps[i].began = c.stopwatch.played(now)
		}
	}
}

// NextChange returns when the clock will next change what the table shows, or zero.
func (c *Clock) NextChange(m Moment) (next time.Time) {
	for i := range c.steps {
		s := &c.steps[i]
		next = Earlier(Earlier(next, c.timeOutAt(s)), s.patience.showsAt())
	}
	if setter := c.table.Setter(); setter != rules.Nobody && c.Early(setter, m) {
		next = Earlier(next, c.setterMayGoOn())
	}
	return next
}
