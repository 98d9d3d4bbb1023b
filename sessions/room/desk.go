package room

import (
	"maps"
	"slices"
	"time"

	"guessroom/rules"
)

// stuckTime is how long a player who is awaited may go without a move before
// the host is told.
const stuckTime = time.Minute

// A Desk is what only the host may know.
type Desk struct {
	Door
	Listed bool
	Expiry time.Time         // when the room is deleted unless it changes, or zero
	Timed  bool              // time can be added
	Chosen map[string]Chosen // by game
	Pupils []Pupil           // by seat
}

// Chosen is how the host last started a game.
type Chosen struct {
	Setter   string
	Settings rules.Settings
}

// A Pupil is a seat as the host sees it.
type Pupil struct {
	Seat     rules.Seat
	Name     string
	Withheld string // the name that they typed, if it looked rude
	State    State
	Team     int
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
)

func (r *Room) desk(now time.Time) *Desk {
	d := &Desk{
		Door: Door{PIN: r.entry.PIN, Key: r.entry.Key}, Listed: r.switches.Listed, Chosen: maps.Clone(r.settings),
		Timed: r.live() && r.round.settings.Seconds() > 0, Expiry: r.registry.limits.Expiry(r.updated),
	}
	for _, n := range r.where(func(s *seat) bool { return s.scored() || s.standing == removed }) {
		d.Pupils = append(d.Pupils, Pupil{Seat: n, Name: r.seat(n).name, Withheld: r.seat(n).withheld, State: r.stateOf(n, now), Team: r.seat(n).team})
	}
	return d
}

func (r *Room) stateOf(n rules.Seat, now time.Time) State {
	c := r.awaiting(n)
	awaited := c != nil
	switch {
	case r.seat(n).standing == removed:
		return Removed
	case r.seat(n).standing == departed:
		return Left
	case r.live() && !awaited && r.round.answered(n):
		return Finished
	case !r.present(n, now):
		return Away
	case awaited && !r.watch.paused() && !now.Before(r.stuckAt(c, n)):
		return Stuck
	}
	return Here
}

// answered reports whether a seat that is not awaited is a guesser in a step
// that waits for guessers.
func (rd *round) answered(n rules.Seat) bool {
	s := &rd.status
	return n != s.Setter && !slices.Contains(s.Retired, n) && !slices.Contains(rd.commonStep().Awaited, s.Setter)
}

// awaiting returns the clock of the step that waits for a seat, or nil. A team's
// vote has the last word on its players.
func (r *Room) awaiting(n rules.Seat) *clock {
	for i := range slices.Backward(r.clocks.running) {
		c := &r.clocks.running[i]
		if slices.Contains(c.step.Awaited, n) {
			return c
		}
		if c.step.Side != 0 && c.step.Side == r.round.result(n).Side {
			break
		}
	}
	return nil
}

func (r *Room) stuckAt(c *clock, n rules.Seat) time.Time {
	return later(later(c.began, r.clocks.resumed), r.seat(n).active).Add(stuckTime)
}

// nextStuck returns when the host's desk will next show somebody as stuck.
func (r *Room) nextStuck(now time.Time) (next time.Time) {
	if r.live() && !r.watch.paused() && r.presence.sockets[Host] > 0 {
		for i := range r.clocks.running {
			c := &r.clocks.running[i]
			for _, n := range c.step.Awaited {
				if at := r.stuckAt(c, n); at.After(now) {
					next = earlier(next, at)
				}
			}
		}
	}
	return next
}
