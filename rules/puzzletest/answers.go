// Package puzzletest answers puzzles for tests. It reads a room's JSON, and so knows only what a pupil is shown.
package puzzletest

import (
	"encoding/json"

	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
)

// Right works out the puzzle in a view.
func Right(view string) string {
	right, _ := answers(view)
	return right
}

// Wrong returns an answer that the puzzle in a view would take, but that is not right.
func Wrong(view string) string {
	_, wrong := answers(view)
	return wrong
}

// RightIf returns Right or Wrong.
func RightIf(right bool) func(view string) string {
	if right {
		return Right
	}
	return Wrong
}

func answers(view string) (right, wrong string) {
	var seen struct {
		Round struct {
			Board struct {
				mastermind.Size
				Given []mastermind.Guess
				Seen  []highlow.Card
			}
		}
	}
	_ = json.Unmarshal([]byte(view), &seen) // Any other body fails below.
	b := seen.Round.Board
	if b.Given != nil { // A row is never the answer to its own puzzle.
		f := mastermind.NewField(b.Size, b.Given)
		return f.Few(f.Remaining)[0], b.Given[0].Code
	}
	odds := highlow.Odds(b.Seen)
	for _, call := range highlow.EveryCall() {
		if !odds.Good(call) {
			wrong = string(call)
		}
	}
	return string(odds.Likeliest()), wrong
}
