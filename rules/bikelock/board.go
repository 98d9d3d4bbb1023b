package bikelock

import (
	"guessroom/rules"
	"guessroom/rules/mastermind"
)

// Board is what anyone may know of a game.
type Board struct {
	Mode        string `json:"mode"`
	Shut        bool   `json:"shut"`                  // the owner has chosen the combination
	Combination string `json:"combination,omitempty"` // empty until the game is over
	Sides       []Side `json:"sides"`

	Clues []Clue `json:"clues"`
	// LastClue is the length of the chain and Worth what opening earns now, both
	// from the first clue on.
	LastClue int              `json:"last_clue"`
	Worth    int              `json:"worth"`
	Hint     *mastermind.Hint `json:"hint,omitempty"`
	// Left is what the Hint would be, for spectators.
	Left *mastermind.Hint `json:"-"`

	Search *Search `json:"search,omitempty"` // nil unless the game is a heist
}

// A Side is the progress of one player or team, without what they tried.
type Side struct {
	ID       int          `json:"side"`
	Seats    []rules.Seat `json:"seats"`
	Pulls    int          `json:"pulls"`
	Repeats  int          `json:"repeats"`   // how many pulls in a heist had been tried before
	Answered bool         `json:"answered"`  // the side has answered the current clue
	OpenedOn int          `json:"opened_on"` // the clue on which the lock opened, or 0

	// Tries are the side's pulls on the clues, for spectators. They have no Code until the game is over.
	Tries []Pull `json:"-"`

	repeatsByChance float64 // how many Repeats random pulls would have had
}

// A Search is how far a heist has got.
type Search struct {
	Known     string     `json:"known"` // the first digits, which are given away
	Size      int        `json:"size"`  // how many combinations the Known digits leave
	Searching bool       `json:"searching"`
	Share     int        `json:"share"` // how many unfinished blocks one player may hold
	Blocks    []Block    `json:"blocks"`
	Pulls     int        `json:"pulls"`
	Repeats   int        `json:"repeats"`
	Opener    rules.Seat `json:"opener"` // Nobody until the lock opens
}

// A Block is a hundredth of a heist's range, in order.
type Block struct {
	Owner   rules.Seat `json:"owner"` // Nobody until the block is claimed
	Tried   int        `json:"tried"`
	Repeats int        `json:"repeats"`
}

// Range returns a block's first and last combinations.
func (s *Search) Range(block int) (first, last string) {
	per := s.Size / blocks
	return s.Known + digits(block * per)[len(s.Known):], s.Known + digits(block*per + per - 1)[len(s.Known):]
}

// Hand is what one seat may know of a game.
type Hand struct {
	Role        rules.Role `json:"role"`
	Combination string     `json:"combination,omitempty"` // empty for all but the owner
	Wheels      string     `json:"wheels"`
	Locked      bool       `json:"locked"`
	CanPull     bool       `json:"can_pull"`
	Pulls       []Pull     `json:"pulls"`  // the side's pulls, or in a heist the last few
	Passes      []int      `json:"passes"` // the clues that the side passed on
	Proposals   rules.Vote `json:"proposals"`
	Backing     string     `json:"backing"`
	Claims      []Claim    `json:"claims"`
}

// A Pull is one try at the lock.
type Pull struct {
	Code   string `json:"code"`
	Clue   int    `json:"clue"` // the clue on which the pull was made, or 0 in a heist
	Opened bool   `json:"opened"`
	Repeat bool   `json:"repeat"` // somebody in the heist had tried the code
}

// A Claim is a block that a seat is working on.
type Claim struct {
	Block int    `json:"block"`
	Next  string `json:"next"` // the block's first combination that nobody has tried
}

func (g *game) board(mode string) Board {
	b := Board{Mode: mode, Shut: g.combination != "", Sides: []Side{}, Clues: []Clue{}}
	if g.over {
		b.Combination = g.combination
	}
	return b
}

func (g *game) hand(s rules.Seat) Hand {
	h := Hand{Role: g.roster.Role(s), Wheels: g.showing(s), Locked: g.combination != "", Pulls: []Pull{}, Passes: []int{}, Proposals: rules.Vote{}, Claims: []Claim{}}
	if h.Role == rules.Setter {
		h.Combination = g.combination
	}
	return h
}
