package kit

import (
	"cmp"
	"slices"

	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// Points returns "90 points".
func Points(l *locale.Language, n int) string { return l.N("%d point", "%d points", n) }

// Ranked returns the players, best first.
func Ranked(players []view.Player) []view.Player {
	return slices.SortedStableFunc(slices.Values(players), func(a, b view.Player) int { return cmp.Compare(a.Rank, b.Rank) })
}

// RankedTeams returns the teams that have players or points, best first.
func RankedTeams(teams []view.Team) []view.Team {
	teams = slices.DeleteFunc(slices.Clone(teams), func(t view.Team) bool { return len(t.Seats) == 0 && t.Points == 0 })
	slices.SortStableFunc(teams, func(a, b view.Team) int { return cmp.Compare(a.Rank, b.Rank) })
	return teams
}
