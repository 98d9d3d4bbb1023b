package room

import (
	"runtime/debug"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// idleTime is how long a room that nobody uses stays in memory.
const idleTime = 10 * time.Minute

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

func (r *Room) moment(rd *round, p *place, now time.Time) table.Moment {
	return table.Moment{
		Now: now, Paused: r.paused(rd), People: r.peopleAmong(r.seated(p)),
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
	r.dropUnheard(now)
	r.alarm.clear()
	if len(r.unheard.seats) > 0 {
		r.alarm.ringBy(r.unheard.until)
	}
	r.alarm.ringBy(r.presence.nextLapse(now))
	if len(r.presence.sockets) == 0 {
		r.alarm.ringBy(r.used.Add(idleTime))
	}
	if rd := r.homework; rd.live() { // first, since none of its games may go on past its date
		r.runRound(rd)
	}
	for _, rd := range r.openRounds() {
		for _, p := range rd.allTables() {
			r.run(rd, p)
		}
		r.runRound(rd)
	}
}

// run does what has fallen due at one table, and has the alarm ring for its next.
func (r *Room) run(rd *round, p *place) {
	for r.running() {
		m := r.moment(rd, p, time.Now())
		if p.SetClocks(m) && !rd.manyTables() {
			r.registry.notify(Change{Room: r.id, Urgent: true})
		}
		if advance, overdue := p.Overdue(m.Now); overdue {
			r.timeOut(rd, p, advance, m)
			continue
		}
		r.runComputers(p.Table, m)
		r.alarm.ringBy(p.NextChange(m))
		r.alarm.ringBy(r.nextStuck(p.Table, m.Now))
		if rd.manyTables() {
			r.runPlace(rd, p, m)
		}
		return
	}
}

func (r *Room) timeOut(rd *round, p *place, advance rules.Move, m table.Moment) {
	var d draft
	unanswered := p.Unanswered(advance.Side)
	events, err := p.TimeOut(advance, m, r.rng)
	d.game(p.Table, rules.Nobody, events)
	if err == nil {
		err = r.commit(rules.Nobody, d)
	}
	if err == nil && unanswered && p.Over() {
		reason, at := draft{urgent: !rd.manyTables()}, atTable{rd.Round, p.Number()}
		reason.table(at, kindTimedOut, at)
		err = r.commit(rules.Nobody, reason)
	}
	if err != nil {
		r.registry.logRarely("a step could not be advanced", "error", err)
	}
	nothingToGoOnWith := err == nil && len(d.records) == 0
	p.Tried(advance, nothingToGoOnWith, time.Now())
	if nothingToGoOnWith && !rd.manyTables() {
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
