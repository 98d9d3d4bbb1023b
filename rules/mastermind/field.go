package mastermind

import (
	"encoding/json"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"
)

// The budget of a Field.
const (
	mostListed = 1_000_000 // arrangements that are tried one by one
	samples    = 60_000    // that are drawn where there are more
)

// A Size is that of a game of up to 8 pegs and 10 colours.
type Size struct {
	Length, Colors int
}

// Codes returns how many codes there are.
func (s Size) Codes() int { return int(math.Round(math.Pow(float64(s.Colors), float64(s.Length)))) }

// A Count is a number of codes. It is exact in every game of up to a million,
// and in larger ones once the guesses have narrowed them down.
type Count struct {
	Remaining int  `json:"remaining"`
	Exact     bool `json:"exact"`
}

// A Field is the codes that fit some guesses and their feedback. It never changes.
type Field struct {
	Size
	Count
	clues []clue
	codes []Packed // all of them, or a fair sample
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
	f.Count = f.survey(func(code Packed) { f.codes = append(f.codes, code) })
	return f
}

func (f Field) listed() bool { return f.Exact && len(f.codes) == f.Remaining }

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
	for _, code := range f.codes {
		if code.Score(last.guess, f.Length) == last.Feedback {
			next.codes = append(next.codes, code)
		}
	}
	if f.listed() {
		next.Count = Count{len(next.codes), true}
		return next
	}
	if len(next.codes) == len(f.codes) && len(f.codes) > 0 { // a second estimate would only differ by chance
		next.Count = f.Count
		return next
	}
	next = newField(f.Size, next.clues)
	if !next.Exact {
		next.Remaining = min(next.Remaining, f.Remaining)
	}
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

// Any returns one of the codes. If a sample has missed them all, it is just a code.
func (f Field) Any(rng *rand.Rand) string {
	if len(f.codes) == 0 {
		return NewField(f.Size, nil).Any(rng)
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

// A bag is a code's pegs, in no order: how many there are of each colour.
type bag [mostColors]uint8

// bags yields those that share the right number of pegs with every clue, each
// with its pegs in order. There are few, at most 24,310, and few of them fit.
func (f Field) bags() iter.Seq2[bag, Packed] {
	return func(yield func(bag, Packed) bool) {
		var b bag
		var fill func(p Packed, from uint8, left int) bool
		fill = func(p Packed, from uint8, left int) bool {
			if left == 0 {
				return slices.ContainsFunc(f.clues, func(c clue) bool { return p.common(c.guess) != c.Complete+c.Partial }) || yield(b, p)
			}
			for color := from; int(color) < f.Colors; color++ {
				b[color]++
				more := fill(p.with(color, b[color]-1), color, left-1)
				b[color]--
				if !more {
					return false
				}
			}
			return true
		}
		fill(Packed{}, 0, f.Length)
	}
}

func (b bag) arrangements() int {
	n, placed := 1, 0
	for _, count := range b {
		for i := range int(count) {
			placed++
			n = n * placed / (i + 1)
		}
	}
	return n
}

// survey counts the codes that fit, and shows visit all of them or a sample.
func (f Field) survey(visit func(Packed)) Count {
	var bags []bag
	var sorted []Packed
	var totals []int // of arrangements, up to and including each bag
	total := 0
	for b, p := range f.bags() {
		total += b.arrangements()
		bags, sorted, totals = append(bags, b), append(sorted, p), append(totals, total)
	}
	found := 0
	try := func(code Packed) {
		if f.ruledOutBy(code) == 0 {
			found++
			visit(code)
		}
	}
	if total <= mostListed {
		for i := range bags {
			f.arrange(&bags[i], sorted[i], 0, f.Length, try)
		}
		return Count{found, true}
	}
	rng := rand.New(rand.NewPCG(1, 1)) // fixed, so that an estimate is the same each time
	for range samples {
		try(sorted[sort.SearchInts(totals, 1+rng.IntN(total))].shuffled(f.Length, rng))
	}
	return Count{max(1, total*found/samples), len(f.clues) == 0}
}

// arrange tries every order of the pegs that are left in a bag, after the digits so far.
func (f Field) arrange(b *bag, p Packed, digits uint64, left int, try func(Packed)) {
	if left == 0 {
		try(Packed{p.pegs ^ p.digits() | digits, p.counts})
		return
	}
	for color := range uint64(mostColors) {
		if b[color] > 0 {
			b[color]--
			f.arrange(b, p, digits<<4|color, left-1, try)
			b[color]++
		}
	}
}

func (p Packed) shuffled(length int, rng *rand.Rand) Packed {
	rng.Shuffle(length, func(i, j int) {
		differ := (p.pegs>>(4*i) ^ p.pegs>>(4*j)) & 0xf
		p.pegs ^= differ<<(4*i) | differ<<(4*j)
	})
	return p
}

// A Hint is the Count of a Field. It is worked out when it is first read, and so
// never under a room's lock.
type Hint struct {
	Count func() Count
}

// NewHint keeps the guesses, which must not change.
func NewHint(size Size, guesses []Guess) *Hint {
	return &Hint{Count: sync.OnceValue(func() Count {
		f := Field{Size: size}
		for _, c := range packClues(guesses) {
			if !slices.Contains(f.clues, c) { // each repeat would cost a pass over every code that fits
				f.clues = append(f.clues, c)
			}
		}
		return f.survey(func(Packed) {})
	})}
}

// MarshalJSON writes the Count.
func (h *Hint) MarshalJSON() ([]byte, error) { return json.Marshal(h.Count()) }
