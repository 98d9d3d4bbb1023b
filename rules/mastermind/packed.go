package mastermind

import "math/bits"

// Packed is a code of up to 8 pegs and 10 colours, in a form that scores in a
// few instructions, for searches over many codes.
type Packed struct {
	// pegs has a colour in each of its first eight nibbles. counts has ten bits,
	// one a colour, for "at least once", ten for "at least twice", and so on up
	// to six times. Seven and eight times are in the top half of pegs.
	pegs, counts uint64
}

// Pack needs a valid code of that size.
func Pack(code string) Packed {
	var p Packed
	var seen [10]int
	for i := range len(code) {
		color := int(code[i] - '0')
		p.pegs |= uint64(color) << (4 * i) //nolint:gosec // a digit
		if seen[color] < 6 {
			p.counts |= 1 << (10*seen[color] + color)
		} else {
			p.pegs |= 1 << (32 + 10*(seen[color]-6) + color)
		}
		seen[color]++
	}
	return p
}

// Score returns the feedback that an Engine would give for two codes of the
// given length.
func (p Packed) Score(guess Packed, length int) Feedback {
	differ := p.pegs ^ guess.pegs
	differ |= differ >> 2
	complete := length - bits.OnesCount64((differ|differ>>1)&0x11111111)
	common := bits.OnesCount64(p.counts&guess.counts) + bits.OnesCount64(p.pegs&guess.pegs>>32)
	return Feedback{Complete: complete, Partial: common - complete}
}
