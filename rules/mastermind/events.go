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

func (g *game) Apply(e rules.Event) error {
	switch e.Kind {
	case kindSet:
		return rules.Decode(e, g.codeSet)
	case kindBacked:
		return rules.Decode(e, g.backed)
	case kindGuessed:
		return rules.Decode(e, g.guessed)
	case kindScrambled:
		return rules.Decode(e, g.scrambled)
	case kindOffered:
		return rules.Decode(e, g.offered)
	case kindDealt:
		return rules.Decode(e, g.dealt)
	case kindEnded:
		g.over = true
		return nil
	}
	return g.roster.Apply(e)
}

func (g *game) codeSet(e codeSet) error {
	if !valid(e.Code, g.length, g.colors) {
		return ErrInvalid
	}
	g.code = e.Code
	return nil
}

func (g *game) backed(e rules.Backing) error {
	side := g.roster.Side(e.Seat)
	if side == 0 {
		return fmt.Errorf("seat %d has no side", e.Seat)
	}
	if !valid(e.Code, g.length, g.colors) {
		return ErrInvalid
	}
	b := g.boards.of(side)
	b.vote = b.vote.With(e)
	g.boards.put(side, b)
	return nil
}

func (g *game) guessed(e guessed) error {
	if !g.roster.HasSide(e.Side) {
		return fmt.Errorf("there is no side %d", e.Side)
	}
	if !e.Possible(g.size()) {
		return ErrInvalid
	}
	b := g.boards.of(e.Side)
	b.guesses, b.feedback = append(b.guesses, e.Guess), append(b.feedback, e.Feedback)
	b.solved, b.points, b.vote = e.Complete == g.length, e.Points, nil
	b.left = NewHint(g.size(), b.guesses)
	if g.fair {
		b.knowsPattern = settlesPattern(g.size(), b.guesses)
	}
	g.boards.put(e.Side, b)
	return nil
}
