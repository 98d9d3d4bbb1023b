package mastermind

import (
	"math/rand/v2"
	"testing"
)

func TestAMadePuzzleIsAppraisedAtItsOwnLevel(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for level := 1; level <= len(ladder()); level++ {
		for range 5 {
			shown, err := Rulebook().Show(makePuzzle(level, rng))
			if found := appraise(shown.Posed); err != nil || found.Answers != 1 || found.Level != level || shown.Posed.(Board).Code != "" {
				t.Errorf("level %d: %+v, %v", level, found, err)
			}
		}
	}
}
