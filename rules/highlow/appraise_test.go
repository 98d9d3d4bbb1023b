package highlow

import (
	"math/rand/v2"
	"testing"
)

func TestAMadePuzzleIsAppraisedAtItsOwnLevel(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for level := 1; level < len(ladder()); level++ { // The last level is a mix of the others.
		for range 50 {
			shown, err := Rulebook().Show(makePuzzle(level, rng))
			if found := appraise(shown.Posed); err != nil || found.Answers != 1 || found.Level != level {
				t.Fatalf("level %d: %+v, %v", level, found, err)
			}
		}
	}
}
