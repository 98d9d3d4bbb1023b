package mastermind

import (
	"context"
	"iter"
	"math"
	"slices"
)

// A Strategy rates every code as the next guess. A tie goes to a code that is
// still possible, and then to the lowest. None of them is optimal.
type Strategy int

// The strategies.
const (
	Knuth         Strategy = iota // the smallest worst case
	MostParts                     // the most different feedbacks
	FirstPossible                 // rates all alike
)

// The budget of a search.
const (
	mostSearched = 32_768 // the most codes in a game whose every code is rated
	// In a larger game, a few guesses are rated against part of the field.
	fewGuesses = 150
	fewCodes   = 2000
)

// Searched reports whether Best rates every code, rather than estimating.
func (s Size) Searched() bool { return s.guesses() <= mostSearched }

// Best returns the strategy's next guess, or "" if a sample has missed every code.
func (f Field) Best(ctx context.Context, s Strategy) (string, error) {
	switch {
	case len(f.codes) == 0:
		return "", nil
	case s == FirstPossible:
		return slices.MinFunc(f.codes, Packed.compare).text(f.Length), nil
	}
	if guess, ok := f.decisive(); ok {
		return guess.text(f.Length), nil
	}
	guesses := f.distinctGuesses()
	if !f.Searched() {
		guesses, f.codes = f.likelyGuesses(), thin(f.codes, fewCodes)
	}
	var best Packed
	lowest, possible := math.MaxInt32-1, false // the best guess's cost, and whether it could be the code
	for guess := range guesses {
		if len(f.codes) > 100 && ctx.Err() != nil { // A small search is over sooner than it could ask.
			return "", ctx.Err()
		}
		toBeat := lowest
		if !possible && f.fits(guess) {
			toBeat++
		}
		if cost := f.cost(s, guess, toBeat); cost < toBeat {
			best, lowest, possible = guess, cost, f.fits(guess)
		}
	}
	return best.text(f.Length), ctx.Err()
}

// cost is lower for a better guess. It may stop counting once it reaches toBeat.
func (f Field) cost(s Strategy, guess Packed, toBeat int) (cost int) {
	var parts split
	if s == MostParts { // The cost is how many codes share a feedback with an earlier one.
		for _, code := range f.codes {
			part := code.part(guess)
			cost += int(parts[part])
			if cost >= toBeat {
				break
			}
			parts[part] = 1
		}
		return cost
	}
	for _, code := range f.codes {
		part := code.part(guess)
		parts[part]++
		if int(parts[part]) >= toBeat {
			return toBeat
		}
	}
	return int(slices.Max(parts[:]))
}

// decisive returns the lowest possible code whose feedback would tell all the
// others apart, which no guess can beat.
func (f Field) decisive() (Packed, bool) {
	if len(f.codes) < len(split{}) {
		for _, guess := range slices.SortedFunc(slices.Values(f.codes), Packed.compare) {
			if f.cost(Knuth, guess, 2) < 2 {
				return guess, true
			}
		}
	}
	return Packed{}, false
}

// distinctGuesses yields codes in order, leaving out those that must rate the
// same as a lower one. Colours that no guess has used can swap, as can places
// that no guess has told apart, and colours that cannot be in the code are alike.
func (f Field) distinctGuesses() iter.Seq[Packed] {
	var used, alive uint64 // a bit for each colour
	for _, c := range f.clues {
		used |= c.guess.counts
	}
	for _, code := range f.codes {
		alive |= code.counts
	}
	fresh, dead := alive&^used&(1<<f.Colors-1), ^alive&(1<<f.Colors-1)
	twins := f.twinPlaces()
	return func(yield func(Packed) bool) {
		var code [mostPegs]uint8
		var counts bag
		var fill func(p Packed, place int, fresh uint64) bool
		fill = func(p Packed, place int, fresh uint64) bool {
			if place == f.Length {
				return yield(p)
			}
			skipped, color := fresh&(fresh-1)|dead&(dead-1), uint8(0) // All colours but the lowest of each sort are skipped.
			if twin := twins[place]; twin >= 0 {
				color = code[twin]
			}
			for ; int(color) < f.Colors; color++ {
				if skipped>>color&1 == 0 {
					code[place] = color
					counts[color]++
					more := fill(p.with(color, counts[color]-1), place+1, fresh&^(1<<color))
					counts[color]--
					if !more {
						return false
					}
				}
			}
			return true
		}
		fill(Packed{}, 0, fresh)
	}
}

// twinPlaces gives each place the last one before it that every guess has filled
// with the same colour, or -1.
func (f Field) twinPlaces() (twins [mostPegs]int) {
	for place := range f.Length {
		twins[place] = -1
		for earlier := range place {
			a, b := 4*(f.Length-1-place), 4*(f.Length-1-earlier)
			if !slices.ContainsFunc(f.clues, func(c clue) bool { return (c.guess.pegs>>a^c.guess.pegs>>b)&0xf != 0 }) {
				twins[place] = earlier
			}
		}
	}
	return twins
}

// likelyGuesses yields some possible codes, which are seldom far from the best.
func (f Field) likelyGuesses() iter.Seq[Packed] {
	return slices.Values(slices.SortedFunc(slices.Values(thin(f.codes, fewGuesses)), Packed.compare))
}

// thin returns at most so many codes, from all along a list.
func thin(codes []Packed, most int) []Packed {
	if len(codes) <= most {
		return codes
	}
	few := make([]Packed, most)
	for i := range few {
		// The golden ratio's multiples fall into no step with the list's own order.
		_, along := math.Modf(float64(i) * math.Phi)
		few[i] = codes[int(along*float64(len(codes)))]
	}
	return few
}
