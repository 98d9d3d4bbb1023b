package rulestest

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"guessroom/rules"
)

// checkPositions holds games that start from the mode's positions, and from each level of its ladder,
// to the same contract as any other. It also has nonsense refused.
func checkPositions(t *testing.T, mode Mode) {
	t.Helper()
	if len(mode.Positions) == 0 {
		t.Errorf("%v: the mode has no Positions", mode.Options)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	settings, _ := mode.Book.Settle(mode.Options) // Sit has taken them
	var positions []rules.Position
	for _, text := range mode.Positions {
		positions = append(positions, Position(t, mode.Book, mode.Options, text))
	}
	for level := 1; level <= mode.Book.Positions.Levels; level++ {
		positions = append(positions, mode.Book.Positions.Make(level, rng))
	}
	for i, at := range positions {
		seed := uint64(i)
		table := SitAt(t, mode.Book, mode.Options, seed, at, 2, 3, 4)
		switch {
		case !table.Game.Status().Puzzle:
			check(t, mode, seed, rules.Nobody, table)
		case settings.SharedSides(): // No room plays a puzzle that way.
			continue
		default:
			check(t, withPuzzleTwin(mode), seed, rules.Nobody, table)
		}
		checkComputers(t, mode, SitAt(t, mode.Book, mode.Options, seed, at, 2, 3, 4))
	}
	for _, text := range []string{"", " ", "-1", "x y", "\xff \xfe", strings.Repeat("1 ", 5000), strings.Repeat("1", 5000)} {
		_, err := mode.Book.Positions.Read(text, settings, rng)
		if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || refusal.Reason != rules.BadInput {
			t.Errorf("the position %.20q gets %v", text, err)
		}
	}
}

// withPuzzleTwin changes what is secret in every puzzle: the others' answers, and whether those were right.
func withPuzzleTwin(mode Mode) Mode {
	mode.Twin = func(log []Fields, _ rules.Game, s rules.Seat) bool {
		for _, e := range log {
			if e["kind"] == "answered" && e["seat"] != float64(s) {
				e["value"], e["right"] = "other", e["right"] == false
			}
		}
		return true
	}
	return mode
}
