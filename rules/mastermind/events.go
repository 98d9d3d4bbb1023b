package mastermind

import (
	"fmt"

	"guessroom/rules"
)

const (
	kindSet       = "set"
	kindBacked    = "backed"
	kindGuessed   = "guessed"
	kindEnded     = "ended"
	kindScrambled = "scrambled"
)

type codeSet struct {
	Code string `json:"code"`
}

type guessed struct {
	Side int `json:"side"`
	Guess
	Points int `json:"points,omitempty"`
}

func (r *round) Apply(e rules.Event) error {
	switch e.Kind {
	case kindSet:
		return rules.Decode(e, r.codeSet)
	case kindBacked:
		return rules.Decode(e, r.backed)
	case kindGuessed:
		return rules.Decode(e, r.guessed)
	case kindScrambled:
		return rules.Decode(e, r.scrambled)
	case kindEnded:
		r.over = true
		return nil
	}
	return r.roster.Apply(e)
}

func (r *round) codeSet(e codeSet) error {
	if !valid(e.Code, r.length, r.colors) {
		return ErrInvalid
	}
	r.code = e.Code
	return nil
}

func (r *round) backed(e rules.Backing) error {
	side := r.roster.Side(e.Seat)
	if side == 0 {
		return fmt.Errorf("seat %d has no side", e.Seat)
	}
	if !valid(e.Code, r.length, r.colors) {
		return ErrInvalid
	}
	b := r.board(side)
	b.vote = b.vote.With(e)
	r.put(side, b)
	return nil
}

func (r *round) guessed(e guessed) error {
	if !r.roster.HasSide(e.Side) {
		return fmt.Errorf("there is no side %d", e.Side)
	}
	if !e.Possible(Size{r.length, r.colors}) {
		return ErrInvalid
	}
	b := r.board(e.Side)
	b = board{
		guesses:  append(b.guesses, e.Guess),
		feedback: append(b.feedback, e.Feedback),
		solved:   e.Complete == r.length,
		points:   e.Points,
		scramble: b.scramble,
	}
	b.left = NewHint(Size{r.length, r.colors}, b.guesses)
	r.put(e.Side, b)
	return nil
}
