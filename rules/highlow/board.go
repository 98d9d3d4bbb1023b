package highlow

import (
	"slices"

	"guessroom/rules"
)

// Board is what anyone may know of a round.
type Board struct {
	Pairs    bool      `json:"pairs"`
	Calls    int       `json:"calls"` // in the whole round
	Stakes   bool      `json:"stakes"`
	Lives    int       `json:"lives"` // at the start; 0 if the round has none
	Shuffles int       `json:"shuffles"`
	Cuts     int       `json:"cuts"`
	Card     *Card     `json:"card"` // the last one turned; null before the first
	Seen     []Card    `json:"seen"`
	Open     bool      `json:"open"`           // whether Card can be called on
	Hint     *Split    `json:"hint,omitempty"` // the Odds of that call
	Called   int       `json:"called"`
	Reveals  []Reveal  `json:"reveals"`
	Guessers []Guesser `json:"guessers"`
}

// Questions makes the Board a rules.Quiz.
func (b Board) Questions() (answers, choices []string) {
	answers = make([]string, len(b.Reveals))
	for i, reveal := range b.Reveals {
		answers[i] = string(reveal.Answer)
	}
	if b.Open {
		choices = []string{string(Lower), string(Equal), string(Higher)}
	}
	return answers, choices
}

// A Reveal is a call that has been settled.
type Reveal struct {
	Shown  Card  `json:"shown"`
	Card   Card  `json:"card"`
	Answer Call  `json:"answer"`
	Split  Split `json:"split"`
	Spared bool  `json:"spared"` // it would have put everyone out
}

// A Split is how many guessers made each call, or how many cards would make it right.
type Split struct {
	Lower  int `json:"lower"`
	Equal  int `json:"equal"`
	Higher int `json:"higher"`
}

// Of returns how many made the call.
func (s *Split) Of(call Call) int {
	switch call {
	case Lower:
		return s.Lower
	case Equal:
		return s.Equal
	case Higher:
		return s.Higher
	}
	return 0
}

func (s *Split) add(call Call, n int) {
	switch call {
	case Lower:
		s.Lower += n
	case Equal:
		s.Equal += n
	case Higher:
		s.Higher += n
	}
}

// A Guesser is one player's progress, without their call.
type Guesser struct {
	Seat   rules.Seat `json:"seat"`
	Called bool       `json:"called"`
	// WasRight is about the last of the Reveals.
	WasRight bool `json:"was_right"`
	Standing
}

// Standing is what a guesser has from the settled calls.
type Standing struct {
	Right int  `json:"right"`
	Score int  `json:"score"`
	Lives int  `json:"lives"`
	Out   bool `json:"out"`
	// OutOn is the call that took their last life, from 1, or 0. Later ones are for fun.
	OutOn int `json:"out_on"`
	// Late is set for somebody who was not in the round for one of its calls, and so
	// cannot win on lives.
	Late bool `json:"late"`
	// Gone is set for somebody who has left or taken over the deal. The Board lists
	// them once the round is over, if they made a call.
	Gone bool `json:"gone"`
}

// Hand is what one seat may know of a round. The dealer's holds no card.
type Hand struct {
	Role      rules.Role `json:"role"`
	Call      Call       `json:"call"`  // on the card that is showing, or ""
	Calls     []Call     `json:"calls"` // one for each of the Board's Reveals; "" if missing
	Sure      bool       `json:"sure"`
	SureCalls []int      `json:"sure_calls"` // which of Calls were, from 1
	Standing
}

func (r *round) Public() any {
	sides := r.roster.Shown(func(side int) bool { return r.over && r.records[rules.Seat(side)].made > 0 })
	b := Board{
		Pairs: r.pairs, Calls: r.length, Stakes: r.stakes, Lives: r.lives, Shuffles: r.shuffles, Cuts: r.cuts,
		Seen: r.seen(), Open: r.open(), Reveals: slices.Clip(r.reveals),
		Guessers: make([]Guesser, len(sides)),
	}
	if len(b.Seen) > 0 {
		b.Card = &b.Seen[len(b.Seen)-1]
	}
	if r.hints && b.Open {
		b.Hint = new(Odds(b.Seen))
	}
	for i, side := range sides {
		s := side.Seats[0]
		b.Guessers[i] = Guesser{Seat: s, Called: r.calls[s].Call != "", WasRight: r.wasRight(s), Standing: r.standingOf(s)}
		if b.Guessers[i].Called {
			b.Called++
		}
	}
	return b
}

func (r *round) wasRight(s rules.Seat) bool {
	calls, n := r.records[s].calls, len(r.reveals)
	return n > 0 && len(calls) == n && calls[n-1] == r.reveals[n-1].Answer
}

func (r *round) Private(s rules.Seat) any {
	rec := r.records[s]
	hand := Hand{Role: r.roster.Role(s), Call: r.calls[s].Call, Sure: r.calls[s].Sure, SureCalls: rules.Share(rec.sure), Calls: make([]Call, len(r.reveals)), Standing: r.standingOf(s)}
	copy(hand.Calls, rec.calls)
	return hand
}

func (r *round) standingOf(s rules.Seat) Standing {
	rec := r.records[s]
	guessed := r.roster.Side(s) != 0
	return Standing{
		Right: rec.right, Score: rec.score, Lives: r.lives - rec.lost, Out: r.out(s), OutOn: rec.outOn,
		Late: rec.late, Gone: guessed && r.roster.Role(s) != rules.Guesser,
	}
}
