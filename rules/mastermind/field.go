package mastermind

import (
	"math"
	"math/rand/v2"
	"slices"
)

// mostListed is the largest game in which a Field lists all its codes. In a larger
// one it holds at most mostSearched of them.
const mostListed = 1_000_000

// A Count is a number of codes. That of a Field or a Hint is exact. How many a guess
// would leave is an estimate where the field holds only a sample.
type Count struct {
	Remaining int  `json:"remaining"`
	Exact     bool `json:"exact"`
}

// A Field is the codes that fit some guesses and their feedback. It never changes.
type Field struct {
	Size
	Count
	clues []clue
	codes []Packed // all the codes that fit, or a fair sample
}

type clue struct {
	guess Packed
	Feedback
}

func packClues(guesses []Guess) []clue {
	clues := make([]clue, len(guesses))
	for i, g := range guesses {
		clues[i] = clue{Pack(g.Code), g.Feedback}
	}
	return clues
}

// NewField needs valid guesses whose feedback is true of some code.
func NewField(size Size, guesses []Guess) Field { return newField(size, packClues(guesses)) }

func newField(size Size, clues []clue) Field {
	f := Field{Size: size, clues: clues}
	h := f.halves()
	f.Count = Count{f.count(h), true}
	if f.Codes() <= mostListed || f.Remaining <= mostSearched {
		f.codes = f.list(h, f.Remaining)
	} else {
		f.codes = f.sample(h, f.Remaining, mostSearched)
	}
	return f
}

func (f Field) listed() bool { return len(f.codes) == f.Remaining }

// After returns the field that is left by one more guess.
func (f Field) After(g Guess) Field {
	next := Field{Size: f.Size, clues: append(slices.Clip(f.clues), clue{Pack(g.Code), g.Feedback})}
	if g.Complete == f.Length {
		next.Count, next.codes = Count{1, true}, []Packed{Pack(g.Code)}
		return next
	}
	last := next.clues[len(f.clues)]
	if slices.Contains(f.clues, last) {
		next.Count, next.codes = f.Count, f.codes
		return next
	}
	if !f.listed() {
		return newField(f.Size, next.clues)
	}
	for _, code := range f.codes {
		if code.Score(last.guess, f.Length) == last.Feedback {
			next.codes = append(next.codes, code)
		}
	}
	next.Count = Count{len(next.codes), true}
	return next
}

// RuledOutBy returns the first of the guesses, from 1, whose feedback the code
// does not fit, or else 0.
func (f Field) RuledOutBy(code string) int { return f.ruledOutBy(Pack(code)) }

func (f Field) ruledOutBy(code Packed) int {
	for i, c := range f.clues {
		if code.Score(c.guess, f.Length) != c.Feedback {
			return i + 1
		}
	}
	return 0
}

func (f Field) fits(code Packed) bool { return f.allows(code) && f.ruledOutBy(code) == 0 }

// Few returns the codes in order if there are at most so many, and else none.
func (f Field) Few(most int) []string {
	few := []string{}
	if f.listed() && f.Remaining <= most {
		for _, code := range f.codes {
			few = append(few, code.text(f.Length))
		}
	}
	slices.Sort(few)
	return few
}

// Certain returns the pegs that every code has, with a question mark in each other place, such as "0?2?".
// It needs a field that has a code, in a game of up to a million.
func (f Field) Certain() string {
	first := f.codes[0]
	pegs := []byte(first.text(f.Length))
	for place := range pegs {
		differs := func(code Packed) bool { return code.at(place, f.Length) != first.at(place, f.Length) }
		if slices.ContainsFunc(f.codes, differs) {
			pegs[place] = '?'
		}
	}
	return string(pegs)
}

// random returns one of the codes that fit or, if none does, any code.
func (f Field) random(rng *rand.Rand) string {
	if len(f.codes) == 0 {
		return f.randomCode(rng)
	}
	return f.codes[rng.IntN(len(f.codes))].text(f.Length)
}

func (f Field) split(guess Packed) (parts split) {
	for _, code := range f.codes {
		parts[code.part(guess)]++
	}
	return parts
}

// Information returns how many bits a guess's feedback is expected to give. Each
// bit halves the field. In a game that is not Searched, it goes by a sample.
func (f Field) Information(guess string) (bits float64) {
	if !f.Searched() {
		f.codes = thin(f.codes, mostSearched)
	}
	for _, n := range f.split(Pack(guess)) {
		if share := float64(n) / float64(len(f.codes)); n > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

// outlook returns how many codes a guess leaves on average, and at worst.
func (f Field) outlook(guess string) (average, worst Count) {
	var mean, most float64
	for _, n := range f.split(Pack(guess)) {
		share := float64(n) / float64(len(f.codes))
		mean, most = mean+share*share, max(most, share)
	}
	count := func(share float64) Count { return Count{int(math.Round(share * float64(f.Remaining))), f.listed()} }
	return count(mean), count(most)
}
