package room

import (
	"runtime/debug"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// idleTime is how long a room that nobody uses stays in memory.
const idleTime = 10 * time.Minute

// A Timer is when the room will advance a step, or zero if it will not, and how
// long that wait is in all.
type Timer struct {
	Due  time.Time
	Span time.Duration
}

// An alarm wakes the room at the next moment at which it changes by itself.
type alarm struct {
	timer *time.Timer
	at    time.Time // or zero
}

func (a *alarm) clear() {
	a.at = time.Time{}
	a.timer.Stop()
}

// ringBy brings the alarm forward to a time, unless that is zero.
func (a *alarm) ringBy(at time.Time) {
	if sooner := table.Earlier(a.at, at); !sooner.Equal(a.at) {
		a.at = sooner
		a.timer.Reset(time.Until(sooner))
	}
}

func (r *Room) moment(now time.Time) table.Moment {
	return table.Moment{
		Now: now, Paused: r.stopwatch.paused(),
		Present:  func(s rules.Seat) bool { return r.present(s, now) },
		Strength: func(s rules.Seat) rules.Strength { return r.seat(s).strength },
		Attended: func() bool { return r.attended(now) },
	}
}

// running is false once the room may no longer go on by itself.
func (r *Room) running() bool { return !r.gone && !r.registry.frozen.Load() }

// runAll does what has fallen due anywhere in the room, and sets the alarm afresh.
func (r *Room) runAll() {
	if !r.running() {
		return
	}
	now := time.Now()
	if r.presence.lapsed(now) {
		r.registry.notify(Change{Room: r.id})
	}
	r.alarm.clear()
	r.alarm.ringBy(r.presence.nextLapse(now))
	if len(r.presence.sockets) == 0 {
		r.alarm.ringBy(r.used.Add(idleTime))
	}
	for _, t := range r.round.allTables() {
		r.run(t)
	}
}

// run does what has fallen due at one table, and has the alarm ring for its next.
func (r *Room) run(t *table.Table) {
	for r.running() {
		m := r.moment(time.Now())
		if t.SetClocks(m) {
			r.registry.notify(Change{Room: r.id, Urgent: true})
		}
		advance, overdue := t.Overdue(m.Now)
		if !overdue {
			r.runComputers(t, m)
			r.alarm.ringBy(t.NextChange(m))
			r.alarm.ringBy(r.nextStuck(t, m.Now))
			return
		}
		r.timeOut(t, advance)
	}
}

func (r *Room) timeOut(t *table.Table, advance rules.Move) {
	var d draft
	unanswered := t.Unanswered(advance.Side)
	err := d.direct(t, advance, r.rng)
	if err == nil {
		err = r.commit(rules.Computer, d)
	}
	if err == nil && unanswered && t.Over() {
		var reason draft
		reason.room(kindTimedOut, timedOut{Table: t.Number()})
		err = r.commit(rules.Computer, reason)
	}
	if err != nil {
		r.registry.logRarely("a step could not be advanced", "error", err)
	}
	nothingToGoOnWith := err == nil && len(d.records) == 0
	t.Tried(advance, nothingToGoOnWith, time.Now())
	if nothingToGoOnWith {
		r.registry.notify(Change{Room: r.id, Urgent: true})
	}
}

// wake runs when the alarm rings.
func (r *Room) wake() {
	r.inBackground(func() {
		if len(r.presence.sockets) == 0 && time.Since(r.used) >= idleTime {
			r.unload()
			return
		}
		r.registry.notify(Change{Room: r.id})
		r.runAll()
	})
}

// inBackground runs work that no request is waiting for, under the room's lock.
// A panic in it takes this room out of memory, and leaves the server running.
func (r *Room) inBackground(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if p := recover(); p != nil {
			r.registry.log.Error("panic in a room", "panic", p, "stack", string(debug.Stack()))
			r.unload()
		}
	}()
	if !r.gone {
		work()
	}
}
