package highlow

import (
	"context"
	"slices"

	"guessroom/rules"
)

// A Review is the true odds of each call, and how everybody did against them.
type Review struct {
	Calls    []ReviewedCall    `json:"calls"`
	Guessers []ReviewedGuesser `json:"guessers"`
	Stakes   bool              `json:"stakes"`
}

// A ReviewedCall is a card that was called on. Its own Split is the cards left.
type ReviewedCall struct {
	Card Card `json:"card"`
	Split
	Next   Card  `json:"next"`
	Answer Call  `json:"answer"`
	Class  Split `json:"class"` // the guessers' calls
}

// worth returns what a call scores on average.
func (c *ReviewedCall) worth(call Call, sure bool) float64 {
	if sure {
		return c.Chance(call)*(sureRight-sureWrong) + sureWrong
	}
	return c.Chance(call) * plainRight
}

// A ReviewedGuesser is judged on the calls that they made, also those for fun.
// Their Skill goes by what those score on average, from a coin tossed between lower and
// higher to the best calls, and their Luck is Right less Expected.
type ReviewedGuesser struct {
	Seat      rules.Seat `json:"seat"`
	Calls     []Call     `json:"calls"`
	SureCalls []int      `json:"sure_calls"`
	Made      int        `json:"made"`
	Right     int        `json:"right"`
	Good      int        `json:"good"`
	Expected  float64    `json:"expected"` // how many right calls the odds gave those that were made
	Best      float64    `json:"best"`     // what Expected would be for the likeliest calls on those cards
	// Rash counts sure calls that do not pay, and Timid plain ones that would.
	Rash  int `json:"rash"`
	Timid int `json:"timid"`
	rules.Skill
}

// The slips in an ordinary game.
const (
	AgainstTheOdds rules.Slip = "against the odds" // another call was likelier
	RashlySure     rules.Slip = "rashly sure"      // a sure call had too small a chance to pay
)

// Has reports whether a call on the card has a slip.
func (c *ReviewedCall) Has(slip rules.Slip, call Call, sure bool) bool {
	return slip == AgainstTheOdds && !c.Good(call) || slip == RashlySure && sure && c.Chance(call) < SureAbove
}

// seenAtCall is how many cards had been turned when a call, from 0, was made.
func seenAtCall(n int, pairs bool) int {
	if pairs {
		return 2*n + 1
	}
	return n + 1
}

func newReview(b Board) Review {
	r := Review{Stakes: b.Stakes, Calls: make([]ReviewedCall, len(b.Reveals)), Guessers: make([]ReviewedGuesser, len(b.Guessers))}
	for i, reveal := range b.Reveals {
		r.Calls[i] = ReviewedCall{Card: reveal.Shown, Split: Odds(b.Seen[:seenAtCall(i, b.Pairs)]), Next: reveal.Card, Answer: reveal.Answer, Class: reveal.Split}
	}
	return r
}

// merit is skill, with a call that was missed as a random one, so that skipping hard cards gains nothing. It is never below 0, which is what an unplayed game has.
func merit(board, hand any) float64 {
	r := newReview(board.(Board))
	g := r.judge(rules.Nobody, hand.(Hand))
	return max(0, g.Skill.Skill) * float64(g.Made) / float64(max(1, len(r.Calls)))
}

func review(_ context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
	b := board.(Board)
	if b.Puzzle != nil {
		return reviewPuzzle(b, hands), nil
	}
	r := newReview(b)
	skills := map[rules.Seat]rules.Skill{}
	var boards []rules.ReviewedBoard
	for i, guesser := range b.Guessers {
		g := r.judge(guesser.Seat, hands[guesser.Seat].(Hand))
		r.Guessers[i] = g
		if g.Made > 0 {
			skills[g.Seat] = g.Skill
			played := rules.ReviewedBoard{Seats: []rules.Seat{g.Seat}}
			played.Note(AgainstTheOdds, g.Good < g.Made)
			played.Note(RashlySure, g.Rash > 0)
			boards = append(boards, played)
		}
	}
	return rules.Review{Findings: r, Skills: skills, FindingsFor: r.onlyFor, Boards: boards}, nil
}

func (r *Review) judge(s rules.Seat, h Hand) ReviewedGuesser {
	g := ReviewedGuesser{Seat: s, Calls: h.Calls, SureCalls: h.SureCalls}
	var reasoning rules.Reasoning
	for n, call := range h.Calls {
		if call == "" {
			continue
		}
		c, sure := &r.Calls[n], slices.Contains(h.SureCalls, n+1)
		best := c.Chance(c.Likeliest())
		g.Made, g.Expected, g.Best = g.Made+1, g.Expected+c.Chance(call), g.Best+best
		byCoin := (c.worth(Lower, false) + c.worth(Higher, false)) / 2
		reasoning.Add(c.worth(call, sure), byCoin, c.worth(c.Likeliest(), r.Stakes && best > SureAbove))
		reasoning.Count(c.Good(call))
		if call == c.Answer {
			g.Right++
		}
		if c.Good(call) {
			g.Good++
		}
		if c.Has(RashlySure, call, sure) {
			g.Rash++
		} else if r.Stakes && !sure && c.Chance(call) > SureAbove {
			g.Timid++
		}
	}
	g.Skill = reasoning.Skill()
	g.Luck, g.Rated = float64(g.Right)-g.Expected, g.Made >= rules.EnoughMoves
	return g
}

func (r Review) onlyFor(seat rules.Seat) any {
	r.Guessers = slices.DeleteFunc(slices.Clone(r.Guessers), func(g ReviewedGuesser) bool { return g.Seat != seat })
	return r
}
