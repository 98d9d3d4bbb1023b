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
		s.teams, s.teamPoints = e.Teams, nil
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

// dealTeams balances sizes and scores: the players go out best first, to and
// fro along the teams. Equal ones go in a random order.
func (r *Room) dealTeams(teams int) teamed {
	e := teamed{Teams: teams, Seats: map[rules.Seat]int{}, Fresh: true}
	if teams == 0 {
		return e
	}
	players := r.players()
	r.rng.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	slices.SortStableFunc(players, func(a, b rules.Seat) int { return cmp.Compare(r.seat(b).tally.points(), r.seat(a).tally.points()) })
	for i, n := range players {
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
		e := r.dealTeams(min(max(2, len(r.players())/teamSize), MaxTeams))
		d.room(kindTeamed, e)
		return e.Seats
	}
	teams := map[rules.Seat]int{}
	for _, n := range r.players() {
		teams[n] = r.seat(n).team
	}
	return teams
}

// enrol gives seats that start to play a team and, unless they must wait, a part
// in the live round. Each goes to the smallest team: in a round of teams, the
// smallest that has not won yet, and they wait if there is none.
func (r *Room) enrol(d *draft, wait bool, seats ...rules.Seat) error {
	teams, sides := r.teamSizes(), r.openSides()
	e, join := teamed{Teams: r.teams, Seats: map[rules.Seat]int{}}, rules.Move{Name: rules.Join, Teams: map[rules.Seat]int{}}
	for _, n := range seats {
		side := 0
		if sides != nil && !wait {
			side = cmp.Or(r.round.result(n).Side, fillSmallest(sides))
		}
		if !wait && (sides == nil || side != 0) {
			join.Seats, join.Teams[n] = append(join.Seats, n), side
		}
		switch {
		case r.teams == 0 || r.has(n) && r.seat(n).team != 0:
		case side != 0 && !r.round.redealt:
			e.Seats[n] = side
		default:
			e.Seats[n] = fillSmallest(teams)
		}
	}
	if len(e.Seats) > 0 {
		d.room(kindTeamed, e)
	}
	if !r.live() {
		return nil
	}
	return d.play(r.round, join, r.rng)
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
	for _, result := range s.round.status.Results {
		if _, open := sizes[result.Side]; result.Points > 0 {
			delete(sizes, result.Side)
		} else if open && s.seat(result.Seat).standing == inPlay {
			sizes[result.Side]++
		}
	}
	return sizes
}

// countTeams gives each team its guessers' average for a finished round, so that
// a smaller team is at no loss, and later moves and arrivals change nothing.
func (s *state) countTeams(p Played) {
	if s.round.redealt || s.teams == 0 {
		return
	}
	s.teamPoints = append(s.teamPoints, make([]int, s.teams-len(s.teamPoints))...)
	sums, sizes := make([]int, s.teams+1), make([]int, s.teams+1)
	for _, result := range s.round.status.Results {
		team := s.seat(result.Seat).team
		if s.round.settings.Teams() {
			team = result.Side
		}
		if !p.Lines[result.Seat].Set && s.seat(result.Seat).standing == inPlay {
			sums[team] += result.Points
			sizes[team]++
		}
	}
	for i := range s.teamPoints {
		s.teamPoints[i] += (sums[i+1] + sizes[i+1]/2) / max(1, sizes[i+1])
	}
}

// A Team is a line of the teams' scoreboard, which starts when they are dealt.
type Team struct {
	Number int
	Seats  []rules.Seat
	Points int
	Rank   int
}

func (s *state) teamScores() []Team {
	teams := make([]Team, s.teams)
	for i := range teams {
		teams[i] = Team{Number: i + 1, Seats: s.where(func(s *seat) bool { return s.standing == inPlay && s.team == i+1 })}
		if s.teamPoints != nil {
			teams[i].Points = s.teamPoints[i]
		}
	}
	rank(teams, func(t *Team) (int, *int) { return t.Points, &t.Rank })
	return teams
}

// handOverTeams returns the side on which the setter would start guessing.
func (s *state) handOverTeams() map[rules.Seat]int {
	if !s.live() || s.round.status.Setter == rules.Computer {
		return nil
	}
	side := s.seat(s.round.status.Setter).team
	if side == 0 || s.round.redealt {
		side = fillSmallest(s.openSides())
	}
	return map[rules.Seat]int{s.round.status.Setter: side}
}
