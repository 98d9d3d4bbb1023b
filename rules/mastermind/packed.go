package mastermind

import (
	"cmp"
	"fmt"
	"math/bits"
)

// The largest game that can be packed.
const (
	mostPegs   = 8
	mostColors = 10
)

// Packed is a code of up to 8 pegs and 10 colours, in a form that scores in a
// few instructions, for searches over many codes.
type Packed struct {
	// pegs has the code's digits in its low nibbles, as it is written. counts has
	// ten bits, one a colour, for "at least once", ten for "at least twice", and so
	// on up to six times. Seven and eight times are in the top half of pegs.
	pegs, counts uint64
}

// Pack needs a valid code of that size.
func Pack(code string) Packed {
	var p Packed
	var seen [mostColors]uint8
	for i := range len(code) {
		color := code[i] - '0'
		p = p.with(color, seen[color])
		seen[color]++
	}
	return p
}

// with adds a peg to a code that has so many of its colour already.
func (p Packed) with(color, already uint8) Packed {
	p.pegs = p.pegs&^0xffffffff | p.pegs<<4&0xffffffff | uint64(color)
	if already < 6 {
		p.counts |= 1 << (10*already + color)
	} else {
		p.pegs |= 1 << (32 + 10*(already-6) + color)
	}
	return p
}

func (p Packed) digits() uint64 { return p.pegs & 0xffffffff }

// at returns the colour in a place, from 0, of a code of some length.
func (p Packed) at(place, length int) int { return int(p.pegs >> (4 * (length - 1 - place)) & 0xf) }

func (p Packed) text(length int) string { return fmt.Sprintf("%0*x", length, p.digits()) }

func (p Packed) compare(other Packed) int { return cmp.Compare(p.digits(), other.digits()) }

// misplaced returns in how many places two codes differ.
func (p Packed) misplaced(other Packed) int {
	differ := p.pegs ^ other.pegs
	differ |= differ >> 2
	return bits.OnesCount64((differ | differ>>1) & 0x11111111)
}

// common returns how many pegs two codes share, in any place.
func (p Packed) common(other Packed) int {
	return bits.OnesCount64(p.counts&other.counts) + bits.OnesCount64(p.pegs&other.pegs>>32)
}

// Score returns the feedback that an Engine would give for two codes of the
// given length.
func (p Packed) Score(guess Packed, length int) Feedback {
	complete := length - p.misplaced(guess)
	return Feedback{Complete: complete, Partial: p.common(guess) - complete}
}

// A split counts codes by the feedback that one guess would get from them.
type split [(mostPegs + 1) * (mostPegs + 1)]int32

// part returns the guess's feedback as an index of a split.
func (p Packed) part(guess Packed) int { return p.misplaced(guess)*(mostPegs+1) + p.common(guess) }
