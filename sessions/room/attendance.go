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
	Round        int        `json:"round"`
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

// A roll is seats that are absent from a round, or have come to it.
type roll struct {
	Round int          `json:"round"`
	Seats []rules.Seat `json:"seats"`
}

// roll adds a fact about some seats' attendance, if there are any.
func (d *draft) roll(kind string, rd *round, seats []rules.Seat) {
	if len(seats) > 0 {
		d.room(kind, roll{rd.Round, seats})
	}
}

// takeRoll notes the attendance of seats that start to play in a live round, and
// returns those that take part in it.
func (r *Room) takeRoll(d *draft, rd *round, seats []rules.Seat) []rules.Seat {
	here, away := r.attendance(seats)
	d.roll(kindCame, rd, slices.DeleteFunc(slices.Clone(here), func(n rules.Seat) bool { return !rd.absent[n] }))
	var absent []rules.Seat
	for _, n := range away {
		if part := rd.tableOf(n).Part(n); (part.Guessed || part.EverSet) && !rd.absent[n] {
			here = append(here, n)
		} else {
			absent = append(absent, n)
		}
	}
	d.roll(kindAbsent, rd, absent)
	return here
}

// welcomeBack gives an absent player who has come a part in the live rounds.
func (r *Room) welcomeBack(n rules.Seat) {
	if r.seat(n).standing != inPlay {
		return
	}
	// A failure has been logged, and their next request tries again.
	if r.live() && r.round.absent[n] {
		_ = r.enact(n, func(d *draft) error {
			d.urgent = true
			return r.enterClass(d, nil, n)
		})
	}
	if r.homework.live() && r.homework.absent[n] && !r.gone {
		_ = r.enact(n, func(d *draft) error { return r.enterHomework(d, n) })
	}
}

func (s *state) applyAttendance(e roll, absent bool) error {
	rd, err := s.liveRound(e.Round)
	if err != nil {
		return err
	}
	for _, n := range e.Seats {
		rd.absent[n] = absent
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
		d.table(atTable{t.Round(), t.Number()}, kindThought, thought{Round: t.Round(), Seat: n, Milliseconds: there.Milliseconds()})
	}
}

func (s *state) applyThought(e thought) error {
	t := s.roundNumbered(e.Round).liveTableOf(e.Seat)
	if t == nil || !s.has(e.Seat) {
		return fmt.Errorf("seat %d has no game to think about", e.Seat)
	}
	t.LimitThought(e.Seat, time.Duration(e.Milliseconds)*time.Millisecond)
	return nil
}
