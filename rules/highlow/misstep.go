package highlow

import (
	"slices"

	"guessroom/rules"
)

// Misstep makes the round a rules.Coach. It counts the latest calls that were against the odds.
func (r *round) Misstep(s rules.Seat) rules.Misstep {
	calls, run := r.records[s].calls, 0
	for n, call := range slices.Backward(calls) {
		odds := Odds(r.seen()[:seenAtCall(n, r.pairs)])
		if call == "" || odds.Of(call) == odds.Of(odds.Likeliest()) {
			break
		}
		run++
	}
	if run < rules.MisstepMoves {
		return rules.Misstep{}
	}
	return rules.Misstep{Moves: run}
}
