package mastermind

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
)

const (
	// namedCodes is the most codes that a review lists.
	namedCodes = 8
	// With fewLeft codes, trying one of them takes no more guesses on average than
	// a test that tells them all apart.
	fewLeft = 3
	// What a random guess is worth in a position is the mean of so many.
	randomGuesses = 24
)

// A Review is how every side reasoned.
type Review struct {
	Code  string `json:"code"`
	Codes int    `json:"codes"` // how many codes there were at the start
	// Searched is false in a game so large that Best is an estimate.
	Searched bool           `json:"searched"`
	Sides    []ReviewedSide `json:"sides"`
	// Spread counts the boards solved in 1, 2 … guesses.
	Spread       []int     `json:"spread"`
	Unsolved     int       `json:"unsolved"`
	Openings     []Opening `json:"openings"`      // the first guesses' shapes, the commonest first
	BestReasoned []int     `json:"best_reasoned"` // the rated sides that solved it, the best first
}

// A ReviewedSide has a Skill that goes by its guesses' Quality, and their Luck in all.
type ReviewedSide struct {
	ID      int             `json:"side"`
	Seats   []rules.Seat    `json:"seats"`
	Code    string          `json:"code"` // the side's own code, if the game scrambled
	Solved  bool            `json:"solved"`
	Guesses []ReviewedGuess `json:"guesses"`
	rules.Skill
}

// A ReviewedGuess is a guess, and the Count of codes that it left.
type ReviewedGuess struct {
	Guess
	Before Count `json:"before"`
	Count
	Codes []string `json:"codes"` // the codes that are left, once they are few
	// Information is what the guess could be expected to give and Luck how much
	// more it gave, in bits.
	Information float64 `json:"information"`
	Luck        float64 `json:"luck"`
	// Best is Knuth's choice in its place, and Quality its Information as a share
	// of that one's, at most 1.
	Best            string  `json:"best"`
	BestInformation float64 `json:"best_information"`
	Quality         float64 `json:"quality"`
	// RuledOutBy is the earlier guess, from 1, that showed this not to be the
	// code, or 0. If it were the code, that guess would have had WouldScore.
	RuledOutBy int      `json:"ruled_out_by"`
	WouldScore Feedback `json:"would_score"`
	// Fitted is set if the guess could have been the code.
	Fitted bool `json:"fitted"`
}

// An Opening is a shape of first guess, such as two pairs.
type Opening struct {
	Code        string  `json:"code"`  // the first code of this shape that was played
	Shape       []int   `json:"shape"` // how many pegs each colour has, the most first
	Boards      int     `json:"boards"`
	Information float64 `json:"information"`
	// Average and Worst are how many codes the opening leaves.
	Average Count `json:"average"`
	Worst   Count `json:"worst"`
}

// A position is a field and Knuth's choice in it. Boards that start alike share them.
type position struct {
	Field
	best string
	// randomQuality is the mean Quality of a random guess.
	randomQuality float64
	next          map[Guess]*position
}

func review(ctx context.Context, board any, hands map[rules.Seat]any) (rules.Review, error) {
	b := board.(Board)
	if b.Puzzle != nil {
		return reviewPuzzle(b, hands), nil
	}
	size := b.Size
	r := Review{Code: b.Code, Codes: size.Codes(), Searched: size.Searched(), Sides: []ReviewedSide{}, Spread: []int{}, Openings: []Opening{}}
	skills, start := map[rules.Seat]rules.Skill{}, &position{Field: NewField(size, nil)}
	for _, side := range b.Sides {
		hand := hands[side.Seats[0]].(Hand)
		reviewed, err := start.follow(ctx, hand.Guesses)
		if err != nil {
			return rules.Review{}, err
		}
		reviewed.ID, reviewed.Seats, reviewed.Solved = side.ID, side.Seats, side.Solved
		reviewed.Code = side.Code
		r.add(reviewed, start.Field)
		for _, s := range side.Seats {
			if len(reviewed.Guesses) > 0 {
				skills[s] = reviewed.Skill
			}
		}
	}
	slices.SortStableFunc(r.Openings, func(a, b Opening) int { return b.Boards - a.Boards })
	r.BestReasoned = bestReasoned(r.Sides)
	return rules.Review{Findings: r, Skills: skills, FindingsFor: r.onlyFor, Boards: r.boards()}, nil
}

func (p *position) follow(ctx context.Context, guesses []Guess) (side ReviewedSide, err error) {
	side.Guesses = make([]ReviewedGuess, len(guesses))
	var reasoning rules.Reasoning
	var luck float64
	for i, g := range guesses {
		if p.best == "" {
			p.best, err = p.Best(ctx, Knuth)
			if err != nil {
				return side, err
			}
			p.randomQuality = p.qualityAtRandom()
		}
		next := p.after(g)
		side.Guesses[i] = p.judge(g, next.Field)
		if by := side.Guesses[i].RuledOutBy; by > 0 {
			side.Guesses[i].WouldScore = score(g.Code, guesses[by-1].Code)
		}
		reasoning.Add(side.Guesses[i].Quality, p.randomQuality, 1)
		if i > 0 {
			reasoning.Count(side.Guesses[i].Fitted)
		}
		luck += side.Guesses[i].Luck
		p = next
	}
	side.Skill = reasoning.Skill()
	side.Luck, side.Rated = luck, len(guesses) >= rules.EnoughMoves
	return side, ctx.Err()
}

func (p *position) after(g Guess) *position {
	if next := p.next[g]; next != nil {
		return next
	}
	next := &position{Field: p.After(g)}
	if next.Count == p.Count && len(next.codes) == len(p.codes) {
		next.best, next.randomQuality, next.codes = p.best, p.randomQuality, p.codes
	}
	// Only an opening is likely to come again, and only a searched one is costly.
	if len(p.clues) == 0 && p.Searched() {
		if p.next == nil {
			p.next = map[Guess]*position{}
		}
		p.next[g] = next
	}
	return next
}

func (p *position) judge(g Guess, next Field) ReviewedGuess {
	r := ReviewedGuess{
		Guess: g, Before: p.Count, Count: next.Count, Codes: next.Few(namedCodes),
		Information: p.Information(g.Code), Best: cmp.Or(p.best, g.Code), RuledOutBy: p.RuledOutBy(g.Code), Fitted: p.fits(Pack(g.Code)),
	}
	r.BestInformation = p.Information(r.Best)
	r.Luck = math.Log2(float64(p.Remaining)/float64(max(1, next.Remaining))) - r.Information
	r.Quality = p.quality(g.Code, r.Information, r.BestInformation)
	return r
}

// quality takes the information that a guess can be expected to give, and that which Knuth's choice can.
func (f Field) quality(guess string, information, best float64) float64 {
	switch {
	case f.Remaining <= fewLeft && f.fits(Pack(guess)):
		return 1
	case best == 0:
		return 0
	case f.Remaining == 2: // The guess may tell the two apart, but gives up an even chance to win.
		return min(1, information/best) / 2
	}
	return min(1, information/best)
}

func (p *position) qualityAtRandom() (mean float64) {
	if p.best == "" {
		return 0
	}
	f := p.Field
	f.codes = thin(f.codes, fewCodes)
	// The seed is fixed, so that a skill is the same each time.
	rng, best := rand.New(rand.NewPCG(Pack(p.best).digits(), uint64(len(f.codes)))), f.Information(p.best)
	for range randomGuesses {
		guess := f.randomPegs(rng)
		mean += f.quality(guess, f.Information(guess), best) / randomGuesses
	}
	return mean
}

func (r *Review) add(side ReviewedSide, all Field) {
	r.Sides = append(r.Sides, side)
	n := len(side.Guesses)
	if side.Solved {
		r.Spread = append(r.Spread, make([]int, max(0, n-len(r.Spread)))...)
		r.Spread[n-1]++
	} else {
		r.Unsolved++
	}
	if n == 0 {
		return
	}
	first := side.Guesses[0]
	shape := shapeOf(first.Code)
	i := slices.IndexFunc(r.Openings, func(o Opening) bool { return slices.Equal(o.Shape, shape) })
	if i < 0 {
		o := Opening{Code: first.Code, Shape: shape, Information: first.Information}
		o.Average, o.Worst = all.outlook(first.Code)
		i, r.Openings = len(r.Openings), append(r.Openings, o)
	}
	r.Openings[i].Boards++
}

// bestReasoned puts the most skilful first, and of equals the least lucky.
func bestReasoned(sides []ReviewedSide) []int {
	sides = slices.DeleteFunc(slices.Clone(sides), func(s ReviewedSide) bool { return !s.Solved || !s.Rated })
	slices.SortStableFunc(sides, func(a, b ReviewedSide) int {
		return cmp.Or(cmp.Compare(math.Round(b.Skill.Skill), math.Round(a.Skill.Skill)), cmp.Compare(a.Luck, b.Luck))
	})
	ids := make([]int, len(sides))
	for i, s := range sides {
		ids[i] = s.ID
	}
	return ids
}

// onlyFor keeps a seat's own side, and of the best reasoned only the first.
func (r Review) onlyFor(seat rules.Seat) any {
	r.Sides = slices.DeleteFunc(slices.Clone(r.Sides), func(side ReviewedSide) bool { return !slices.Contains(side.Seats, seat) })
	r.BestReasoned = r.BestReasoned[:min(1, len(r.BestReasoned))]
	return r
}

// shapeOf returns how many pegs each of a code's colours has, the most first.
func shapeOf(code string) []int {
	pegs := map[rune]int{}
	for _, color := range code {
		pegs[color]++
	}
	return slices.SortedFunc(maps.Values(pegs), func(a, b int) int { return b - a })
}
