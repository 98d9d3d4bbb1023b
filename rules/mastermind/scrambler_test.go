package mastermind

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"guessroom/rules"
)

func TestScrambledCodesAreDistinctWhileThereAreEnough(t *testing.T) {
	for code, want := range map[string]int{"1122": 30, "2222": 6} {
		for seed := range uint64(20) {
			g, rng := newGame(1, rules.Settings{"length": "4", "colors": "6", "codes": "scrambled"}).(*game), rand.New(rand.NewPCG(seed, 0))
			play := func(m rules.Move) {
				events, err := g.Decide(m, rng)
				for _, e := range events {
					err = errors.Join(err, g.Apply(e))
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			play(rules.Move{Seat: 1, Name: "set", Value: code})
			for seat := rules.Seat(2); seat < 32; seat++ {
				play(rules.Move{Name: rules.Join, Seats: []rules.Seat{seat}})
				if seat%2 == 0 { // the others get theirs together, at the end
					play(rules.Move{Seat: seat, Name: "guess", Value: "0123"})
				}
			}
			play(rules.Move{Name: rules.End})
			all := g.codesInUse()
			if len(all) != want {
				t.Fatalf("seed %d: %s has %d scrambles", seed, code, len(all))
			}
			for scrambled, uses := range all {
				if uses != 30/want {
					t.Fatalf("seed %d: %d boards have %s for %s", seed, uses, scrambled, code)
				}
			}
		}
	}
}

func TestTheComputerScramblesNoCodeOfOneColour(t *testing.T) {
	g, rng := newGame(rules.Nobody, rules.Settings{"length": "3", "colors": "5", "codes": "scrambled"}).(*game), rand.New(rand.NewPCG(1, 0))
	for range 500 {
		if code := g.drawCode(rng); strings.Count(code, code[:1]) == 3 {
			t.Fatal(code)
		}
	}
}
