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

// everyCombination is listed once, since a class at its own pace has scores of locks to make and to review.
var everyCombination = sync.OnceValue(func() mastermind.Field { return mastermind.NewField(size(), nil) })

// drawChain returns true clues, none of them the combination itself, of which
// each rules something out and the last leaves only the combination.
func drawChain(combination int, rng *rand.Rand) []Clue {
	secret := mastermind.Pack(digits(combination))
	for {
		var chain []Clue
		possible := everyCombination()
		for possible.Remaining > 1 && len(chain) < maxClues {
			n := rng.IntN(combinations)
			clue := Clue{Code: digits(n), Feedback: secret.Score(mastermind.Pack(digits(n)), wheels)}
			if left := possible.After(clue); n != combination && left.Remaining < possible.Remaining {
				chain, possible = append(chain, clue), left
			}
		}
		if possible.Remaining == 1 && len(chain) >= minClues {
			return chain
		}
	}
}
