package bikelock

import (
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

// namedCombinations is the most combinations that a review lists.
const namedCombinations = 8

// A Review is how the clues narrowed the field, and how each side used them.
type Review struct {
	Combination string         `json:"combination"`
	Clues       []ReviewedClue `json:"clues"`
	// CertainOn is the clue that left one combination, or 0 if it was not shown.
	CertainOn int            `json:"certain_on"`
	Sides     []ReviewedSide `json:"sides"`
	Search    *Search        `json:"search,omitempty"`
}

// A ReviewedClue is a clue and what it left.
type ReviewedClue struct {
	Clue
	Remaining int      `json:"remaining"`
	Codes     []string `json:"codes"`   // the combinations that are left, once they are few
	Certain   string   `json:"certain"` // the digits that all those left share, such as "0?2?"
}

// A ReviewedSide has a Skill that goes by how many of its pulls could have opened the lock, and as its
// Luck whether it opened, less its pulls' chances. In a heist it has no list of pulls, and no Luck.
type ReviewedSide struct {
	Side
	Tries  []ReviewedPull `json:"tries"`
	Passes []int          `json:"passes"` // the clues that the side passed on
	rules.Skill
}

// A ReviewedPull is a pull, among the combinations that the side had left.
type ReviewedPull struct {
	Pull
	Among      int `json:"among"`
	RuledOutBy int `json:"ruled_out_by"` // the clue that had ruled the code out, or 0
}

func review(_ context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
	b := board.(Board)
	r := Review{Combination: b.Combination, Clues: []ReviewedClue{}, Sides: []ReviewedSide{}, Search: b.Search}
	fields := []mastermind.Field{everyCombination()}
	for i, clue := range b.Clues {
		f := fields[i].After(clue)
		fields = append(fields, f)
		r.Clues = append(r.Clues, ReviewedClue{Clue: clue, Remaining: f.Remaining, Codes: f.Few(namedCombinations), Certain: f.Certain()})
		if f.Remaining == 1 {
			r.CertainOn = i + 1
		}
	}
	skills := map[rules.Seat]rules.Skill{}
	var boards []rules.ReviewedBoard
	for _, side := range b.Sides {
		hand := hands[side.Seats[0]].(Hand)
		s := ReviewedSide{Side: side, Tries: []ReviewedPull{}, Passes: hand.Passes}
		if b.Search == nil {
			s.judge(hand.Pulls, fields)
		} else {
			s.judgeSearch()
		}
		r.Sides = append(r.Sides, s)
		if side.Pulls > 0 {
			boards = append(boards, s.board())
		}
		for _, seat := range side.Seats {
			if side.Pulls > 0 || len(s.Passes) > 0 {
				skills[seat] = s.Skill
			}
		}
	}
	return rules.Review{Findings: r, Skills: skills, FindingsFor: r.onlyFor, Boards: boards}, nil
}

// The slips.
const (
	RuledOut   rules.Slip = "ruled out"   // a clue had ruled the pull out
	TriedAgain rules.Slip = "tried again" // the combination had been pulled already
)

func (s *ReviewedSide) board() rules.ReviewedBoard {
	board := rules.ReviewedBoard{Seats: s.Seats}
	board.Note(TriedAgain, s.Repeats > 0)
	for _, pull := range s.Tries {
		board.Note(RuledOut, pull.RuledOutBy > 0)
		board.Note(TriedAgain, pull.Repeat)
	}
	return board
}

// onlyFor leaves the Search out too, since that says who tried what.
func (r Review) onlyFor(seat rules.Seat) any {
	r.Sides = slices.DeleteFunc(slices.Clone(r.Sides), func(side ReviewedSide) bool { return !slices.Contains(side.Seats, seat) })
	r.Search = nil
	return r
}

// judge needs the field after each clue, from none.
func (s *ReviewedSide) judge(pulls []Pull, fields []mastermind.Field) {
	tried := map[string]bool{}
	var reasoning rules.Reasoning
	var luck float64
	for _, pull := range pulls {
		f := fields[pull.Clue]
		p := ReviewedPull{Pull: pull, Among: f.Remaining, RuledOutBy: f.RuledOutBy(pull.Code)}
		for code := range tried {
			if f.RuledOutBy(code) == 0 {
				p.Among--
			}
		}
		p.Repeat, tried[p.Code] = tried[p.Code], true
		fitted := p.RuledOutBy == 0 && !p.Repeat
		reasoning.Add(rules.Worth(fitted), float64(p.Among)/combinations, 1)
		reasoning.Count(fitted)
		if fitted {
			luck -= 1 / float64(p.Among)
		}
		luck += rules.Worth(p.Opened)
		s.Tries = append(s.Tries, p)
	}
	s.Skill = reasoning.Skill()
	s.Luck, s.Rated = luck, len(pulls) > 0
}

// judgeSearch rates a searcher only if random pulls would have repeated at least once.
func (s *ReviewedSide) judgeSearch() {
	var reasoning rules.Reasoning
	reasoning.Add(-float64(s.Repeats), -s.repeatsByChance, 0)
	s.Skill = reasoning.Skill()
	s.Rated = s.repeatsByChance >= 1
}
