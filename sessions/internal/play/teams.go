package play

import (
	"fmt"
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// teamsOf has some seats' teams, which are numbered from 1.
type teamsOf = map[rules.Seat]int

// teams are a room's teams and their scoreboard.
type teams struct {
	Count    int // 0 for none
	Of       teamsOf
	Names    []string // of the first few teams; any may be empty
	Choosing bool     // the players choose their teams
	Unasked  bool     // the room dealt the teams by itself, as tables

	// Tallies has each team's points from the rounds First to Last. It is empty until the teams
	// have finished a round.
	Tallies     []tally
	First, Last int
	Played      map[int]teamsOf // who has played for which team, in each of those rounds
	AtTables    bool            // the teams have played a round as tables
}

func newTeams() teams { return teams{Of: teamsOf{}} }

func (t *teams) apply(e teamed, seats *seats) error {
	if e.Teams < 0 || e.Teams > view.MaxTeams || !e.Fresh && e.Teams < t.Count {
		return fmt.Errorf("there cannot be %d teams", e.Teams)
	}
	if e.Fresh {
		t.Of, t.Choosing, t.Unasked, t.AtTables = teamsOf{}, e.Choosing, e.Unasked, false
		t.Names = nil
	}
	t.Count = e.Teams
	if len(t.Tallies) > 0 {
		t.Tallies = grownTo(t.Tallies, t.Count)
	}
	for n, team := range e.Seats {
		if team < 0 || team > t.Count || !seats.has(n) {
			return fmt.Errorf("seat %d cannot be in team %d", n, team)
		}
		t.Of[n] = team
	}
	return nil
}

// score gives each team its guessers' average in a round, so that a smaller team is at no loss,
// and later moves and arrivals change nothing.
func (t *teams) score(rd *round, lines map[rules.Seat]view.Line, seats *seats) {
	if rd.Redealt || rd.isHomework() || t.Count < 2 {
		return
	}
	if len(t.Tallies) == 0 {
		t.Tallies, t.First, t.Played = make([]tally, t.Count), rd.number(), map[int]teamsOf{}
	}
	t.Last, t.AtTables = rd.number(), t.AtTables || rd.classTable() == nil && rd.tableFormat().tablesAreTeams()
	t.Played[rd.number()] = teamsOf{}
	members, setting := map[int]tally{}, map[int]bool{}
	for n, line := range lines {
		if seats.at(n).Status == void {
			continue
		}
		team := t.Of[n]
		if part := rd.tableOf(n).Part(n); rd.byTeams() && part.Guessed {
			team = part.Side
		}
		if rd.Start.Scoring == currentScoring && rd.classTable() == nil && rd.tableFormat().tablesAreTeams() {
			team = rd.Sheet[n].Table
		}
		t.Played[rd.number()][n] = team
		cutShort := line.WasSetter() || !seats.at(n).inPlay()
		if cutShort && rd.Start.Scoring == firstScoring {
			continue
		}
		members[team] = members[team].with(line.Points, cutShort)
		setting[team] = setting[team] || line.WasSetter()
	}
	for i, before := range t.Tallies {
		// A team whose players were all away did not play. One that only set is credited as a player would be.
		team := members[i+1]
		onlySet := team.Whole == 0 && setting[i+1]
		played := team.Whole > 0 || team.average() > 0
		if played || onlySet {
			t.Tallies[i] = before.with(team.average(), onlySet)
		}
	}
}

// scoreboard returns a line for each team, with those of some seats that are in it.
func (t *teams) scoreboard(seats []rules.Seat) []view.Team {
	lines := make([]view.Team, t.Count)
	for i, tally := range t.Tallies {
		lines[i].Points = tally.points()
	}
	for i, place := range placesOf(t.Count, func(i int) int { return lines[i].Points }) {
		lines[i].Number, lines[i].Rank, lines[i].IsTable = i+1, place, t.Choosing || t.Unasked || t.AtTables
		lines[i].Name = t.nameOf(i + 1)
	}
	for _, n := range seats {
		if team := t.Of[n]; team != 0 {
			lines[team-1].Seats = append(lines[team-1].Seats, n)
		}
	}
	return lines
}

// nameOf returns "" for a team that has no name.
func (t *teams) nameOf(team int) string {
	if team < 1 || team > len(t.Names) {
		return ""
	}
	return t.Names[team-1]
}

// lineUp returns the present teams with those who have played for them, or nothing until the teams have scored.
func (t *teams) lineUp() []view.LineUp {
	if len(t.Tallies) == 0 {
		return nil
	}
	lines := t.scoreboard(nil)
	for _, inRound := range t.Played {
		for n, team := range inRound {
			if team != 0 && !slices.Contains(lines[team-1].Seats, n) {
				lines[team-1].Seats = append(lines[team-1].Seats, n)
			}
		}
	}
	for _, line := range lines {
		slices.Sort(line.Seats)
	}
	return []view.LineUp{{First: t.First, Last: t.Last, Teams: lines}}
}

// teamSizes has how many players some teams have, by the teams' numbers.
type teamSizes map[int]int

// sizes returns how many of some seats each team has.
func (t *teams) sizes(seats []rules.Seat) teamSizes {
	sizes := teamSizes{}
	for _, team := range t.scoreboard(seats) {
		sizes[team.Number] = len(team.Seats)
	}
	return sizes
}

// smallest returns the number of the team that has the fewest, or 0 if there is no team.
func (sizes teamSizes) smallest() int {
	if len(sizes) == 0 {
		return 0
	}
	return slices.MinFunc(slices.Sorted(maps.Keys(sizes)), func(a, b int) int { return sizes[a] - sizes[b] })
}

// fillSmallest counts one more into the smallest team, and returns that team's number.
func (sizes teamSizes) fillSmallest() int {
	team := sizes.smallest()
	if team != 0 {
		sizes[team]++
	}
	return team
}

func grownTo[T any](list []T, length int) []T {
	return append(list, make([]T, max(0, length-len(list)))...)
}
