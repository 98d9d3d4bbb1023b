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

// An attended is seats that are absent from a round, or have come to it.
type attended struct {
	Round int          `json:"round"`
	Seats []rules.Seat `json:"seats"`
}

// noteAttendance adds a fact about some seats' attendance, if there are any.
func (d *draft) noteAttendance(kind string, rd *round, seats []rules.Seat) {
	if len(seats) > 0 {
		d.room(kind, attended{rd.Round, seats})
	}
}

// admitPresent notes the attendance of seats that start to play in a live round, and
// returns those that take part in it.
func (r *Room) admitPresent(d *draft, rd *round, seats []rules.Seat) []rules.Seat {
	here, away := r.attendance(seats)
	d.noteAttendance(kindCame, rd, slices.DeleteFunc(slices.Clone(here), func(n rules.Seat) bool { return !rd.absent[n] }))
	var absent []rules.Seat
	for _, n := range away {
		if part := rd.tableOf(n).Part(n); (part.Guessed || part.EverSet) && !rd.absent[n] {
			here = append(here, n)
		} else {
			absent = append(absent, n)
		}
	}
	d.noteAttendance(kindAbsent, rd, absent)
	return here
}

// An unheard player was present when a round in class started only by the grace that
// follows a request or a closed page. They may have gone already.
type unheard struct {
	seats []rules.Seat
	until time.Time
}

func (r *Room) awaitWord(seats []rules.Seat) {
	seats = slices.DeleteFunc(r.peopleAmong(seats), func(n rules.Seat) bool { return n == Host || r.presence.sockets[n] > 0 })
	r.unheard = unheard{seats, time.Now().Add(requestPresence)}
}

// dropUnheard makes absentees of those who have given no sign of life in time.
func (r *Room) dropUnheard(now time.Time) {
	if !r.live() {
		r.unheard.seats = nil
	}
	var gone, waiting []rules.Seat
	for _, n := range r.unheard.seats {
		if r.presence.seen(n, now) && now.Before(r.unheard.until) {
			waiting = append(waiting, n)
		} else {
			gone = append(gone, n)
		}
	}
	r.unheard.seats = waiting
	if len(gone) == 0 {
		return
	}
	r.enactOwn("an absence could not be noted", func(d *draft) error {
		d.urgent = true
		d.noteAttendance(kindAbsent, r.round, gone)
		setter := r.round.tableOf(Host).Setter() // who keeps the role, for the host to hand on
		return r.directAll(d, r.round, rules.Leave, slices.DeleteFunc(slices.Clone(gone), func(n rules.Seat) bool { return n == setter })...)
	})
}

// welcomeBack gives an absent player who has come a part in the live rounds.
func (r *Room) welcomeBack(n rules.Seat) {
	r.unheard.seats = slices.DeleteFunc(r.unheard.seats, func(other rules.Seat) bool { return other == n })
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

func (s *state) applyAttendance(e attended, absent bool) error {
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
