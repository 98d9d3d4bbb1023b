package mastermind

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
)

// A Scramble makes one side's code of the setter's. It keeps the pattern of repeats,
// so every side's code is as hard to find.
type Scramble struct {
	Colors []int `json:"colors"` // what each of the setter's colours becomes
	Places []int `json:"places"` // which of the setter's places each place takes, from 0
}

func (s *Scramble) apply(code string) string {
	if s == nil || code == "" {
		return code
	}
	pegs := make([]byte, len(code))
	for place, from := range s.Places {
		pegs[place] = "0123456789"[s.Colors[code[from]-'0']]
	}
	return string(pegs)
}

type scrambled struct {
	Side int `json:"side"`
	Scramble
}

// codeOf returns the code that a side is after, with the fact of its scramble if
// that has to be drawn first.
func (g *game) codeOf(side int, rng *rand.Rand) (string, []rules.Event) {
	if b := g.board(side); !g.scrambles || b.scramble != nil {
		return b.scramble.apply(g.code), nil
	}
	e := scrambled{side, Scramble{Colors: rng.Perm(g.colors), Places: rng.Perm(g.length)}}
	return e.apply(g.code), []rules.Event{rules.Fact(kindScrambled, e)}
}

func (g *game) scrambled(e scrambled) error {
	if !g.roster.HasSide(e.Side) || !isPermutation(e.Colors, g.colors) || !isPermutation(e.Places, g.length) {
		return fmt.Errorf("side %d cannot have that scramble", e.Side)
	}
	b := g.board(e.Side)
	b.scramble = &e.Scramble
	g.put(e.Side, b)
	return nil
}

func isPermutation(list []int, n int) bool {
	for i, value := range slices.Sorted(slices.Values(list)) {
		if value != i {
			return false
		}
	}
	return len(list) == n
}
