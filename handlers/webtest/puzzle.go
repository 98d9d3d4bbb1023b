package webtest

import (
	"encoding/json"

	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
)

// RightAnswer works the puzzle in a view out, from what that shows.
func RightAnswer(view Reply) string {
	right, _ := answers(view)
	return right
}

// WrongAnswer returns one that the puzzle in a view would take, but that is not right.
func WrongAnswer(view Reply) string {
	_, wrong := answers(view)
	return wrong
}

func answers(view Reply) (right, wrong string) {
	var seen struct {
		Round struct {
			Board struct {
				mastermind.Size
				Given []mastermind.Guess
				Seen  []highlow.Card
			}
		}
	}
	_ = json.Unmarshal([]byte(view.Body), &seen) // Any other body fails below.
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

// Answer answers the client's puzzle in a round, or for "" in the default one.
func (c *Client) Answer(round string, right bool) Reply {
	c.T.Helper()
	view := c.OK(c.Get("?round=" + round))
	move, value := map[string]string{"mastermind": "guess", "highlow": "call"}[view.Text("round.game")], WrongAnswer(view)
	if right {
		value = RightAnswer(view)
	}
	return c.OK(c.Post("moves", Fields{"move": move, "value": value, "round": round}))
}
