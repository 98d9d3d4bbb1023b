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
	// retryTime is the wait after the room's own move could not be stored.
	retryTime = time.Second
)

// A clock times the current step. It is not stored: after a restart the step
// has all its time again, so downtime never costs a turn.
type clock struct {
	phase    phase
	began    time.Time
	answered time.Time // since when nobody present has been awaited, or zero
	stopped  time.Time // since when the room has been paused, or zero
	resumed  time.Time
	retry    time.Time // no move of the room's own is tried before this
}

// hold stops the clock during a pause, and afterwards moves it on by the pause's
// length. It returns paused.
func (c *clock) hold(paused bool, now time.Time) bool {
	switch stopped := !c.stopped.IsZero(); {
	case paused && !stopped:
		c.stopped = now
	case stopped && !paused:
		pause := now.Sub(c.stopped)
		c.began, c.stopped, c.resumed = c.began.Add(pause), time.Time{}, now
		if !c.answered.IsZero() {
			c.answered = c.answered.Add(pause)
		}
	}
	return paused
}

// waiting reports whether somebody who is present has yet to answer.
func (r *Room) waiting(now time.Time) bool {
	return slices.ContainsFunc(r.round.status.Step.Awaited, func(s rules.Seat) bool { return r.presence.has(s, now) })
}

// early reports whether a seat must still leave the guessers time to answer.
func (r *Room) early(s rules.Seat, now time.Time) bool {
	return s != Host && r.live() && now.Before(r.clock.began.Add(patience)) && r.waiting(now)
}

// due returns when the room will advance the step, or zero if it will not, and
// how long that wait is in all.
func (r *Room) due() (at time.Time, span time.Duration) {
	if !r.live() || r.watch.paused() {
		return at, 0
	}
	if span = time.Duration(r.round.settings.Seconds()) * time.Second; span > 0 {
		span += r.round.extra
		at = r.clock.began.Add(span)
	}
	if !r.clock.answered.IsZero() {
		grace := r.round.status.Step.Grace
		if auto := r.clock.answered.Add(grace); at.IsZero() || auto.Before(at) {
			return auto, grace
		}
	}
	return at, span
}

// wind brings the clock up to date with the round and with who is present.
func (r *Room) wind(now time.Time) {
	if phase := r.phase(); phase != r.clock.phase {
		r.clock = clock{phase: phase, began: now}
	}
	if r.clock.hold(r.watch.paused(), now) {
		return
	}
	switch {
	case !r.live() || !r.round.status.Step.Auto || r.waiting(now):
		r.clock.answered = time.Time{}
	case r.clock.answered.IsZero():
		r.clock.answered = now
	}
}

// settle advances every step that is due, then sets the timer.
func (r *Room) settle() {
	if !r.gone && r.presence.lapsed(time.Now()) {
		r.registry.notify(Change{Room: r.id})
	}
	for !r.gone {
		now := time.Now()
		r.wind(now)
		if at, _ := r.due(); at.IsZero() || now.Before(at) || now.Before(r.clock.retry) {
			r.arm(now)
			return
		}
		var d draft
		err := r.tell(&d, rules.Advance)
		if err == nil {
			err = r.commit(rules.Computer, d)
		}
		if err != nil {
			r.registry.log.Warn("a step could not be advanced", "error", err)
			r.clock.retry = time.Now().Add(retryTime)
		} else if r.phase() == r.clock.phase {
			// The game had nothing to go on with, so the step gets its time again.
			r.clock = clock{phase: r.clock.phase, began: now, retry: now.Add(retryTime)}
			r.registry.notify(Change{Room: r.id, Urgent: true})
		}
	}
}

// arm sets the timer for the next moment at which the room changes by itself.
func (r *Room) arm(now time.Time) {
	if r.gone {
		return
	}
	next := earlier(r.presence.nextLapse(now), r.nextStuck(now))
	if at, _ := r.due(); !at.IsZero() {
		next = earlier(next, later(at, r.clock.retry))
	}
	if r.live() && r.round.status.Setter != rules.Computer && r.early(r.round.status.Setter, now) {
		next = earlier(next, r.clock.began.Add(patience))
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
