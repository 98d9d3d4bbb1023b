package room

import (
	"maps"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// stuckTime is how long a player who is awaited may go without a move before
// the host is told.
const stuckTime = time.Minute

func (r *Room) desk(rd *round, now time.Time) *Desk {
	d := &Desk{
		Door: Door{PIN: r.entry.PIN, Key: r.entry.Key}, OnHomePage: r.switches.Listed, Chosen: maps.Clone(r.settings),
		Timed: rd.timed(), Expiry: r.registry.limits.Expiry(r.lastUse()),
		Asks: r.asksForDesk(), Boards: r.boardsToTalkOver(), LastOrder: r.lastOrder, HostPass: r.seat(Host).pass != "",
	}
	for _, n := range r.where(r.onDesk) {
		p := Pupil{Seat: n, Name: r.seat(n).name, Withheld: r.seat(n).withheld, State: r.stateOf(rd, n, now), Team: r.seat(n).team}
		p.Listed = r.seat(n).code != ""
		p.Solved = rd != nil && rd.tableOf(n).Part(n).Points > 0
		d.Pupils = append(d.Pupils, p)
	}
	d.Needs = r.needs(rd, d.Pupils, now)
	if r.homework.live() {
		d.Homework = r.resultsOf(r.homework).Efforts
	}
	d.LessonOver = r.round != nil && r.round.over && r.inLesson(r.round)
	return d
}

// onDesk leaves out somebody who left without playing, unless a lock keeps them
// from coming back by themselves.
func (s *state) onDesk(seat *seat) bool {
	return seat.scored() || seat.expected() || seat.standing == removed || seat.standing == departed && s.switches.Locked
}

func (r *Room) stateOf(rd *round, n rules.Seat, now time.Time) State {
	t := rd.liveTableOf(n)
	switch {
	case r.seat(n).standing == removed:
		return Removed
	case r.seat(n).expected():
		return Expected
	case r.seat(n).standing == departed:
		return Left
	case rd.live() && rd.absent[n]:
		return Away
	case t != nil && t.Answered(n), rd.live() && rd.tableOf(n).Over() && !rd.hasNext(rd.tableOf(n)):
		return Finished
	case !r.present(n, now):
		return Away
	case t == nil:
		return Here
	}
	if at := r.stuckAt(t.Table, n); !at.IsZero() && !now.Before(at) {
		return Stuck
	}
	return Here
}

// stuckAt returns when a seat that does nothing more counts as stuck, or zero.
func (s *state) stuckAt(t *table.Table, n rules.Seat) time.Time {
	since, awaited := t.AwaitedSince(n)
	if !awaited || s.stopwatch.paused() {
		return time.Time{}
	}
	if seated := s.seat(n).seated; seated.After(since) {
		since = seated
	}
	return since.Add(stuckTime)
}

// nextStuck returns when an open desk will next show somebody at a table as stuck, or for a minute more.
func (r *Room) nextStuck(t *table.Table, now time.Time) (next time.Time) {
	if r.presence.sockets[Host] == 0 {
		return next
	}
	for n := range t.Awaited() {
		at := r.stuckAt(t, n)
		if idle := now.Sub(at); idle >= 0 && idle < longestIdle-stuckTime {
			at = at.Add(idle.Truncate(time.Minute) + time.Minute)
		}
		if at.After(now) {
			next = table.Earlier(next, at)
		}
	}
	return next
}
