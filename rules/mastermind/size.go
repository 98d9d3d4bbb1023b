package mastermind

import (
	"math"
	"math/rand/v2"

	"guessroom/rules"
)

// A Size is how many pegs and colours a game has, up to 8 and 10.
type Size struct {
	Length int `json:"length"`
	Colors int `json:"colors"`
	// NoRepeats is set if the code has no colour twice. A guess still may.
	NoRepeats bool `json:"no_repeats,omitempty"`
}

// Codes returns how many codes there are.
func (s Size) Codes() int {
	if !s.NoRepeats {
		return s.guesses()
	}
	codes := 1
	for place := range s.Length {
		codes *= s.Colors - place
	}
	return codes
}

func (s Size) guesses() int { return int(math.Round(math.Pow(float64(s.Colors), float64(s.Length)))) }

// allows reports whether some pegs, which must be valid, could be the code for all that the size says.
func (s Size) allows(code Packed) bool { return !s.NoRepeats || code.counts>>mostColors == 0 }

// checkCode refuses what cannot be the code.
func (s Size) checkCode(refusal, code string) error {
	switch {
	case !valid(code, s.Length, s.Colors):
		return rules.BadInput.RefuseN(refusal, "A code has %[1]d digit, from 0 to %[2]d.", "A code has %[1]d digits, each from 0 to %[2]d.", s.Length, s.Colors-1)
	case !s.allows(Pack(code)):
		return rules.BadInput.Refuse(refusal, "In this game the code has no colour twice.")
	}
	return nil
}

// randomPegs returns any of the guesses that can be made.
func (s Size) randomPegs(rng *rand.Rand) string {
	pegs := make([]byte, s.Length)
	for i := range pegs {
		pegs[i] = symbols[rng.IntN(s.Colors)]
	}
	return string(pegs)
}

// randomCode returns any of the codes, each as likely as another.
func (s Size) randomCode(rng *rand.Rand) string {
	for {
		if pegs := s.randomPegs(rng); s.allows(Pack(pegs)) {
			return pegs
		}
	}
}
