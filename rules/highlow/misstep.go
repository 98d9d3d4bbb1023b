package highlow

import (
	"slices"

	"guessroom/rules"
)

// Misstep makes the game a rules.Coach. It counts the latest calls that were against the odds.
func (g *game) Misstep(s rules.Seat) rules.Misstep {
	calls, run := g.records[s].calls, 0
	for n, call := range slices.Backward(calls) {
		odds := Odds(g.seen()[:seenAtCall(n, g.pairs)])
		if call == "" || odds.Good(call) {
			break
		}
		run++
	}
	if run < rules.MisstepMoves {
		return rules.Misstep{}
	}
	return rules.Misstep{Moves: run}
}
