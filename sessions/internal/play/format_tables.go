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
func (atTables) lineUp(d *draft, _ *round) (teamsOf, error) {
	here, teams := len(d.here(d.seats.players())), d.teams.Count
	outgrown := d.teams.Unasked && (here > teams*(teamSize+1) || here <= teams*teamSize/2)
	if teams >= 2 && !outgrown {
		return leaveNobodyAlone(d, completeTeams(d)), nil
	}
	amongFriends, tables := d.setup.FriendsGame != "", 1
	if !amongFriends && here > teamSize+1 {
		tables = min(average(here, teamSize), view.MaxTeams)
	}
	e := dealTeams(d, tables)
	e.Unasked = !amongFriends
	d.add(kindTeamed, e)
	return e.Seats, nil
}

// leaveNobodyAlone moves whoever would be alone at a table to the smallest other that has somebody here.
func leaveNobodyAlone(d *draft, teams teamsOf) teamsOf {
	here, sizes := d.here(d.seats.players()), teamSizes{}
	for _, n := range here {
		sizes[teams[n]]++
	}
	e := teamed{Teams: d.teams.Count, Seats: teamsOf{}}
	for _, n := range d.seats.peopleAmong(here) {
		if sizes[teams[n]] == 1 && len(sizes) > 1 {
			delete(sizes, teams[n])
			teams[n] = sizes.fillSmallest()
			e.Seats[n] = teams[n]
		}
	}
	if len(e.Seats) > 0 {
		d.add(kindTeamed, e)
	}
	return teams
}

func (atTables) tablesFor(_ *draft, _ *round, _ []rules.Seat, teams teamsOf) map[rules.Seat]int {
	return teams
}

func (atTables) tablesAreTeams() bool { return true }
