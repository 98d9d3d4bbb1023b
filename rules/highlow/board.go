package highlow

import (
	"slices"

	"guessroom/rules"
)

// Board is what anyone may know of a game.
type Board struct {
	Pairs    bool      `json:"pairs"`
	Calls    int       `json:"calls"` // how many calls the whole game has
	Stakes   bool      `json:"stakes"`
	Lives    int       `json:"lives"` // each guesser's lives at the start, or 0 in a game without lives
	Shuffles int       `json:"shuffles"`
	Cuts     int       `json:"cuts"`
	Card     *Card     `json:"card"` // the last card turned, or null before the first
	Seen     []Card    `json:"seen"`
	Open     bool      `json:"open"`           // whether Card can be called on
	Hint     *Split    `json:"hint,omitempty"` // the Odds of the call on Card
	Called   int       `json:"called"`
	Reveals  []Reveal  `json:"reveals"`
	Guessers []Guesser `json:"guessers"`

	rules.Posed
}

// Questions makes the Board a rules.Quiz.
func (b Board) Questions() (answers, choices []string) {
	answers = make([]string, len(b.Reveals))
	for i, reveal := range b.Reveals {
		answers[i] = string(reveal.Answer)
	}
	if b.Open && b.Puzzle == nil { // No card turns in a puzzle.
		choices = []string{string(Lower), string(Equal), string(Higher)}
	}
	return answers, choices
}

// OddsAt returns the odds of one of the Reveals, as they were before its card turned.
func (b Board) OddsAt(reveal int) Split {
	if b.Pairs {
		return Odds(b.Seen[:2*reveal+1])
	}
	return Odds(b.Seen[:reveal+1])
}

// A Reveal is a call that has been settled.
type Reveal struct {
	Shown  Card  `json:"shown"`
	Card   Card  `json:"card"`
	Answer Call  `json:"answer"`
	Split  Split `json:"split"`
	Spared bool  `json:"spared"` // the card would have put everyone out, so it cost no life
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
	// Settled has their call for each of the Reveals, for spectators. It has "" for one that was missing, and may end early.
	Settled []Call `json:"-"`
	Tally
}

// A Tally is what a guesser has from the settled calls.
type Tally struct {
	Right int  `json:"right"`
	Score int  `json:"score"`
	Lives int  `json:"lives"`
	Out   bool `json:"out"`
	// OutOn is the call that took their last life, from 1, or 0. Later ones are for fun.
	OutOn int `json:"out_on"`
	// Late is set for somebody who was not in the game for one of its calls, and so
	// cannot win on lives.
	Late bool `json:"late"`
	// Gone is set for somebody who has left or taken over the deal. The Board lists
	// them once the game is over, if they made a call.
	Gone bool `json:"gone"`
}

// Hand is what one seat may know of a game. The dealer's holds no card.
type Hand struct {
	Role      rules.Role `json:"role"`
	Call      Call       `json:"call"`  // the seat's call on the card that is showing, or ""
	Calls     []Call     `json:"calls"` // a call for each of the Board's Reveals, "" where it was missing
	Sure      bool       `json:"sure"`
	SureCalls []int      `json:"sure_calls"` // which of the Calls were sure, from 1
	// Away is how many of the calls were settled while the seat was not in the game.
	Away int `json:"-"`
	Tally

	rules.Attempted
}

func (g *game) Public() any {
	sides := g.roster.Shown(func(side int) bool { return g.over && g.records[rules.Seat(side)].made > 0 })
	b := Board{
		Pairs: g.pairs, Calls: g.length, Stakes: g.stakes, Lives: g.lives, Shuffles: g.shuffles, Cuts: g.cuts,
		Seen: g.seen(), Open: g.open(), Reveals: slices.Clip(g.reveals),
		Guessers: make([]Guesser, len(sides)),
	}
	if len(b.Seen) > 0 {
		b.Card = &b.Seen[len(b.Seen)-1]
	}
	if g.hints && b.Open {
		b.Hint = new(Odds(b.Seen))
	}
	for i, side := range sides {
		s := side.Seats[0]
		b.Guessers[i] = Guesser{Seat: s, Called: g.calls[s].Call != "", WasRight: g.wasRight(s), Settled: slices.Clip(g.records[s].calls), Tally: g.tallyOf(s)}
		if b.Guessers[i].Called {
			b.Called++
		}
	}
	return b
}

func (g *game) wasRight(s rules.Seat) bool {
	calls, n := g.records[s].calls, len(g.reveals)
	return n > 0 && len(calls) == n && calls[n-1] == g.reveals[n-1].Answer
}

func (g *game) Private(s rules.Seat) any {
	rec := g.records[s]
	hand := Hand{Role: g.roster.Role(s), Call: g.calls[s].Call, Sure: g.calls[s].Sure, SureCalls: rules.Share(rec.sure), Calls: make([]Call, len(g.reveals)), Tally: g.tallyOf(s)}
	hand.Away = len(g.reveals) - rec.stayed
	copy(hand.Calls, rec.calls)
	return hand
}

func (g *game) tallyOf(s rules.Seat) Tally {
	rec := g.records[s]
	guessed := g.roster.Side(s) != 0
	return Tally{
		Right: rec.right, Score: rec.score, Lives: g.lives - rec.lost, Out: g.out(s), OutOn: rec.outOn,
		Late: rec.late, Gone: guessed && g.roster.Role(s) != rules.Guesser,
	}
}
