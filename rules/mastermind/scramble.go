package mastermind

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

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

// mostDraws is far more than it takes to find the last free code of a pattern that has few.
const mostDraws = 1000

// A scrambler draws the scrambles of one decision, so that no two sides have the same code while the pattern has enough.
type scrambler struct {
	*game
	rng  *rand.Rand
	uses map[string]int // how many sides have each code. It is nil until the first draw
}

// codeOf returns the code that a side is after, with the fact of its scramble if
// that has to be drawn first.
func (s *scrambler) codeOf(side int) (string, []rules.Event) {
	if b := s.boards.of(side); !s.scrambles || b.scramble != nil || s.code == "" {
		return s.secretOf(b), nil
	}
	if s.uses == nil {
		s.uses = s.codesInUse()
	}
	best := s.draw()
	for range mostDraws {
		uses := s.uses[best.apply(s.code)]
		if uses == 0 || s.fair { // Knowing that a rival has another code would be a help.
			break
		}
		if other := s.draw(); s.uses[other.apply(s.code)] < uses {
			best = other
		}
	}
	code := best.apply(s.code)
	s.uses[code]++
	return code, []rules.Event{rules.Fact(kindScrambled, scrambled{side, best})}
}

func (s *scrambler) draw() Scramble {
	return Scramble{Colors: s.rng.Perm(s.colors), Places: s.rng.Perm(s.length)}
}

func (g *game) codesInUse() map[string]int {
	uses := map[string]int{}
	for _, b := range g.boards {
		if b.scramble != nil {
			uses[b.scramble.apply(g.code)]++
		}
	}
	return uses
}

// drawCode returns the computer's code. One of a single colour has too few scrambles for a class.
func (g *game) drawCode(rng *rand.Rand) string {
	for {
		if code := g.size().randomCode(rng); !g.scrambles || strings.Count(code, code[:1]) < g.length {
			return code
		}
	}
}

func (g *game) scrambled(e scrambled) error {
	if !g.roster.HasSide(e.Side) || !isPermutation(e.Colors, g.colors) || !isPermutation(e.Places, g.length) {
		return fmt.Errorf("side %d cannot have that scramble", e.Side)
	}
	b := g.boards.of(e.Side)
	b.scramble = &e.Scramble
	g.boards.put(e.Side, b)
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
