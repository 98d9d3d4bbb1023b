package bikelock

import (
	"context"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

// think pulls a combination that fits the clues: the last three if it is easy,
// the last five if it is medium, and otherwise all. In a team it backs the leading
// proposal if that fits.
func think(_ context.Context, board, hand any, s rules.Strength, rng *rand.Rand) (rules.Move, error) {
	b, h := board.(Board), hand.(Hand)
	if b.Search != nil {
		return search(b.Search, h, s, rng), nil
	}
	recalled := map[rules.Strength]int{rules.Easy: 3, rules.Medium: 5, rules.Hard: maxClues}[s]
	f := mastermind.NewField(size(), b.Clues[max(0, len(b.Clues)-recalled):])
	if leader, ok := h.Proposals.Leading(); ok && leader.Code != Pass && f.RuledOutBy(leader.Code) == 0 {
		return rules.Move{Name: "unlock", Value: leader.Code}, nil
	}
	left := untried(f, h.Pulls)
	return rules.Move{Name: "unlock", Value: left[rng.IntN(len(left))]}, nil
}

// untried returns the field without the pulls that failed.
func untried(f mastermind.Field, pulls []Pull) []string {
	return slices.DeleteFunc(f.Few(combinations), func(code string) bool {
		return slices.ContainsFunc(pulls, func(p Pull) bool { return p.Code == code && !p.Opened })
	})
}

// search works through a claimed block, but strays from it now and then unless
// it is hard. With nothing to claim, it tries its luck in any unfinished block.
func search(s *Search, h Hand, strength rules.Strength, rng *rand.Rand) rules.Move {
	per := s.Size / blocks
	strays := rng.IntN(10) < map[rules.Strength]int{rules.Easy: 5, rules.Medium: 1}[strength]
	switch {
	case len(h.Claims) == 0 && slices.ContainsFunc(s.Blocks, func(b Block) bool { return b.Owner == rules.Nobody && b.Tried < per }):
		return rules.Move{Name: "claim"}
	case !s.Searching:
		return rules.Move{}
	case len(h.Claims) > 0 && !strays:
		return rules.Move{Name: "unlock", Value: h.Claims[0].Next}
	}
	order := rng.Perm(blocks)
	first, _ := s.Range(order[slices.IndexFunc(order, func(block int) bool { return s.Blocks[block].Tried < per })])
	return rules.Move{Name: "unlock", Value: digits(number(first) + rng.IntN(per))}
}
