package room

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"guessroom/rules"
)

// mostSides is the most that it deals by itself for one game.
const mostSides = 10

// teamSize is what the room aims for when the host names no number of teams.
const teamSize = 4

// teamed gives the room a number of teams, 0 for none, and puts seats in them.
// A round that is being played keeps the sides that it has.
type teamed struct {
	Teams    int                `json:"teams"`
	Seats    map[rules.Seat]int `json:"seats"`
	Fresh    bool               `json:"fresh,omitempty"`    // all other seats lose their team
	Choosing bool               `json:"choosing,omitempty"` // with Fresh: the players choose theirs
	Unasked  bool               `json:"unasked,omitempty"`  // with Fresh: the room needed tables, and may deal them again
}

func (s *state) applyTeamed(e teamed) error {
	if e.Teams < 0 || e.Teams > MaxTeams || !e.Fresh && e.Teams < s.teams {
		return fmt.Errorf("there cannot be %d teams", e.Teams)
	}
	if e.Fresh {
		s.pastTeams = s.lineUps()
		s.teamScore, s.choosing, s.unasked = nil, e.Choosing, e.Unasked
		for i := range s.seats {
			s.seats[i].team = 0
		}
		if s.round != nil {
			s.round.redealt = true
		}
	}
	s.teams = e.Teams
	if s.teamScore != nil {
		s.teamScore.tallies = grownTo(s.teamScore.tallies, s.teams)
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

// checkTeams refuses a number of teams, which is 0 for none if that is allowed.
func (r *Room) checkTeams(o Order, noneAllowed bool) error {
	switch none := noneAllowed && o.Value == "0"; {
	case !none && (o.Number < 2 || o.Number > MaxTeams) && noneAllowed:
		return rules.BadInput.Refuse("bad_teams", "The number of teams must be from 2 to %d, or 0 for none.", MaxTeams)
	case !none && (o.Number < 2 || o.Number > MaxTeams):
		return rules.BadInput.Refuse("bad_teams", "The number of tables must be from 2 to %d.", MaxTeams)
	case r.playingAtTables():
		return errRoundLive()
	}
	return nil
}

func (s *state) playingAtTables() bool { return s.live() && s.round.Format == AtTables }

func (r *Room) makeTeams(d *draft, o Order) error {
	if err := r.checkTeams(o, true); err != nil {
		return err
	}
	d.room(kindTeamed, r.dealTeams(o.Number))
	r.project(d, subject{})
	return nil
}

// openTeams makes empty ones, for the players to choose from.
func (r *Room) openTeams(d *draft, o Order) error {
	if err := r.checkTeams(o, false); err != nil {
		return err
	}
	d.room(kindTeamed, teamed{Teams: o.Number, Seats: map[rules.Seat]int{}, Fresh: true, Choosing: true})
	r.project(d, subject{})
	return nil
}

func (r *Room) moveToTeam(d *draft, o Order) error {
	seats, err := r.chosen(o)
	if err != nil {
		return err
	}
	return r.putInTeam(d, o.Number, seats...)
}

func (r *Room) chooseTeam(d *draft, n rules.Seat, team int) error {
	switch {
	case r.closed:
		return errClosed()
	case !r.mayChoose(n):
		return rules.NotNow.Refuse("not_choosing", "You cannot choose a table now. The host can move you.")
	case r.playingAtTables() && r.round.playedOut(r.round.places[team]):
		return rules.NotNow.Refuse("no_next", "That table has played all its games.")
	}
	return r.putInTeam(d, team, n)
}

// mayChoose is false once a player has played at their table in the live round.
func (s *state) mayChoose(n rules.Seat) bool {
	if !s.choosing || s.seat(n).standing != inPlay {
		return false
	}
	if !s.playingAtTables() {
		return !s.live()
	}
	part := s.round.tableOf(n).Part(n)
	return !part.Moved && !part.EverSet && !s.round.sheet[n].started
}

// putInTeam has seats change tables at once in a round at tables, and otherwise
// play for the team from the next round.
func (r *Room) putInTeam(d *draft, team int, seats ...rules.Seat) error {
	switch {
	case r.teams == 0:
		return rules.NotNow.Refuse("no_teams", "The room has no teams yet.")
	case team < 1 || team > r.teams:
		return rules.BadInput.Refuse("bad_teams", "The team must be a number from 1 to %d.", r.teams)
	}
	e := teamed{Teams: r.teams, Seats: map[rules.Seat]int{}}
	for _, n := range seats {
		e.Seats[n] = team
	}
	d.room(kindTeamed, e)
	if !r.playingAtTables() {
		return nil
	}
	moving := slices.DeleteFunc(seats, func(n rules.Seat) bool {
		return r.seat(n).standing != inPlay || r.round.absent[n] || r.round.seating[n] == team
	})
	if err := r.directAll(d, r.round, rules.Leave, moving...); err != nil {
		return err
	}
	return r.seatAtTables(d, r.round, moving, e.Seats, nil)
}

// lineUp returns the players' teams for a round that is about to start. It deals
// teams if the round needs some and the room has none, and puts whoever has not
// chosen in the smallest.
func (r *Room) lineUp(d *draft, rd *round) map[rules.Seat]int {
	if rd.Format == OwnPace {
		return nil
	}
	if teams := r.teamsNeeded(rd); teams > 0 && (r.teams < 2 || r.outgrown(rd)) {
		e := r.dealTeams(teams)
		e.Unasked = rd.Format == AtTables && r.friendsGame == ""
		d.room(kindTeamed, e)
		return e.Seats
	}
	here, away := r.attendance(r.players())
	teams := r.fillTeams(d, r.teamSizes(), nil, append(here, away...))
	for _, n := range r.players() {
		teams[n] = cmp.Or(teams[n], r.seat(n).team)
	}
	return teams
}

// outgrown reports whether tables that the room dealt by itself have become far too full
// or too empty. A pupil more or fewer does not break up groups that sit together.
func (r *Room) outgrown(rd *round) bool {
	here, _ := r.attendance(r.players())
	return r.unasked && rd.Format == AtTables && (len(here) > r.teams*(teamSize+1) || len(here) <= r.teams*teamSize/2)
}

// teamsNeeded returns how many teams of about teamSize those present make, or 0 if the
// round is not played by teams.
func (r *Room) teamsNeeded(rd *round) int {
	here, _ := r.attendance(r.players())
	switch {
	case rd.Settings.Teams():
		return min(max(2, len(here)/teamSize), mostSides)
	case rd.Format != AtTables:
		return 0
	case r.friendsGame != "" || len(here) <= teamSize+1:
		return 1
	}
	return min(average(len(here), teamSize), MaxTeams)
}

// assignTeams puts the seats that have no team in that of their side in the live
// round, or else in the smallest, and returns those. Between rounds, it leaves them
// to choose if they may.
func (s *state) assignTeams(d *draft, sides map[rules.Seat]int, seats ...rules.Seat) map[rules.Seat]int {
	if s.choosing && !s.live() {
		return nil
	}
	sizes := s.teamSizes()
	if s.playingAtTables() { // a latecomer should have somebody to play with
		open := maps.Clone(sizes)
		maps.DeleteFunc(open, func(team, _ int) bool {
			p := s.round.places[team]
			return p == nil || s.round.playedOut(p)
		})
		if len(open) > 0 {
			sizes = open
		}
	}
	return s.fillTeams(d, sizes, sides, seats)
}

func (s *state) fillTeams(d *draft, sizes map[int]int, sides map[rules.Seat]int, seats []rules.Seat) map[rules.Seat]int {
	e := teamed{Teams: s.teams, Seats: map[rules.Seat]int{}}
	for _, n := range seats {
		switch {
		case s.teams == 0 || s.has(n) && s.seat(n).team != 0:
		case sides[n] != 0 && !s.round.redealt:
			e.Seats[n] = sides[n]
		case s.unasked && s.playingAtTables() && e.Teams < MaxTeams && slices.Min(slices.Collect(maps.Values(sizes))) > teamSize:
			e.Teams++
			e.Seats[n], sizes[e.Teams] = e.Teams, 1
		default:
			e.Seats[n] = fillSmallest(sizes)
		}
	}
	if len(e.Seats) > 0 {
		d.room(kindTeamed, e)
	}
	return maps.Clone(e.Seats)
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
	for i, seats := range s.teamSeats(func(s *seat) bool { return s.standing == inPlay }) {
		sizes[i+1] = len(seats)
	}
	return sizes
}

// teamSeats returns each team's seats that pass a test.
func (s *state) teamSeats(test func(*seat) bool) [][]rules.Seat {
	teams := make([][]rules.Seat, s.teams)
	for _, n := range s.where(test) {
		if team := s.seat(n).team; team != 0 {
			teams[team-1] = append(teams[team-1], n)
		}
	}
	return teams
}

func grownTo[T any](list []T, length int) []T {
	return append(list, make([]T, max(0, length-len(list)))...)
}
