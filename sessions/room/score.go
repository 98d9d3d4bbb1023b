package room

import (
	"slices"

	"guessroom/rules"
)

// A tally is a seat's part in the finished rounds.
type tally struct {
	earned  int // points as a guesser
	guessed int // rounds as a guesser
	set     int // rounds as the setter
}

// points credits each round as the setter with the player's own average as a
// guesser, so that setting costs no place.
func (t tally) points() int {
	if t.guessed == 0 {
		return 0
	}
	return t.earned + (t.set*t.earned+t.guessed/2)/t.guessed
}

// count adds a finished round to the tallies. One that ended before anybody
// had guessed was a false start, and must not pull averages down.
func (s *state) count(status rules.Status) {
	if !slices.ContainsFunc(status.Results, func(r rules.Result) bool { return r.Spent > 0 }) {
		return
	}
	for _, result := range status.Results {
		t := &s.seat(result.Seat).tally
		t.earned += result.Points
		t.guessed++
	}
	if status.Setter != rules.Computer {
		s.seat(status.Setter).tally.set++
	}
}

// rank gives each player their place. Equal points share one.
func rank(players []Player) {
	points := make([]int, len(players))
	for i, p := range players {
		points[i] = -p.Points
	}
	slices.Sort(points)
	for i, p := range players {
		ahead, _ := slices.BinarySearch(points, -p.Points)
		players[i].Rank = ahead + 1
	}
}
