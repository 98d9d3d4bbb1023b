package room

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// A Team is a line of the teams' scoreboard, which starts when they are dealt.
type Team struct {
	Number int
	Seats  []rules.Seat
	Points int
	Rank   int
}

// A LineUp is the teams of one deal, with their scores over the rounds from First to Last.
type LineUp struct {
	First, Last int
	Teams       []Team
}

// A teamScore is the present teams' part in the rounds from first to last.
type teamScore struct {
	first, last int
	tallies     []tally // by team
}

// scoreTeams gives each team its guessers' average, so that a smaller team is at
// no loss, and later moves and arrivals change nothing.
func (s *state) scoreTeams(lines map[rules.Seat]Line, parts []table.Part) {
	if s.round.redealt || s.teams == 0 {
		return
	}
	teamOf := map[rules.Seat]int{}
	for _, part := range parts {
		teamOf[part.Seat] = s.seat(part.Seat).team
		if s.round.settings.Teams() && part.Guessed {
			teamOf[part.Seat] = part.Side
		}
	}
	members, setting := map[int]tally{}, map[int]bool{}
	for seat, line := range lines {
		team, set := teamOf[seat], line.Set || line.AlsoSet
		cutShort := set || s.seat(seat).standing != inPlay
		if cutShort && s.round.scoring == firstScoring {
			continue
		}
		members[team] = members[team].with(line.Points, cutShort)
		setting[team] = setting[team] || set
	}
	if s.teamScore == nil {
		s.teamScore = &teamScore{first: s.round.number, tallies: make([]tally, s.teams)}
	}
	s.teamScore.last = s.round.number
	for i, before := range s.teamScore.tallies {
		// A team whose players were all away did not play. One that only set is
		// credited as a player would be.
		if team := members[i+1]; team.guessed > 0 || setting[i+1] || team.average() > 0 {
			s.teamScore.tallies[i] = before.with(team.average(), team.guessed == 0 && setting[i+1])
		}
	}
}

func (s *state) teamScores() []Team {
	teams := make([]Team, s.teams)
	for i := range teams {
		teams[i] = Team{Number: i + 1, Seats: s.where(func(s *seat) bool { return s.standing == inPlay && s.team == i+1 })}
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
	for i := range teams {
		teams[i].Seats = s.where(func(s *seat) bool { return s.scored() && s.team == i+1 })
	}
	return append(past, LineUp{First: s.teamScore.first, Last: s.teamScore.last, Teams: teams})
}
