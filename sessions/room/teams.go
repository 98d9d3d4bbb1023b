package room

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"guessroom/rules"
)

// MaxTeams is the most teams that a room can have.
const MaxTeams = 10

// teamSize is what the room aims for when the host names no number of teams.
const teamSize = 4

// teamed gives the room a number of teams, 0 for none, and puts seats in them.
// A round that is being played keeps the sides that it has.
type teamed struct {
	Teams int                `json:"teams"`
	Seats map[rules.Seat]int `json:"seats"`
	Fresh bool               `json:"fresh,omitempty"` // all other seats lose their team
}

func (s *state) applyTeamed(e teamed) error {
	if e.Teams < 0 || e.Teams > MaxTeams || !e.Fresh && e.Teams != s.teams {
		return fmt.Errorf("there cannot be %d teams", e.Teams)
	}
	if e.Fresh {
		s.pastTeams = s.lineUps()
		s.teams, s.teamScore = e.Teams, nil
		for i := range s.seats {
			s.seats[i].team = 0
		}
		if s.round != nil {
			s.round.redealt = true
		}
	}
	for n, team := range e.Seats {
		if team < 0 || team > s.teams {
			return fmt.Errorf("there is no team %d", team)
		}
		if err := s.withSeat(n, func(seat *seat) { seat.team = team }); err != nil {
			return err
		}
	}
	return nil
}

// dealTeams balances sizes and scores among those who are there: they go out best
// first, to and fro along the teams, and equal ones in a random order. Those who
// are away follow, to have a team to come back to.
func (r *Room) dealTeams(teams int) teamed {
	e := teamed{Teams: teams, Seats: map[rules.Seat]int{}, Fresh: true}
	if teams == 0 {
		return e
	}
	players := r.players()
	r.rng.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	slices.SortStableFunc(players, func(a, b rules.Seat) int { return cmp.Compare(r.seat(b).tally.points(), r.seat(a).tally.points()) })
	here, away := r.attendance(players)
	for i, n := range append(here, away...) {
		lap := i % (2 * teams)
		e.Seats[n] = 1 + min(lap, 2*teams-1-lap)
	}
	return e
}

func (r *Room) makeTeams(d *draft, o Order) error {
	if off := o.Value == "0"; !off && (o.Number < 2 || o.Number > MaxTeams) {
		return rules.BadInput.Refuse("bad_teams", "The number of teams must be from 2 to %d, or 0 for none.", MaxTeams)
	}
	d.room(kindTeamed, r.dealTeams(o.Number))
	return nil
}

func (r *Room) moveToTeam(d *draft, o Order) error {
	seats, err := r.chosen(o)
	switch {
	case err != nil:
		return err
	case r.teams == 0:
		return rules.NotNow.Refuse("no_teams", "The room has no teams yet.")
	case o.Number < 1 || o.Number > r.teams:
		return rules.BadInput.Refuse("bad_teams", "The team must be a number from 1 to %d.", r.teams)
	}
	e := teamed{Teams: r.teams, Seats: map[rules.Seat]int{}}
	for _, n := range seats {
		e.Seats[n] = o.Number
	}
	d.room(kindTeamed, e)
	return nil
}

// lineUp returns every player's team. A round of teams needs some, so with
// needed it makes them if the room has none.
func (r *Room) lineUp(d *draft, needed bool) map[rules.Seat]int {
	if r.teams == 0 && needed {
		here, _ := r.attendance(r.players())
		e := r.dealTeams(min(max(2, len(here)/teamSize), MaxTeams))
		d.room(kindTeamed, e)
		return e.Seats
	}
	teams := map[rules.Seat]int{}
	for _, n := range r.players() {
		teams[n] = r.seat(n).team
	}
	return teams
}

// bringIntoPlay gives seats that start to play a team, and those that are there a
// part in the live round. In a round of teams, one for which no side is open waits
// for the next.
func (r *Room) bringIntoPlay(d *draft, seats ...rules.Seat) error {
	open, sides := r.openSides(), map[rules.Seat]int{}
	joining := r.takeRoll(d, seats)
	if open != nil {
		for _, n := range joining {
			sides[n] = r.sideFor(n, open)
		}
		joining = slices.DeleteFunc(joining, func(n rules.Seat) bool { return sides[n] == 0 })
	}
	r.assignTeams(d, sides, seats...)
	if !r.live() {
		return nil
	}
	return r.round.join(d, joining, sides, r.rng)
}

// sideFor returns the side that a seat has played on, or else its own team, or else
// the smallest. It takes those two only from the open ones, and counts the seat in.
func (s *state) sideFor(n rules.Seat, open map[int]int) int {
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

// assignTeams puts the seats that have no team in that of their side in the live
// round, or else in the smallest.
func (s *state) assignTeams(d *draft, sides map[rules.Seat]int, seats ...rules.Seat) {
	sizes := s.teamSizes()
	e := teamed{Teams: s.teams, Seats: map[rules.Seat]int{}}
	for _, n := range seats {
		switch {
		case s.teams == 0 || s.has(n) && s.seat(n).team != 0:
		case sides[n] != 0 && !s.round.redealt:
			e.Seats[n] = sides[n]
		default:
			e.Seats[n] = fillSmallest(sizes)
		}
	}
	if len(e.Seats) > 0 {
		d.room(kindTeamed, e)
	}
}

// fillSmallest adds one to the smallest of some teams and returns its number, or
// 0 if there are none.
func fillSmallest(sizes map[int]int) int {
	if len(sizes) == 0 {
		return 0
	}
	team := slices.MinFunc(slices.Sorted(maps.Keys(sizes)), func(a, b int) int { return sizes[a] - sizes[b] })
	sizes[team]++
	return team
}

func (s *state) teamSizes() map[int]int {
	sizes := map[int]int{}
	for team := 1; team <= s.teams; team++ {
		sizes[team] = len(s.where(func(s *seat) bool { return s.standing == inPlay && s.team == team }))
	}
	return sizes
}

// openSides returns the sizes of the sides that have not won, or nil unless a
// round of teams is live.
func (s *state) openSides() map[int]int {
	if !s.live() || !s.round.settings.Teams() {
		return nil
	}
	sizes := map[int]int{}
	for side := 1; side <= s.round.teams; side++ {
		sizes[side] = 0
	}
	for _, part := range slices.Concat(s.round.games()...) {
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
	if setter == rules.Computer {
		return nil
	}
	side := s.seat(setter).team
	if side == 0 || s.round.redealt {
		side = fillSmallest(s.openSides())
	}
	return map[rules.Seat]int{setter: side}
}
