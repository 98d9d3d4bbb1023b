package sessions

import (
	"slices"

	"guessroom/rules"
)

// A Mend gives what one seat had played in a round to another. Stored events and lines stay as
// they were played, so whoever reads them must follow the mends.
type Mend struct {
	rules.Swap
	Round int `json:"round"`
	// Open is set if the round was still being played, so that its lines and skills need no mending.
	Open bool `json:"open,omitempty"`
	// Version is the room's before the mend.
	Version int `json:"-"`
}

// Mends are in the order in which they were made.
type Mends []Mend

// Where returns the mends that pass a test.
func (mends Mends) Where(test func(Mend) bool) Mends {
	return slices.DeleteFunc(slices.Clone(mends), func(m Mend) bool { return !test(m) })
}

// OfLines returns the swaps that a finished round's lines and skills need.
func (mends Mends) OfLines(round int) (swaps []rules.Swap) {
	for _, m := range mends {
		if m.Round == round && !m.Open {
			swaps = append(swaps, m.Swap)
		}
	}
	return swaps
}

// Since returns the swaps in a round that were made at a version of the room, or later.
func (mends Mends) Since(round, version int) (swaps []rules.Swap) {
	for _, m := range mends {
		if m.Round == round && m.Version >= version {
			swaps = append(swaps, m.Swap)
		}
	}
	return swaps
}
