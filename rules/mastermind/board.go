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

// Board is what anyone may know of a round.
type Board struct {
	Length  int    `json:"length"`
	Colors  int    `json:"colors"`
	Limit   int    `json:"limit"` // guesses a side; 0 if the host set none
	Shared  bool   `json:"shared"`
	CodeSet bool   `json:"code_set"`
	Code    string `json:"code,omitempty"` // once the round is over
	// Scrambled is set if each side is after its own disguise of the Code.
	Scrambled bool `json:"scrambled"`
	// Open is set if anyone may see the sides' guesses as they are made.
	Open  bool   `json:"open_boards"`
	Sides []Side `json:"sides"`
	// Guesses, Proposals and Hint are the shared board's. In a race they are empty.
	Guesses   []Guess    `json:"guesses"`
	Proposals rules.Vote `json:"proposals"`
	Hint      *Hint      `json:"hint,omitempty"`
}

// A Side is the progress of one board.
type Side struct {
	ID       int          `json:"side"`
	Seats    []rules.Seat `json:"seats"`
	Feedback []Feedback   `json:"feedback"`
	Guesses  []Guess      `json:"guesses"` // empty until the round is over, unless boards are open
	Solved   bool         `json:"solved"`
	Done     bool         `json:"done"` // solved, or out of guesses
	// Left counts the codes that still fit, from the first guess on. JSON leaves it out,
	// or the answer to a move would wait for every side's count.
	Left *Hint `json:"-"`
}

// Hand is what one seat may know of a round.
type Hand struct {
	Role      rules.Role `json:"role"`
	Code      string     `json:"code,omitempty"`     // for the setter, and at the end a guesser's own
	Scramble  *Scramble  `json:"scramble,omitempty"` // at the end, how that came from the setter's
	Guesses   []Guess    `json:"guesses"`
	Solved    bool       `json:"solved"`
	Done      bool       `json:"done"`
	Proposals rules.Vote `json:"proposals"`
	Backing   string     `json:"backing"` // the proposal that the seat is behind
	Hint      *Hint      `json:"hint,omitempty"`
	// Boards holds every side's guesses, for a seat that knows the code anyway.
	Boards []OpenBoard `json:"boards"`
}

// An OpenBoard is a side's guesses, shown to somebody who may follow them.
type OpenBoard struct {
	Side    int     `json:"side"`
	Guesses []Guess `json:"guesses"`
}

func (r *round) shown() []rules.Side {
	return r.roster.Shown(func(side int) bool { return r.over && len(r.board(side).guesses) > 0 })
}

func (r *round) Public() any {
	sides := r.shown()
	public := Board{
		Length: r.length, Colors: r.colors, Limit: r.limit, Shared: r.shared, CodeSet: r.code != "", Scrambled: r.scrambles, Open: r.open,
		Sides: make([]Side, len(sides)), Guesses: []Guess{}, Proposals: rules.Vote{},
	}
	for i, side := range sides {
		b := r.board(side.ID)
		public.Sides[i] = Side{ID: side.ID, Seats: side.Seats, Feedback: rules.Share(b.feedback), Guesses: []Guess{}, Solved: b.solved, Done: r.done(b), Left: b.left}
		if r.over || r.open {
			public.Sides[i].Guesses = rules.Share(b.guesses)
		}
	}
	if r.shared {
		public.Guesses, public.Proposals = rules.Share(r.board(rules.ClassSide).guesses), r.board(rules.ClassSide).vote.Among(r.roster)
		public.Hint = r.hint(r.board(rules.ClassSide))
	}
	if r.over {
		public.Code = r.code
	}
	return public
}

func (r *round) Private(s rules.Seat) any {
	hand := Hand{Role: r.roster.Role(s), Guesses: []Guess{}, Proposals: rules.Vote{}, Boards: []OpenBoard{}}
	if hand.Role == rules.Setter {
		hand.Code = r.code
	}
	if hand.Role == rules.Guesser || r.over {
		b := r.board(r.roster.Side(s))
		hand.Guesses, hand.Solved, hand.Done = rules.Share(b.guesses), b.solved, r.done(b)
		hand.Proposals, hand.Backing, hand.Hint = b.vote.Among(r.roster), b.vote.Choice(s), r.hint(b)
	}
	if side := r.roster.Side(s); r.over && side != 0 {
		hand.Scramble = r.board(side).scramble
		hand.Code = hand.Scramble.apply(r.code)
	}
	if !r.shared && (hand.Code != "" || hand.Solved || r.over) {
		for _, side := range r.shown() {
			hand.Boards = append(hand.Boards, OpenBoard{Side: side.ID, Guesses: rules.Share(r.board(side.ID).guesses)})
		}
	}
	return hand
}
