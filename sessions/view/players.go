package view

import (
	"cmp"
	"slices"

	"guessroom/rules"
)

// A Player is a line of the scoreboard, which counts the present lesson. In Results it
// counts every lesson.
type Player struct {
	Seat    rules.Seat
	Name    string
	Kind    Kind
	Team    int // 0 for none
	Present bool
	Left    bool
	// Newcomer is set until the player has guessed, or been there for a whole round.
	Newcomer bool

	Points int
	Rank   int
	Credit int // the part of Points that is for having been the setter
	Set    int // how many rounds the Credit is for
	// AllPoints and AllRank count every lesson.
	AllPoints, AllRank int
	// Hidden is set in place of the present lesson's figures, and AllHidden in place of those for every lesson.
	Hidden, AllHidden bool

	Gained int // the points earned as a guesser in the round in focus
	Climb  int // how many places that round has raised the player, once it is over
	// Guessed and WasSetter are the player's roles in that round. Somebody who was not
	// there has neither, and nobody has any in a round that does not count.
	Guessed, WasSetter bool
}

// NeverPlayed reports whether the line is only that of a name on the class list.
func (p Player) NeverPlayed() bool { return p.Left && p.Newcomer }

// HasPlace reports whether a player who has some points counts in a ranking. A newcomer's 0 is not last place.
func (p Player) HasPlace(points int) bool { return !p.Newcomer || points != 0 }

// MostLeaders is how many players or teams are named as having the most points.
const MostLeaders = 5

// AboveTheBottom returns the lines that may be named for their points, the best first. It leaves out those on 0 and
// those in last place. If all are level, nobody is last.
func AboveTheBottom[T any, P int | float64](lines []T, points func(T) P) []T {
	if len(lines) == 0 {
		return nil
	}
	best := slices.Clone(lines)
	slices.SortStableFunc(best, func(a, b T) int { return cmp.Compare(points(b), points(a)) })
	top, bottom := points(best[0]), points(best[len(best)-1])
	return slices.DeleteFunc(best, func(line T) bool { return points(line) == 0 || points(line) == bottom && bottom < top })
}

// Leaders returns the first MostLeaders of those AboveTheBottom, and any who are level with the last of them.
func Leaders[T any, P int | float64](lines []T, points func(T) P) []T {
	best := AboveTheBottom(lines, points)
	if len(best) <= MostLeaders {
		return best
	}
	least := points(best[MostLeaders-1])
	return slices.DeleteFunc(best, func(line T) bool { return points(line) < least })
}

// A Kind says who makes a seat's moves.
type Kind string

// The kinds of player.
const (
	Person   Kind = "person"
	Program  Kind = "program" // somebody's own, which plays over the JSON routes
	Computer Kind = "computer"
)

// MaxTeams is the most teams that a room can have.
const MaxTeams = 100

// A Team is a line of the teams' scoreboard, which starts from zero when teams are dealt.
type Team struct {
	Number int
	Seats  []rules.Seat
	Points int
	Rank   int
	// IsTable is set if its players know it as a table, since they have chosen it as one or played at it.
	IsTable bool
	Name    string // empty unless the host has given it one
}

// A LineUp is the teams of one deal, with their scores over the rounds from First to Last.
type LineUp struct {
	First, Last int
	Teams       []Team
}
