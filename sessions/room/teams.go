package room

import (
	"cmp"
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
	s.teams = e.Teams
	for i := range s.seats {
		if e.Fresh {
			s.seats[i].team = 0
		}
	}
	for n, team := range e.Seats {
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

// lineUp returns every player's team, after putting those among the given seats
// who have none in the smallest. A round of teams needs some, so with needed it
// makes them if the room has none.
func (r *Room) lineUp(d *draft, seats []rules.Seat, needed bool) map[rules.Seat]int {
	lineUp, sizes := map[rules.Seat]int{}, make([]int, r.teams)
	if r.teams == 0 && !needed {
		return lineUp
	}
	e := teamed{Teams: r.teams, Seats: map[rules.Seat]int{}}
	if r.teams == 0 {
		e = r.dealTeams(min(max(2, len(r.players())/teamSize), MaxTeams))
		sizes, lineUp = make([]int, e.Teams), maps.Clone(e.Seats)
	}
	for _, n := range r.players() {
		if lineUp[n] = cmp.Or(lineUp[n], r.seat(n).team); lineUp[n] != 0 {
			sizes[lineUp[n]-1]++
		}
	}
	for _, n := range seats {
		if r.has(n) {
			lineUp[n] = cmp.Or(lineUp[n], r.seat(n).team)
		}
		if lineUp[n] == 0 {
			smallest := slices.Index(sizes, slices.Min(sizes))
			lineUp[n], e.Seats[n] = smallest+1, smallest+1
			sizes[smallest]++
		}
	}
	if len(e.Seats) > 0 || e.Fresh {
		d.room(kindTeamed, e)
	}
	return lineUp
}

// enrol gives seats that start to play a team, and a part in the live round.
func (r *Room) enrol(d *draft, seats ...rules.Seat) error {
	teams := r.lineUp(d, seats, r.live() && r.round.settings.Teams())
	if !r.live() {
		return nil
	}
	return d.play(r.round, rules.Move{Name: rules.Join, Seats: seats, Teams: teams}, r.rng)
}

// A Team is a line of the teams' scoreboard. Its points are its players'
// average, so that a smaller team is at no loss.
type Team struct {
	Number int
	Seats  []rules.Seat
	Points int
	Rank   int
}

func teamScores(count int, players []Player) []Team {
	teams := make([]Team, count)
	for _, p := range players {
		if p.Team != 0 && !p.Left {
			t := &teams[p.Team-1]
			t.Seats, t.Points = append(t.Seats, p.Seat), t.Points+p.Points
		}
	}
	for i := range teams {
		t := &teams[i]
		t.Number, t.Points = i+1, (t.Points+len(t.Seats)/2)/max(1, len(t.Seats))
	}
	rank(teams, func(t *Team) (int, *int) { return t.Points, &t.Rank })
	return teams
}
