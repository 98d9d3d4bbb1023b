package bikelock

import (
	"math/rand/v2"
	"sync"

	"guessroom/rules/mastermind"
)

// A Clue is four digits and their MasterMind score against the combination.
type Clue = mastermind.Guess

func size() mastermind.Size { return mastermind.Size{Length: wheels, Colors: 10} }

// The fewest and the most clues in a chain.
const (
	minClues = 5
	maxClues = 8
)

// everyCombination is indexed by number, and is never changed.
var everyCombination = sync.OnceValue(func() []mastermind.Packed {
	all := make([]mastermind.Packed, combinations)
	for n := range all {
		all[n] = mastermind.Pack(digits(n))
	}
	return all
})

// drawChain returns true clues, none of them the combination itself, of which
// each rules something out and the last leaves only the combination.
func drawChain(combination int, rng *rand.Rand) []Clue {
	all := everyCombination()
	for {
		var chain []Clue
		possible := all
		for len(possible) > 1 && len(chain) < maxClues {
			n := rng.IntN(combinations)
			clue := Clue{Code: digits(n), Feedback: all[combination].Score(all[n], wheels)}
			if left := sift(possible, clue); n != combination && len(left) < len(possible) {
				chain, possible = append(chain, clue), left
			}
		}
		if len(possible) == 1 && len(chain) >= minClues {
			return chain
		}
	}
}

// sift returns the combinations that the clue is true of.
func sift(possible []mastermind.Packed, c Clue) (left []mastermind.Packed) {
	code, want := mastermind.Pack(c.Code), c.Feedback
	for _, p := range possible {
		if p.Score(code, wheels) == want {
			left = append(left, p)
		}
	}
	return left
}
