package highlow

import (
	"context"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
)

// SureAbove is the chance of being right above which it pays to be sure.
const SureAbove = float64(-sureWrong) / (sureRight - sureWrong - plainRight)

// Odds counts the cards that are left, against the last of those seen.
func Odds(seen []Card) (odds Split) {
	const suits = deckSize / King
	shown := seen[len(seen)-1]
	odds = Split{Lower: suits * (shown.Value - Ace), Equal: suits, Higher: suits * (King - shown.Value)}
	for _, card := range seen {
		odds.add(RightCall(shown, card), -1)
	}
	return odds
}

// Total returns the sum of the three counts.
func (s *Split) Total() int { return s.Lower + s.Equal + s.Higher }

// Chance returns the call's share of the Total.
func (s *Split) Chance(call Call) float64 { return float64(s.Of(call)) / float64(max(1, s.Total())) }

// Likeliest returns a call that has the largest count.
func (s *Split) Likeliest() Call {
	return slices.MaxFunc([]Call{Higher, Lower, Equal}, func(a, b Call) int { return s.Of(a) - s.Of(b) })
}

// Good reports whether no call has a larger count.
func (s *Split) Good(call Call) bool { return call != "" && s.Of(call) == s.Of(s.Likeliest()) }

// think counts cards if it is hard, and otherwise goes by the one that is
// showing. Easy calls at random one time in three.
func think(_ context.Context, board, _ any, s rules.Strength, rng *rand.Rand) (rules.Move, error) {
	b := board.(Board)
	if !b.Open {
		return rules.Move{}, nil
	}
	if s != rules.Hard {
		b.Seen = b.Seen[len(b.Seen)-1:]
	}
	odds := Odds(b.Seen)
	m := rules.Move{Name: "call", Value: string(odds.Likeliest())}
	if s == rules.Easy && rng.IntN(3) == 0 {
		m.Value = string(EveryCall()[rng.IntN(3)])
	} else if b.Stakes && odds.Chance(odds.Likeliest()) > SureAbove {
		m.Name = "sure"
	}
	return m, nil
}
