package highlow

import (
	"context"

	"guessroom/rules"
)

// A Review is the true odds of each call, and how everybody did against them.
type Review struct {
	Calls    []ReviewedCall    `json:"calls"`
	Guessers []ReviewedGuesser `json:"guessers"`
	// Best is the Skill of always making the likeliest call.
	Best float64 `json:"best"`
}

// A ReviewedCall is a card that was called on. Its own Split is the cards left.
type ReviewedCall struct {
	Card Card `json:"card"`
	Split
	Next   Card  `json:"next"`
	Answer Call  `json:"answer"`
	Class  Split `json:"class"` // the guessers' calls
}

// Good reports whether no call was likelier.
func (c *ReviewedCall) Good(call Call) bool { return call != "" && c.Of(call) == c.Of(c.Likeliest()) }

// A ReviewedGuesser has the right calls that they could expect as their Skill.
// Calls made for fun count too.
type ReviewedGuesser struct {
	Seat      rules.Seat `json:"seat"`
	Calls     []Call     `json:"calls"`
	SureCalls []int      `json:"sure_calls"`
	Right     int        `json:"right"`
	Good      int        `json:"good"`
	rules.Skill
}

func review(_ context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
	b := board.(Board)
	r := Review{Calls: make([]ReviewedCall, len(b.Reveals)), Guessers: make([]ReviewedGuesser, len(b.Guessers))}
	for i, reveal := range b.Reveals {
		seen := i + 1
		if b.Pairs {
			seen += i
		}
		c := ReviewedCall{Card: reveal.Shown, Split: Odds(b.Seen[:seen]), Next: reveal.Card, Answer: reveal.Answer, Class: reveal.Split}
		r.Calls[i], r.Best = c, r.Best+c.Chance(c.Likeliest())
	}
	skills := map[rules.Seat]rules.Skill{}
	for i, guesser := range b.Guessers {
		h := hands[guesser.Seat].(Hand)
		g := ReviewedGuesser{Seat: guesser.Seat, Calls: h.Calls, SureCalls: h.SureCalls}
		for n, call := range h.Calls {
			g.Skill.Skill += r.Calls[n].Chance(call)
			if call == r.Calls[n].Answer {
				g.Right++
			}
			if r.Calls[n].Good(call) {
				g.Good++
			}
		}
		g.Luck = float64(g.Right) - g.Skill.Skill
		r.Guessers[i], skills[g.Seat] = g, g.Skill
	}
	return rules.Review{Findings: r, Skills: skills}, nil
}
