package bikelock

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"guessroom/rules/mastermind"
)

func TestEveryCombinationGetsAChainThatLeavesOnlyIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range combinations {
		chain, possible := drawChain(n, rng), everyCombination()
		for _, clue := range chain {
			engine, _ := mastermind.WithCode(digits(n), 10)
			truth, err := engine.Guess(clue.Code)
			left := clue.sift(possible)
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

func TestTheThreeWheelPuzzle(t *testing.T) {
	left := map[int][]string{}
	for n := range 1000 {
		code := fmt.Sprintf("%03d", n)
		for i, clue := range []Clue{{"682", mastermind.Feedback{Complete: 1}}, {"614", mastermind.Feedback{Partial: 1}}, {"206", mastermind.Feedback{Partial: 2}}} {
			if mastermind.Pack(code).Score(mastermind.Pack(clue.Code), 3) != clue.Feedback {
				break
			}
			left[i] = append(left[i], code)
		}
	}
	if got := fmt.Sprint(len(left[0]), len(left[1]), left[2]); got != "192 38 [042]" {
		t.Errorf("left: %s", got)
	}
}
