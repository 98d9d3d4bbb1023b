package room

import (
	"slices"

	"guessroom/rules"
)

// A teamScore is the present teams' part in the rounds from first to last.
type teamScore struct {
	first, last int
	tallies     []tally // by team
}

// scoreTeams gives each team its guessers' average, so that a smaller team is at
// no loss, and later moves and arrivals change nothing.
func (s *state) scoreTeams(rd *round, lines map[rules.Seat]Line) {
	if rd.redealt || rd.isHomework() || s.teams < 2 {
		return
	}
	teamOf := map[rules.Seat]int{}
	for _, part := range rd.parts() {
		teamOf[part.Seat] = s.seat(part.Seat).team
		if rd.Settings.Teams() && part.Guessed {
			teamOf[part.Seat] = part.Side
		}
	}
	members, setting := map[int]tally{}, map[int]bool{}
	for seat, line := range lines {
		team, set := teamOf[seat], line.WasSetter()
		cutShort := set || s.seat(seat).standing != inPlay
		if cutShort && rd.Scoring == firstScoring {
			continue
		}
		members[team] = members[team].with(line.Points, cutShort)
		setting[team] = setting[team] || set
	}
	if s.teamScore == nil {
		s.teamScore = &teamScore{first: rd.Round, tallies: make([]tally, s.teams)}
	}
	s.teamScore.last = rd.Round
	for i, before := range s.teamScore.tallies {
		// A team whose players were all away did not play. One that only set is
		// credited as a player would be.
		team := members[i+1]
		onlySet := team.guessed == 0 && setting[i+1]
		played := team.guessed > 0 || team.average() > 0
		if played || onlySet {
			s.teamScore.tallies[i] = before.with(team.average(), onlySet)
		}
	}
}

func (s *state) teamScores() []Team {
	teams := make([]Team, s.teams)
	for i, seats := range s.teamSeats(func(s *seat) bool { return s.standing == inPlay }) {
		teams[i] = Team{Number: i + 1, Seats: seats}
		if s.teamScore != nil {
			teams[i].Points = s.teamScore.tallies[i].points()
		}
	}
	rank(teams, func(t *Team) (int, *int) { return t.Points, &t.Rank })
	return teams
}

// lineUps returns every deal of teams that has scored, with those who have since left.
func (s *state) lineUps() []LineUp {
	past := slices.Clip(s.pastTeams)
	if s.teamScore == nil {
		return past
	}
	teams := s.teamScores()
	for i, seats := range s.teamSeats((*seat).scored) {
		teams[i].Seats = seats
	}
	return append(past, LineUp{First: s.teamScore.first, Last: s.teamScore.last, Teams: teams})
}
