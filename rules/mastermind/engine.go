// Package mastermind is the game of guessing a hidden code.
//
// An [Engine] is the game for one player, usable on its own. [Rulebook] builds
// a game for a class on it.
package mastermind

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
)

// The size of the classic game.
const (
	DefaultLength = 4
	DefaultColors = 6
)

// symbols writes the values of a peg, in order.
const symbols = "0123456789abcdefghijklmnopqrstuvwxyz"

// The errors of an Engine.
var (
	ErrSize    = errors.New("a code needs more than 2 pegs and from 5 to 36 colors")
	ErrInvalid = errors.New("not a code of this game")
	ErrOver    = errors.New("the game is over")
)

// Feedback says how near a guess is to the code. A peg matches at most once.
type Feedback struct {
	Complete int `json:"complete"` // right value, right place
	Partial  int `json:"partial"`  // right value, wrong place
}

// An Engine hides a code and answers guesses until one is perfect.
type Engine struct {
	code    string
	colors  int
	guesses int
	last    Feedback
}

// New returns a game that draws its own code of length pegs, each one of colors
// values.
func New(length, colors int, rng *rand.Rand) (*Engine, error) {
	if err := checkSize(length, colors); err != nil {
		return nil, err
	}
	code := make([]byte, length)
	for i := range code {
		code[i] = symbols[rng.IntN(colors)]
	}
	return &Engine{code: string(code), colors: colors}, nil
}

// WithCode returns a game that hides the given code.
func WithCode(code string, colors int) (*Engine, error) {
	if err := checkSize(len(code), colors); err != nil {
		return nil, err
	}
	if !valid(code, len(code), colors) {
		return nil, fmt.Errorf("%q: %w", code, ErrInvalid)
	}
	return &Engine{code: code, colors: colors}, nil
}

// Guess counts a guess and returns its feedback. An invalid guess, or one made
// after the game is over, is an error and changes nothing.
func (e *Engine) Guess(guess string) (Feedback, error) {
	if e.Over() {
		return Feedback{}, ErrOver
	}
	if !valid(guess, e.Length(), e.colors) {
		return Feedback{}, fmt.Errorf("%q: %w", guess, ErrInvalid)
	}
	e.guesses++
	e.last = score(e.code, guess)
	return e.last, nil
}

// Length returns the number of pegs in the code.
func (e *Engine) Length() int { return len(e.code) }

// Colors returns the number of values that a peg can have.
func (e *Engine) Colors() int { return e.colors }

// Guesses returns the number of valid guesses so far.
func (e *Engine) Guesses() int { return e.guesses }

// Last returns the feedback of the last valid guess; before one, zeros.
func (e *Engine) Last() Feedback { return e.last }

// Over reports whether the code has been guessed.
func (e *Engine) Over() bool { return e.last.Complete == e.Length() }

func checkSize(length, colors int) error {
	if length <= 2 || colors <= 4 || colors > len(symbols) {
		return fmt.Errorf("%d pegs of %d colors: %w", length, colors, ErrSize)
	}
	return nil
}

func valid(code string, length, colors int) bool {
	return len(code) == length && strings.Trim(code, symbols[:colors]) == ""
}

// score needs two valid codes of one length.
func score(code, guess string) Feedback {
	var f Feedback
	var unmatched [128]int // the code's pegs that have no match yet, by symbol
	for i := range len(code) {
		if code[i] == guess[i] {
			f.Complete++
		} else {
			unmatched[code[i]]++
		}
	}
	for i := range len(guess) {
		if code[i] != guess[i] && unmatched[guess[i]] > 0 {
			unmatched[guess[i]]--
			f.Partial++
		}
	}
	return f
}
