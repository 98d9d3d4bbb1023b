package play

import (
	"cmp"
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// These steps put seats in teams.

// mostSides is the most teams that the room deals by itself for one game.
const mostSides = 10

// teamSize is what the room aims for when the host names no number of teams.
const teamSize = 4

// roundAtTeamTables returns the round in class if it is live and its tables are the teams, or else nil.
func (s *State) roundAtTeamTables() *round {
	if rd := s.rounds.inClass(); rd.live() && rd.classTable() == nil && rd.tableFormat().tablesAreTeams() {
		return rd
	}
	return nil
}

// dealTeams balances sizes and scores among those who are there: they go out best first, to and
// fro along the teams, and equal ones in a random order. Those who are away follow, so that they
// have a team to come back to.
func dealTeams(d *draft, count int) teamed {
	e := teamed{Teams: count, Seats: teamsOf{}, Fresh: true}
	if count == 0 {
		return e
	}
	players := d.seats.players()
	shuffle(d, players)
	slices.SortStableFunc(players, func(a, b rules.Seat) int { return d.scores.All[b].points() - d.scores.All[a].points() })
	for i, n := range d.hereFirst(players) {
		lap := i % (2 * count)
		e.Seats[n] = 1 + min(lap, 2*count-1-lap)
	}
	return e
}

// completeTeams puts the players who have no team in the smallest, and returns every player's team.
func completeTeams(d *draft) teamsOf {
	players := d.seats.players()
	teams := fillTeams(d, d.teams.sizes(players), nil, d.hereFirst(players))
	for _, n := range players {
		teams[n] = cmp.Or(teams[n], d.teams.Of[n])
	}
	return teams
}

// assignTeams puts the seats that have no team in that of their side in the live round, or else
// in the smallest, and returns those teams. Between rounds, it leaves the seats to choose if they may.
func assignTeams(d *draft, sides teamsOf, seats []rules.Seat) teamsOf {
	if d.teams.Choosing && !d.rounds.inClass().live() {
		return nil
	}
	sizes := d.teams.sizes(d.seats.players())
	if rd := d.roundAtTeamTables(); rd != nil { // a latecomer should have somebody to play with
		open := maps.Clone(sizes)
		maps.DeleteFunc(open, func(team, _ int) bool { return rd.Tables[team] == nil || rd.playedOut(team) })
		if len(open) > 0 {
			sizes = open
		}
	}
	if rd := d.liveTeamCup(); rd != nil { // A latecomer should join a team that is still in the cup.
		maps.DeleteFunc(sizes, func(team, _ int) bool {
			_, ahead := rd.Bracket.Ahead(team)
			return !ahead && rd.Bracket.Champion() == 0
		})
	}
	return fillTeams(d, sizes, sides, seats)
}

func fillTeams(d *draft, sizes teamSizes, sides teamsOf, seats []rules.Seat) teamsOf {
	e := teamed{Teams: d.teams.Count, Seats: teamsOf{}}
	mayAddTables := d.teams.Unasked && d.roundAtTeamTables() != nil
	for _, n := range seats {
		switch {
		case d.teams.Count == 0 || d.teams.Of[n] != 0:
		case sides[n] != 0 && !d.rounds.inClass().Redealt:
			e.Seats[n] = sides[n]
		case mayAddTables && e.Teams < view.MaxTeams && sizes[sizes.smallest()] > teamSize:
			e.Teams++
			e.Seats[n], sizes[e.Teams] = e.Teams, 1
		default:
			e.Seats[n] = sizes.fillSmallest()
		}
	}
	if len(e.Seats) > 0 {
		d.add(kindTeamed, e)
	}
	return e.Seats
}

// ChooseTeam puts its sender in a team, while the host lets players choose.
type ChooseTeam struct{ Team int }

func (c ChooseTeam) decide(d *draft) error {
	if err := d.checkStorage(); err != nil {
		return err
	}
	switch rd := d.roundAtTeamTables(); {
	case d.setup.Closed:
		return errClosed()
	case !d.mayChooseTeam(d.actor):
		return rules.NotNow.Refuse("not_choosing", "You cannot choose a table now. The host can move you.")
	case rd != nil && rd.playedOut(c.Team):
		return errPlayedOut()
	}
	return putInTeam(d, c.Team, d.actor)
}

// mayChooseTeam is false once a player has played at their table in the live round.
func (s *State) mayChooseTeam(n rules.Seat) bool {
	if !s.teams.Choosing || !s.seats.at(n).inPlay() {
		return false
	}
	rd := s.roundAtTeamTables()
	if rd == nil {
		return !s.rounds.inClass().live()
	}
	part := rd.tableOf(n).Part(n)
	return !part.Moved && !part.EverSet && !rd.Sheet[n].Started
}

// putInTeam has seats change tables at once if the tables are the teams, and otherwise play for
// the team from the next round.
func putInTeam(d *draft, team int, seats ...rules.Seat) error {
	switch {
	case d.teams.Count == 0:
		return errNoTeamsYet()
	case d.liveTeamCup() != nil:
		return errRoundLive()
	case team < 1 || team > d.teams.Count:
		return rules.BadInput.Refuse("bad_teams", "The team must be a number from 1 to %d.", d.teams.Count)
	}
	e := teamed{Teams: d.teams.Count, Seats: teamsOf{}}
	for _, n := range seats {
		e.Seats[n] = team
	}
	d.add(kindTeamed, e)
	rd := d.roundAtTeamTables()
	if rd == nil {
		return nil
	}
	moving := without(seats, func(n rules.Seat) bool { return !d.seats.at(n).inPlay() || rd.Absent[n] || rd.SitsAt[n] == team })
	if err := d.directAll(rd, rules.Leave, moving...); err != nil {
		return err
	}
	return seatAtTables(d, rd, moving, e.Seats, nil)
}

// makeTeams is the order to deal some teams, or none.
func makeTeams(d *draft, o Order) error {
	if o.Value != "0" && (o.Number < 2 || o.Number > view.MaxTeams) {
		return rules.BadInput.Refuse("bad_teams", "The number of teams must be from 2 to %d, or 0 for none.", view.MaxTeams)
	}
	return replaceTeams(d, func() teamed { return dealTeams(d, o.Number) })
}

// openTeams is the order to make empty teams, for the players to choose from.
func openTeams(d *draft, o Order) error {
	if o.Number < 2 || o.Number > view.MaxTeams {
		return rules.BadInput.Refuse("bad_teams", "The number of tables must be from 2 to %d.", view.MaxTeams)
	}
	return replaceTeams(d, func() teamed { return teamed{Teams: o.Number, Seats: teamsOf{}, Fresh: true, Choosing: true} })
}

func replaceTeams(d *draft, deal func() teamed) error {
	if d.roundAtTeamTables() != nil || d.liveTeamCup() != nil {
		return errRoundLive()
	}
	d.add(kindTeamed, deal())
	project(d, subject{})
	return nil
}

func moveToTeam(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	return putInTeam(d, o.Number, seats...)
}

func errNoTeamsYet() error { return rules.NotNow.Refuse("no_teams", "The room has no teams yet.") }

// nameTeams is the order that names the teams in turn. An empty name leaves a team its number.
func nameTeams(d *draft, o Order) error {
	if d.teams.Count == 0 {
		return errNoTeamsYet()
	}
	named, err := names.CleanTeams(o.Value, d.teams.Count)
	if err == nil && !slices.Equal(named, d.teams.Names) {
		d.add(kindTeamsNamed, teamsNamed{named})
	}
	return err
}

// teamsForSides returns every player's team, having dealt some if the room has none.
func teamsForSides(d *draft) teamsOf {
	if d.teams.Count >= 2 {
		return completeTeams(d)
	}
	e := dealTeams(d, min(max(2, len(d.here(d.seats.players()))/teamSize), mostSides))
	d.add(kindTeamed, e)
	return e.Seats
}

func shuffle[T any](d *draft, list []T) {
	d.Chance.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}
