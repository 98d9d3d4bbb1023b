package bikelock

import (
	"math/rand/v2"
	"testing"

	"guessroom/rules/mastermind"
)

func TestEveryCombinationGetsAChainThatLeavesOnlyIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	all := make([]mastermind.Packed, combinations)
	for n := range all {
		all[n] = mastermind.Pack(digits(n))
	}
	for n := range combinations {
		chain, possible := drawChain(n, rng), all
		for _, clue := range chain {
			engine, _ := mastermind.WithCode(digits(n), 10)
			truth, err := engine.Guess(clue.Code)
			left := sift(possible, clue)
			if err != nil || truth != clue.Feedback || engine.Over() || len(left) >= len(possible) {
				t.Fatalf("%04d: %v is scored %v (%v), and takes %d to %d", n, clue, truth, err, len(possible), len(left))
			}
			possible = left
		}
		if len(chain) < 5 || len(chain) > 8 || len(possible) != 1 || possible[0] != mastermind.Pack(digits(n)) {
			t.Fatalf("%04d: %v leaves %d", n, chain, len(possible))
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
