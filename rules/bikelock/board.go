package bikelock

import (
	"guessroom/rules"
	"guessroom/rules/mastermind"
)

// Board is what anyone may know of a round.
type Board struct {
	Mode        string `json:"mode"`
	Shut        bool   `json:"shut"`                  // the owner has chosen
	Combination string `json:"combination,omitempty"` // once the round is over
	Sides       []Side `json:"sides"`

	Clues []Clue `json:"clues"`
	// LastClue is the length of the chain and Worth what opening earns now, both
	// from the first clue on.
	LastClue int              `json:"last_clue"`
	Worth    int              `json:"worth"`
	Hint     *mastermind.Hint `json:"hint,omitempty"`
	// Left is what the Hint would be, for spectators.
	Left *mastermind.Hint `json:"-"`

	Search *Search `json:"search,omitempty"` // in a heist
}

// A Side is the progress of one player or team, without what they tried.
type Side struct {
	ID       int          `json:"side"`
	Seats    []rules.Seat `json:"seats"`
	Pulls    int          `json:"pulls"`
	Repeats  int          `json:"repeats"`   // in a heist
	Answered bool         `json:"answered"`  // the current clue
	OpenedOn int          `json:"opened_on"` // which clue, or 0
}

// A Search is how a heist stands.
type Search struct {
	Known     string     `json:"known"` // the first digits
	Size      int        `json:"size"`  // of the range that they leave
	Searching bool       `json:"searching"`
	Share     int        `json:"share"` // unfinished blocks that one player may hold
	Blocks    []Block    `json:"blocks"`
	Pulls     int        `json:"pulls"`
	Repeats   int        `json:"repeats"`
	Opener    rules.Seat `json:"opener"` // or 0
}

// A Block is a hundredth of a heist's range, in order.
type Block struct {
	Owner   rules.Seat `json:"owner"` // or 0
	Tried   int        `json:"tried"`
	Repeats int        `json:"repeats"`
}

// Range returns a block's first and last combinations.
func (s *Search) Range(block int) (first, last string) {
	per := s.Size / blocks
	return s.Known + digits(block * per)[len(s.Known):], s.Known + digits(block*per + per - 1)[len(s.Known):]
}

// Hand is what one seat may know of a round.
type Hand struct {
	Role        rules.Role `json:"role"`
	Combination string     `json:"combination,omitempty"` // for the owner
	Wheels      string     `json:"wheels"`
	Locked      bool       `json:"locked"`
	CanPull     bool       `json:"can_pull"`
	Pulls       []Pull     `json:"pulls"`  // the side's; in a heist, the last few
	Passes      []int      `json:"passes"` // the clues that the side passed on
	Proposals   rules.Vote `json:"proposals"`
	Backing     string     `json:"backing"`
	Claims      []Claim    `json:"claims"`
}

// A Pull is one try at the lock.
type Pull struct {
	Code   string `json:"code"`
	Clue   int    `json:"clue"` // on which it was made; 0 in a heist
	Opened bool   `json:"opened"`
	Repeat bool   `json:"repeat"` // somebody in the heist had tried it
}

// A Claim is a block that a seat is working on.
type Claim struct {
	Block int    `json:"block"`
	Next  string `json:"next"` // the first combination in it that nobody has tried
}

func (r *round) board(mode string) Board {
	b := Board{Mode: mode, Shut: r.combination != "", Sides: []Side{}, Clues: []Clue{}}
	if r.over {
		b.Combination = r.combination
	}
	return b
}

func (r *round) hand(s rules.Seat) Hand {
	h := Hand{Role: r.roster.Role(s), Wheels: r.showing(s), Locked: r.combination != "", Pulls: []Pull{}, Passes: []int{}, Proposals: rules.Vote{}, Claims: []Claim{}}
	if h.Role == rules.Setter {
		h.Combination = r.combination
	}
	return h
}
