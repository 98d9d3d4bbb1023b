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

// A Desk is what only the host may know.
type Desk struct {
	Door
	Listed   bool
	Expiry   time.Time             // when the room is deleted unless it changes, or zero
	Timed    bool                  // time can be added
	Chosen   map[string]Chosen     // by game
	Pupils   []Pupil               // by seat
	Homework map[rules.Seat]Effort // of those who have started the open one
	Asks     []Ask
	Needs    []Need
	Opened   *You // the pupil in Focus, as they see their game; or nil
	// LessonOver is set if a round has been played in class, and none is now.
	LessonOver bool
	Boards     []rules.Seat // that a ReviewStep can be about, while the review shows
	// LastOrder changes with each order that changes the room. With it a form can be
	// told from the same one drawn afterwards.
	LastOrder int
	HostPass  bool // a pass for the host's role is waiting to be used
}

// Chosen is how the host last started a game.
type Chosen struct {
	Setter   string
	Settings rules.Settings
	Format   Format
}

// A Pupil is a seat as the host sees it.
type Pupil struct {
	Seat     rules.Seat
	Name     string
	Withheld string // the name that they typed, if it looked rude
	State    State
	Team     int
	Solved   bool // their game has earned them points
	Listed   bool // they are on the class list
}

// A State is how a pupil is getting on.
type State string

// The states.
const (
	Here     State = "here"
	Away     State = "away"
	Finished State = "finished" // has nothing more to do in this step
	Stuck    State = "stuck"
	Left     State = "left"
	Removed  State = "removed"
	Expected State = "expected" // is on the class list, and no device has their seat
)

func (r *Room) desk(rd *round, now time.Time) *Desk {
	d := &Desk{
		Door: Door{PIN: r.entry.PIN, Key: r.entry.Key}, Listed: r.switches.Listed, Chosen: maps.Clone(r.settings),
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
