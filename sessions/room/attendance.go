package room

import (
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// Presence is not stored, so whatever a score owes to it is stored here, as facts.
// A player who is absent when a round starts has no part in it until they come,
// and then joins as any latecomer does.

// longestThought is the most that one move counts as. A page that has been open
// for longer without one has been left on a desk.
const longestThought = 10 * time.Minute

// thought says that a seat was there for only so much of the time before its next move.
type thought struct {
	Seat         rules.Seat `json:"seat"`
	Milliseconds int64      `json:"ms"`
}

// attendance splits seats into those that are known to be there and the rest. A
// computer player is there, and so is a seat that is being taken.
func (r *Room) attendance(seats []rules.Seat) (here, away []rules.Seat) {
	now := time.Now()
	for _, n := range seats {
		if !r.has(n) || r.presence.seen(n, now) || r.seat(n).strength != "" {
			here = append(here, n)
		} else {
			away = append(away, n)
		}
	}
	return here, away
}

// roll adds a fact about some seats' attendance, if there are any.
func (d *draft) roll(kind string, seats []rules.Seat) {
	if len(seats) > 0 {
		d.room(kind, someSeats{seats})
	}
}

// absent reports whether a seat has been away for all of the latest round so far.
func (s *state) absent(n rules.Seat) bool { return s.round != nil && s.round.absent[n] }

// takeRoll notes the attendance of seats that start to play in a live round, and
// returns those that take part in it.
func (r *Room) takeRoll(d *draft, seats []rules.Seat) []rules.Seat {
	if !r.live() {
		return seats
	}
	here, away := r.attendance(seats)
	d.roll(kindCame, slices.DeleteFunc(slices.Clone(here), func(n rules.Seat) bool { return !r.absent(n) }))
	var absent []rules.Seat
	for _, n := range away {
		if part := r.round.tableOf(n).Part(n); (part.Guessed || part.EverSet) && !r.absent(n) {
			here = append(here, n)
		} else {
			absent = append(absent, n)
		}
	}
	d.roll(kindAbsent, absent)
	return here
}

// welcomeBack gives an absent player who has come a part in the live round.
func (r *Room) welcomeBack(n rules.Seat) {
	if !r.live() || !r.absent(n) || r.seat(n).standing != inPlay {
		return
	}
	// A failure has been logged, and their next request tries again.
	_ = r.enact(n, func(d *draft) error {
		d.urgent = true
		return r.bringIntoPlay(d, n)
	})
}

func (s *state) applyAttendance(e someSeats, absent bool) error {
	if !s.live() {
		return fmt.Errorf("no round for seats %v to attend", e.Seats)
	}
	for _, n := range e.Seats {
		s.round.absent[n] = absent
	}
	return nil
}

// noteTimeAway goes before a guesser's move, and keeps downtime and their time
// away out of their thinking time.
func (r *Room) noteTimeAway(d *draft, t *table.Table, n rules.Seat, now time.Time) {
	since := t.ThinkingSince(n)
	there := r.presence.during(n, since, now)
	if r.seat(n).strength != "" {
		there = now.Sub(r.presence.loaded)
	}
	there = min(there, longestThought)
	if now.Sub(since)-there >= time.Second {
		d.room(kindThought, thought{Seat: n, Milliseconds: there.Milliseconds()})
	}
}

func (s *state) applyThought(e thought) error {
	t := s.liveTableOf(e.Seat)
	if t == nil || !s.has(e.Seat) {
		return fmt.Errorf("seat %d has no game to think about", e.Seat)
	}
	t.LimitThought(e.Seat, time.Duration(e.Milliseconds)*time.Millisecond)
	return nil
}
