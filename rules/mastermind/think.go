package mastermind

import (
	"context"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
)

// think guesses a code that fits the last two answers if it is easy, and all of
// them if it is medium. Hard plays MostParts after any opening. In a vote it
// backs the leading proposal, unless it can see that that is not the code.
func think(ctx context.Context, board, hand any, s rules.Strength, rng *rand.Rand) (rules.Move, error) {
	b, h := board.(Board), hand.(Hand)
	if b.Duel && !b.CodeSet {
		return rules.Move{Name: "set", Value: b.randomCode(rng)}, nil
	}
	guesses := slices.Concat(b.Given, h.Guesses)
	if s == rules.Easy {
		guesses = guesses[max(0, len(guesses)-2):]
	}
	f := NewField(b.Size, guesses)
	m := rules.Move{Name: "guess"}
	var err error
	if leader, ok := h.Proposals.Leading(); ok && f.fits(Pack(leader.Code)) {
		m.Value = leader.Code
	} else if s == rules.Hard && len(h.Guesses) > 0 {
		m.Value, err = f.Best(ctx, MostParts)
	}
	if m.Value == "" {
		m.Value = f.random(rng)
	}
	return m, err
}
