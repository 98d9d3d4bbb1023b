package mastermind

import "guessroom/rules"

// A Guess is a row of a board.
type Guess struct {
	Code string `json:"code"`
	Feedback
}

// Possible reports whether a stored guess and its pins fit a game of some size.
func (g Guess) Possible(s Size) bool {
	return valid(g.Code, s.Length, s.Colors) && g.Complete >= 0 && g.Partial >= 0 && g.Partial <= s.Length-g.Complete
}

// Board is what anyone may know of a game.
type Board struct {
	Size
	Limit   int    `json:"limit"` // how many guesses a side has, or 0 if the host set no limit
	Shared  bool   `json:"shared"`
	CodeSet bool   `json:"code_set"`
	Code    string `json:"code,omitempty"` // empty until the game is over
	// Scrambled is set if each side is after its own disguise of the Code.
	Scrambled bool `json:"scrambled"`
	// Duel is set if the sides choose each other's codes. There is then no one Code.
	Duel bool `json:"duel,omitempty"`
	// Open is set if anyone may see the sides' guesses as they are made.
	Open  bool   `json:"open_boards"`
	Sides []Side `json:"sides"`
	// Guesses, Proposals and Hint are the shared board's. In a race they are empty.
	Guesses   []Guess    `json:"guesses"`
	Proposals rules.Vote `json:"proposals"`
	Hint      *Hint      `json:"hint,omitempty"`

	rules.Posed
	Given []Guess `json:"given,omitempty"` // a puzzle's rows
}

// A Side is the progress of one board.
type Side struct {
	ID       int          `json:"side"`
	Seats    []rules.Seat `json:"seats"`
	Feedback []Feedback   `json:"feedback"`
	Guesses  []Guess      `json:"guesses"` // empty until the game is over, unless boards are open
	Solved   bool         `json:"solved"`
	Done     bool         `json:"done"` // the board is solved, or out of guesses
	// Held counts the rows that are left out of Feedback and Guesses for now, since they would help a rival.
	Held int `json:"held,omitempty"`
	// Chose is set once the side has chosen a code, in a duel.
	Chose bool `json:"chose,omitempty"`
	// Code is the one that the side was after, once the game is over. Programs have it in the Hand.
	Code string `json:"-"`
	// Left counts the codes that still fit, from the first guess on. JSON leaves it out,
	// or the answer to a move would wait for every side's count.
	Left *Hint `json:"-"`
}

// Used returns how many guesses the side has made.
func (s Side) Used() int { return len(s.Feedback) + s.Held }

// Hand is what one seat may know of a game.
type Hand struct {
	Role      rules.Role `json:"role"`
	Code      string     `json:"code,omitempty"`     // the setter's code, or at the end a guesser's own
	Chosen    string     `json:"chosen,omitempty"`   // the code that the side has chosen, in a duel
	Scramble  *Scramble  `json:"scramble,omitempty"` // at the end, how the guesser's code came from the setter's
	Guesses   []Guess    `json:"guesses"`
	Solved    bool       `json:"solved"`
	Done      bool       `json:"done"`
	Proposals rules.Vote `json:"proposals"`
	Backing   string     `json:"backing"` // the proposal that the seat is behind
	Hint      *Hint      `json:"hint,omitempty"`
	// Boards holds every side's guesses, for a seat that knows the code anyway.
	Boards []OpenBoard `json:"boards"`

	rules.Attempted
}

// An OpenBoard is a side's guesses, shown to somebody who may follow them.
type OpenBoard struct {
	Side    int     `json:"side"`
	Guesses []Guess `json:"guesses"`
}

func (g *game) shown() []rules.Side {
	return g.roster.Shown(func(side int) bool { return g.over && len(g.boards.of(side).guesses) > 0 })
}

func (g *game) Public() any {
	sides := g.shown()
	public := Board{
		Size: g.size(), Limit: g.limit, Shared: g.shared, CodeSet: g.code != "", Scrambled: g.scrambles, Duel: g.duel, Open: g.open || g.fair,
		Sides: make([]Side, len(sides)), Guesses: []Guess{}, Proposals: rules.Vote{},
	}
	for i, side := range sides {
		b := g.boards.of(side.ID)
		public.Sides[i] = Side{ID: side.ID, Seats: side.Seats, Feedback: rules.Share(b.feedback), Guesses: []Guess{}, Solved: b.solved, Done: g.done(b), Left: b.left, Chose: b.chosen != ""}
		switch {
		case g.over:
			public.Sides[i].Guesses, public.Sides[i].Code = rules.Share(b.guesses), g.secretOf(b)
		case g.open:
			public.Sides[i].Guesses = rules.Share(b.guesses)
		case g.fair && !g.shared:
			g.showFairly(&public.Sides[i], sides)
		}
	}
	if g.shared {
		public.Guesses, public.Proposals = rules.Share(g.boards.of(rules.ClassSide).guesses), g.boards.of(rules.ClassSide).vote.Among(g.roster)
		public.Hint = g.hint(g.boards.of(rules.ClassSide))
	}
	if g.over && !g.duel {
		public.Code = g.code
	}
	return public
}

func (g *game) Private(s rules.Seat) any {
	hand := Hand{Role: g.roster.Role(s), Guesses: []Guess{}, Proposals: rules.Vote{}, Boards: []OpenBoard{}}
	if hand.Role == rules.Setter {
		hand.Code = g.code
	}
	if hand.Role == rules.Guesser || g.over {
		b := g.boards.of(g.roster.Side(s))
		hand.Guesses, hand.Solved, hand.Done = rules.Share(b.guesses), b.solved, g.done(b)
		hand.Chosen = b.chosen
		hand.Proposals, hand.Backing, hand.Hint = b.vote.Among(g.roster), b.vote.Choice(s), g.hint(b)
	}
	if side := g.roster.Side(s); g.over && side != 0 {
		hand.Scramble = g.boards.of(side).scramble
		hand.Code = g.secretOf(g.boards.of(side))
	}
	if !g.shared && (hand.Code != "" || hand.Solved || g.over) {
		for _, side := range g.shown() {
			hand.Boards = append(hand.Boards, OpenBoard{Side: side.ID, Guesses: rules.Share(g.boards.of(side.ID).guesses)})
		}
	}
	return hand
}
