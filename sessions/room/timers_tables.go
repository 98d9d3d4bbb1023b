package room

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// What a round of many tables does by itself.

// computersWait is how long a table of computer players leaves a finished game.
const computersWait = 2 * time.Second

// programsWait is the least that a program gets to ask for its next game.
const programsWait = 10 * time.Second

// A look is what a table's pages show that can change without an event.
type look struct {
	timer   table.Timer
	early   bool
	next    Next
	present []rules.Seat
}

func (l look) equal(other look) bool {
	return l.timer == other.timer && l.early == other.early && l.next == other.next && slices.Equal(l.present, other.present)
}

// runPlace does what has fallen due at one of many tables, besides its game's steps.
func (r *Room) runPlace(rd *round, p *place, m table.Moment) {
	latest := look{timer: p.Timer(0), early: p.Early(p.Setter(), m)}
	latest.present = slices.DeleteFunc(slices.Clone(m.People), func(n rules.Seat) bool { return !m.Present(n) })
	between := p.Over() && rd.hasNext(p) && !m.Paused
	switch {
	case !between:
		p.between = time.Time{}
	case p.between.IsZero():
		p.between = m.Now
	}
	if at := r.silentAt(rd, p); at.After(m.Now) {
		r.alarm.ringBy(at)
	}
	if between {
		latest.next = r.nextFor(rd, p, rules.Nobody, m.Now)
	}
	if !latest.equal(p.look) {
		p.look = latest
		r.registry.notify(Change{Room: r.id, Round: rd.Round, Table: p.Number(), UrgentAtTable: true})
	}
	switch {
	case between && len(m.People) == 0:
		r.startComputersGame(rd, p, m)
	case between && !latest.next.Allowed:
		r.alarm.ringBy(p.LastEvent().Add(nextWait))
	case !p.Over() && !m.Paused && p.AwaitsSetter() && slices.Equal(r.seated(p), []rules.Seat{p.Setter()}):
		r.enactOwn("a setter who was left alone could not play", func(d *draft) error {
			return d.direct(p.Table, rules.Move{Name: rules.HandOver, Setter: rules.Nobody, Seats: r.seated(p)}, r.rng)
		})
	}
}

// startComputersGame goes on to the next at a table that has no person to do that.
func (r *Room) startComputersGame(rd *round, p *place, m table.Moment) {
	seats := r.seated(p)
	if len(seats) == 0 || !m.Attended() {
		return
	}
	if due := p.LastEvent().Add(computersWait); m.Now.Before(due) {
		r.alarm.ringBy(due)
		return
	}
	r.enactOwn("a table of computer players could not go on", func(d *draft) error { return r.draftNextGame(d, rd, p.Number(), seats) })
}

// runRound ends a round of many tables whose time has come: homework on its date,
// and any other once every table that has a player has played its games.
func (r *Room) runRound(rd *round) {
	if !rd.live() || !rd.manyTables() || !r.running() {
		return
	}
	if rd.isHomework() && time.Now().Before(rd.due) {
		r.alarm.ringBy(rd.due)
		return
	}
	if rd.isHomework() || r.allPlayed(rd) {
		r.enactOwn("a round could not be ended", func(d *draft) error { return r.endRound(d, rd) })
	}
}

func (r *Room) allPlayed(rd *round) (some bool) {
	for _, p := range rd.places {
		switch {
		case !rd.hasGame(p):
		case rd.playedOut(p), r.silent(rd, p, time.Now()):
			some = true
		case len(r.seated(p)) > 0:
			return false
		}
	}
	return some
}

// silent reports whether a program has let its time to ask for the next game pass. It can
// still come back, but the round no longer waits for it.
func (r *Room) silent(rd *round, p *place, now time.Time) bool {
	at := r.silentAt(rd, p)
	return !at.IsZero() && !now.Before(at)
}

// silentAt is zero unless a program is between two of a set number of timed games.
func (s *state) silentAt(rd *round, p *place) time.Time {
	if rd.Format != OwnPace || rd.Games == 0 || !rd.timed() || p.between.IsZero() || s.seat(rules.Seat(p.Number())).kind() != Program {
		return time.Time{}
	}
	return p.between.Add(max(programsWait, time.Duration(rd.Settings.Seconds())*time.Second))
}
