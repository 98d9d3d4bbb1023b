package mastermind

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// The codes that fit some clues are counted without trying each. A clue says how
// many pegs a code shares with it, which depends only on the code's bag, and how
// many are in place, which is a sum over the code's two halves. A half has at most
// 10,000 forms, and those that the clues cannot tell apart are counted together.

// A bag is some pegs, in no order: how many there are of each colour.
type bag [mostColors]uint8

// bags yields those that share the right number of pegs with every clue, each
// with its pegs in order. There are at most 24,310, and few of them fit.
func (f Field) bags() iter.Seq2[bag, Packed] {
	return func(yield func(bag, Packed) bool) {
		var b bag
		var fill func(p Packed, from uint8, left int) bool
		fill = func(p Packed, from uint8, left int) bool {
			if left == 0 {
				return !f.allows(p) || slices.ContainsFunc(f.clues, func(c clue) bool { return p.common(c.guess) != c.Complete+c.Partial }) || yield(b, p)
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

// deal shows visit each way to move n more pegs, of a colour from the given one on,
// out of the rest and into those taken.
func deal(taken, rest *bag, from, n int, visit func()) {
	if n == 0 {
		visit()
		return
	}
	for color := from; color < mostColors; color++ {
		if rest[color] > 0 {
			taken[color]++
			rest[color]--
			deal(taken, rest, color, n-1, visit)
			taken[color]--
			rest[color]++
		}
	}
}

// A kind is the forms of a half that have one bag, and as many pegs in place for
// each clue.
type kind struct {
	// joint is the same for a front and a back whose pegs in place add up to
	// every clue's.
	joint  int
	digits []uint64 // each form's digits, where they stand in a whole code
}

// halves are the kinds of a code's front and of its back, by their bags.
type halves struct {
	fronts, backs map[bag][]kind
	front         int // how many pegs the front has
}

func (f Field) halves() halves {
	joints := map[string]int{}
	front := f.Length / 2
	return halves{fronts: f.kinds(0, front, joints), backs: f.kinds(front, f.Length, joints), front: front}
}

// kinds sorts the forms of the places from first up to end. Joints are numbered by
// how many pegs the front must have in place for each clue.
func (f Field) kinds(first, end int, joints map[string]int) map[bag][]kind {
	kinds := map[bag][]kind{}
	inFront := make([]byte, len(f.clues))
	for n := range (Size{Length: end - first, Colors: f.Colors}).guesses() {
		var b bag
		var digits, places uint64
		for place := end - 1; place >= first; place-- {
			color, shift := n%f.Colors, 4*(f.Length-1-place)
			n /= f.Colors
			b[color]++
			digits |= uint64(color) << shift //nolint:gosec // a digit
			places |= 0xf << shift
		}
		for i, c := range f.clues {
			inPlace := end - first - Packed{pegs: digits}.misplaced(Packed{pegs: c.guess.pegs & places})
			if end == f.Length {
				inPlace = c.Complete - inPlace
			}
			inFront[i] = byte(inPlace) //nolint:gosec // one below 0 wraps, and rightly meets no front
		}
		joint, known := joints[string(inFront)]
		if !known {
			joint = len(joints)
			joints[string(inFront)] = joint
		}
		at := withJoint(kinds[b], joint)
		if at < 0 {
			at = len(kinds[b])
			kinds[b] = append(kinds[b], kind{joint: joint})
		}
		kinds[b][at].digits = append(kinds[b][at].digits, digits)
	}
	return kinds
}

func withJoint(kinds []kind, joint int) int {
	return slices.IndexFunc(kinds, func(k kind) bool { return k.joint == joint })
}

// A block is the codes of one bag that are any of some fronts with any of some backs.
type block struct {
	sorted        Packed
	fronts, backs []uint64
}

func (b block) size() int { return len(b.fronts) * len(b.backs) }

func (b block) code(i int) Packed {
	digits := b.fronts[i/len(b.backs)] | b.backs[i%len(b.backs)]
	return Packed{b.sorted.pegs ^ b.sorted.digits() | digits, b.sorted.counts}
}

// eachBlock shows visit blocks that have each code that fits once between them.
func (f Field) eachBlock(h halves, visit func(block)) {
	for back, sorted := range f.bags() {
		var front bag
		deal(&front, &back, 0, h.front, func() {
			backs := h.backs[back]
			for _, k := range h.fronts[front] {
				if at := withJoint(backs, k.joint); at >= 0 {
					visit(block{sorted, k.digits, backs[at].digits})
				}
			}
		})
	}
}

func (f Field) count(h halves) (total int) {
	f.eachBlock(h, func(b block) { total += b.size() })
	return total
}

// list returns the codes that fit, of which there are so many.
func (f Field) list(h halves, total int) []Packed {
	codes := make([]Packed, 0, total)
	f.eachBlock(h, func(b block) {
		for i := range b.size() {
			codes = append(codes, b.code(i))
		}
	})
	return codes
}

// sample returns one code from each of n equal stretches of the list.
func (f Field) sample(h halves, total, n int) []Packed {
	rng := rand.New(rand.NewPCG(1, 1)) // The seed is fixed, so that an estimate is the same each time.
	stretch := float64(total) / float64(n)
	codes := make([]Packed, 0, n)
	pick := func() int { return int((float64(len(codes)) + rng.Float64()) * stretch) }
	next, passed := pick(), 0
	f.eachBlock(h, func(b block) {
		for next < passed+b.size() {
			codes = append(codes, b.code(next-passed))
			next = pick()
		}
		passed += b.size()
	})
	return codes
}
