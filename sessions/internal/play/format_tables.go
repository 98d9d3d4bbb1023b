package play

import (
	"guessroom/rules"
	"guessroom/sessions/view"
)

// atTables gives each of the room's teams a table.
type atTables struct{ manyTables }

func (atTables) name() view.Format { return view.AtTables }

// lineUp deals tables of about teamSize if the room has no teams, or if those that it dealt by
// itself have become far too full or too empty. A pupil more or fewer breaks up no group.
func (atTables) lineUp(d *draft, _ *round) teamsOf {
	here, teams := len(d.here(d.seats.players())), d.teams.Count
	outgrown := d.teams.Unasked && (here > teams*(teamSize+1) || here <= teams*teamSize/2)
	if teams >= 2 && !outgrown {
		return completeTeams(d)
	}
	amongFriends, tables := d.setup.FriendsGame != "", 1
	if !amongFriends && here > teamSize+1 {
		tables = min(average(here, teamSize), view.MaxTeams)
	}
	e := dealTeams(d, tables)
	e.Unasked = !amongFriends
	d.add(kindTeamed, e)
	return e.Seats
}

func (atTables) tablesFor(_ *draft, _ *round, _ []rules.Seat, teams teamsOf) map[rules.Seat]int {
	return teams
}

func (atTables) tablesAreTeams() bool { return true }
