package room

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// How seats that start to play get a team, and a part in the rounds that are live.

// A knowledge reports whether a device knows more of a game than a newcomer, so
// that its seat plays from the next. Nil knows nothing.
type knowledge func(*table.Table) bool

func (knows knowledge) about(t *table.Table) bool { return knows != nil && knows(t) }

func (r *Room) bringIntoPlay(d *draft, knows knowledge, seats ...rules.Seat) error {
	if err := r.enterClass(d, knows, seats...); err != nil {
		return err
	}
	return r.enterHomework(d, seats...)
}

func (r *Room) enterHomework(d *draft, seats ...rules.Seat) error {
	if !r.homework.live() {
		return nil
	}
	return r.seatAtTables(d, r.homework, r.admitPresent(d, r.homework, seats), nil, nil)
}

// enterClass gives seats a team, and those that are there a part in the round in
// class. In a round of teams, one for which no side is open waits for the next.
func (r *Room) enterClass(d *draft, knows knowledge, seats ...rules.Seat) error {
	rd := r.round
	if !rd.live() || !rd.manyTables() && knows.about(rd.classGame()) {
		r.assignTeams(d, nil, seats...)
		return nil
	}
	joining := r.admitPresent(d, rd, seats)
	if rd.manyTables() {
		return r.seatAtTables(d, rd, joining, r.assignTeams(d, nil, seats...), knows)
	}
	open, sides := r.openSides(), map[rules.Seat]int{}
	if open != nil {
		for _, n := range joining {
			sides[n] = r.takeSide(n, open)
		}
		joining = slices.DeleteFunc(joining, func(n rules.Seat) bool { return sides[n] == 0 })
	}
	r.assignTeams(d, sides, seats...)
	return d.direct(rd.classGame(), rules.Move{Name: rules.Join, Seats: joining, Teams: sides}, r.rng)
}

// takeSide returns the side that a seat has played on, or else its own team, or else
// the smallest. It takes those two only from the open ones, and counts the seat in.
func (s *state) takeSide(n rules.Seat, open map[int]int) int {
	if side := s.round.tableOf(n).Part(n).Side; side != 0 {
		return side
	}
	if s.has(n) && !s.round.redealt {
		team := s.seat(n).team
		if _, isOpen := open[team]; isOpen {
			open[team]++
			return team
		}
	}
	return fillSmallest(open)
}

// openSides returns the sizes of the sides that have not won, or nil unless a
// round of teams is live.
func (s *state) openSides() map[int]int {
	if !s.live() || !s.round.Settings.Teams() {
		return nil
	}
	sizes := map[int]int{}
	for side := 1; side <= s.round.teams; side++ {
		sizes[side] = 0
	}
	for _, part := range s.round.parts() {
		if _, open := sizes[part.Side]; part.Points > 0 {
			delete(sizes, part.Side)
		} else if open && s.seat(part.Seat).standing == inPlay {
			sizes[part.Side]++
		}
	}
	return sizes
}

// sideForOldSetter returns the side on which a setter who hands over would start
// guessing.
func (s *state) sideForOldSetter(setter rules.Seat) map[rules.Seat]int {
	if setter == rules.Nobody {
		return nil
	}
	side := s.seat(setter).team
	if side == 0 || s.round.redealt {
		side = fillSmallest(s.openSides())
	}
	return map[rules.Seat]int{setter: side}
}
