package mastermind

import (
	"slices"
	"sort"

	"guessroom/rules"
)

// A board is one side's play. The zero value is an empty one.
type board struct {
	side     int
	guesses  []Guess    // Snapshots share this list, so it is only appended to.
	feedback []Feedback // the public part of guesses, also only appended to
	left     *Hint      // nil until the first guess
	scramble *Scramble  // nil until the first guess or the end, and unless the game scrambles
	vote     rules.Vote
	solved   bool
	points   int

	chosen, target string      // in a duel, the code that the side has chosen, and the one that it is after
	knowsPattern   func() bool // see settlesPattern. It is nil until the first guess, and unless the game is fair
}

// boards are in the order of their sides. Every move reads them all, and a map would scatter them over memory.
type boards []board

func (all boards) find(side int) (place int, found bool) {
	place = sort.Search(len(all), func(i int) bool { return all[i].side >= side })
	return place, place < len(all) && all[place].side == side
}

// of returns a side's board, which is empty if the side has done nothing yet.
func (all boards) of(side int) board {
	if i, found := all.find(side); found {
		return all[i]
	}
	return board{}
}

func (all *boards) put(side int, b board) {
	b.side = side
	if i, found := all.find(side); found {
		(*all)[i] = b
	} else {
		*all = slices.Insert(*all, i, b)
	}
}
