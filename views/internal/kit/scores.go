package kit

import (
	"cmp"
	"math"
	"slices"

	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// Points returns "90 points".
func Points(l *locale.Language, n int) string { return l.N("%d point", "%d points", n) }

// Ranked returns the players, best first, and then those whose figures are hidden.
func Ranked(players []view.Player) []view.Player {
	place := func(p view.Player) int { return cmp.Or(p.Rank, math.MaxInt) }
	return slices.SortedStableFunc(slices.Values(players), func(a, b view.Player) int { return cmp.Compare(place(a), place(b)) })
}

// RankedTeams returns the teams that have players or points, best first.
func RankedTeams(teams []view.Team) []view.Team {
	teams = slices.DeleteFunc(slices.Clone(teams), func(t view.Team) bool { return len(t.Seats) == 0 && t.Points == 0 })
	slices.SortStableFunc(teams, func(a, b view.Team) int { return cmp.Compare(a.Rank, b.Rank) })
	return teams
}
