package room

import (
	"runtime/debug"
	"slices"
	"time"

	"guessroom/rules"
)

const (
	// patience is how long a setter waits for answers before they may go on.
	patience = 15 * time.Second
	// idleTime is how long a room that nobody uses stays in memory.
	idleTime = 10 * time.Minute
	// retryTime is the wait after the room's own move came to nothing.
	retryTime = time.Second
)

// A stepID tells one step from another that needs its own time.
type stepID struct {
	round, side, number int
	setter              rules.Seat // if the step waits for them
}

func (rd *round) id(step rules.Step) stepID {
	id := stepID{round: rd.number, side: step.Side, number: step.Number}
	if slices.Contains(step.Awaited, rd.status.Setter) {
		id.setter = rd.status.Setter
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
	retry    time.Time // no move of the room's own is tried before this
}

// clocks are those of the live round's steps.
type clocks struct {
	running []clock
	stopped time.Time // since when the room has been paused, or zero
	resumed time.Time
}

// A Timer is when the room will advance a step, or zero if it will not, and how
// long that wait is in all.
type Timer struct {
	Due  time.Time
	Span time.Duration
}

func (t Timer) sooner(other Timer) Timer {
	if earlier(t.Due, other.Due).Equal(t.Due) {
		return t
	}
	return other
}

// waiting reports whether somebody who is present has yet to answer.
func (r *Room) waiting(step rules.Step, now time.Time) bool {
	return slices.ContainsFunc(step.Awaited, func(s rules.Seat) bool { return r.present(s, now) })
}

// early reports whether a seat's move comes too soon: a setter's while guessers
// still have time to answer, or a guesser's ahead of the step's pace.
func (r *Room) early(s rules.Seat, now time.Time) bool {
	if len(r.clocks.running) == 0 {
		return false
	}
	c := &r.clocks.running[0]
	if s != r.round.status.Setter {
		return now.Before(r.seat(s).spent.Add(c.step.Pace))
	}
	return s != Host && now.Before(c.began.Add(patience)) && r.waiting(c.step, now)
}

func (r *Room) timerOf(c *clock) (t Timer) {
	if r.watch.paused() {
		return t
	}
	if span := time.Duration(r.round.settings.Seconds()) * time.Second; span > 0 && !c.step.Untimed {
		span += r.round.extra[c.id]
		t = Timer{Due: c.began.Add(span), Span: span}
	}
	if !c.answered.IsZero() {
		t = t.sooner(Timer{Due: c.answered.Add(c.step.Grace), Span: c.step.Grace})
	}
	return t
}

// timerFor returns the timer that matters to a side, or for 0 to everybody.
func (r *Room) timerFor(side int) (t Timer) {
	for i := range r.clocks.running {
		if c := &r.clocks.running[i]; c.step.Side == 0 || c.step.Side == side {
			t = t.sooner(r.timerOf(c))
		}
	}
	return t
}

// wind brings the clocks up to date with the round and with who is present.
func (r *Room) wind(now time.Time) {
	paused, old := r.watch.paused(), r.clocks.running
	r.clocks.hold(paused, now)
	r.clocks.running = nil
	if !r.live() {
		return
	}
	for _, step := range r.round.status.Steps {
		c := clock{id: r.round.id(step), began: earlier(r.clocks.stopped, now)}
		if i := slices.IndexFunc(old, func(o clock) bool { return o.id == c.id }); i >= 0 {
			c = old[i]
		}
		answered := c.answered
		switch c.step = step; {
		case paused:
		case !step.Auto || r.waiting(step, now):
			c.answered = time.Time{}
		case c.answered.IsZero():
			c.answered = now
		}
		if !c.answered.Equal(answered) && step.Grace > 0 {
			r.registry.notify(Change{Room: r.id, Urgent: true})
		}
		r.clocks.running = append(r.clocks.running, c)
	}
}

// hold stops the clocks during a pause, and afterwards moves them on by its length.
func (cs *clocks) hold(paused bool, now time.Time) {
	switch stopped := !cs.stopped.IsZero(); {
	case paused && !stopped:
		cs.stopped = now
	case stopped && !paused:
		pause := now.Sub(cs.stopped)
		cs.stopped, cs.resumed = time.Time{}, now
		for i := range cs.running {
			c := &cs.running[i]
			if c.began = c.began.Add(pause); !c.answered.IsZero() {
				c.answered = c.answered.Add(pause)
			}
		}
	}
}

// next returns when the room will try to advance the clock's step, or zero.
func (r *Room) next(c *clock) time.Time {
	due := r.timerOf(c).Due
	if due.IsZero() {
		return due
	}
	return later(due, c.retry)
}

// settle advances every step that is due, then sets the timer.
func (r *Room) settle() {
	if !r.gone && r.presence.lapsed(time.Now()) {
		r.registry.notify(Change{Room: r.id})
	}
	for !r.gone && !r.registry.frozen.Load() {
		now := time.Now()
		r.wind(now)
		i := slices.IndexFunc(r.clocks.running, func(c clock) bool { at := r.next(&c); return !at.IsZero() && !now.Before(at) })
		if i < 0 {
			r.prompt(now)
			r.arm(now)
			return
		}
		c, d := &r.clocks.running[i], draft{}
		err := d.play(r.round, rules.Move{Name: rules.Advance, Side: c.step.Side}, r.rng)
		if err == nil {
			err = r.commit(rules.Computer, d)
		}
		// If the step is still there after this, it must not be tried in a loop.
		c.retry = time.Now().Add(retryTime)
		if err != nil {
			r.registry.complain("a step could not be advanced", "error", err)
		} else if len(d.records) == 0 {
			c.began = now // the game had nothing to go on with, so the step gets its time again
			r.registry.notify(Change{Room: r.id, Urgent: true})
		}
	}
}

// arm sets the timer for the next moment at which the room changes by itself.
func (r *Room) arm(now time.Time) {
	next := earlier(r.presence.nextLapse(now), r.nextStuck(now))
	next = earlier(next, r.thinkers.next())
	for i := range r.clocks.running {
		next = earlier(next, r.next(&r.clocks.running[i]))
	}
	if r.live() && r.round.status.Setter != rules.Computer && r.early(r.round.status.Setter, now) {
		next = earlier(next, r.clocks.running[0].began.Add(patience))
	}
	if len(r.presence.sockets) == 0 {
		next = earlier(next, r.used.Add(idleTime))
	}
	if next.IsZero() {
		r.timer.Stop()
		return
	}
	r.timer.Reset(next.Sub(now))
}

// tick runs when the timer fires.
func (r *Room) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if p := recover(); p != nil {
			r.registry.log.Error("panic in a room's timer", "panic", p, "stack", string(debug.Stack()))
			r.unload()
		}
	}()
	switch {
	case r.gone:
	case len(r.presence.sockets) == 0 && time.Since(r.used) >= idleTime:
		r.unload()
	default:
		r.registry.notify(Change{Room: r.id})
		r.settle()
	}
}

// earlier returns the first of two times, of which zero means never.
func earlier(a, b time.Time) time.Time {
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
