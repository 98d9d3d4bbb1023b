package mastermind

import (
	"encoding/json"
	"sync"
)

// A Hint is the Count of a Field. It is worked out when it is first read, and so
// never under a room's lock.
type Hint struct {
	size    Size
	guesses []Guess
	counted sync.Once
	count   Count
}

// NewHint keeps the guesses, which must not change.
func NewHint(size Size, guesses []Guess) *Hint { return &Hint{size: size, guesses: guesses} }

// Count is safe for concurrent use.
func (h *Hint) Count() Count {
	h.counted.Do(func() {
		f := Field{Size: h.size, clues: packClues(h.guesses)}
		if f.Length == DefaultLength && f.Colors == DefaultColors && len(f.clues) > 0 {
			h.count = Count{f.countAmong(everyUsualCode()), true}
		} else {
			h.count = Count{f.count(f.halves()), true}
		}
	})
	return h.count
}

// everyUsualCode lists the codes of the default size, and is never changed. They are so few that
// trying each is the quickest way to count, which a projector does for every guess.
var everyUsualCode = sync.OnceValue(func() []Packed {
	return NewField(Size{Length: DefaultLength, Colors: DefaultColors}, nil).codes
})

// countAmong needs a clue. Most codes fail the first, which is quick to try by itself.
func (f Field) countAmong(codes []Packed) (fitting int) {
	first := f.clues[0]
	for _, code := range codes {
		if code.Score(first.guess, f.Length) == first.Feedback && f.fits(code) {
			fitting++
		}
	}
	return fitting
}

// MarshalJSON writes the Count.
func (h *Hint) MarshalJSON() ([]byte, error) { return json.Marshal(h.Count()) }
