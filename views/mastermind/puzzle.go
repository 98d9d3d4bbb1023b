package mastermind

import (
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/views/internal/kit"
	"guessroom/views/internal/puzzle"
	"guessroom/views/locale"
)

// puzzles implements puzzle.Drawing.
type puzzles struct{}

func (puzzles) About(l *locale.Language) kit.About { return views{}.About(l) }

func (puzzles) Legend(l *locale.Language) templ.Component { return legend(l) }

func (puzzles) Question(l *locale.Language) string { return l.T("Which code fits every row?") }

func (puzzles) Position(s *kit.Scene, b mastermind.Board, w puzzle.Working) templ.Component {
	return position(s, b, w)
}

func (puzzles) Form(s *kit.Scene, b mastermind.Board) templ.Component {
	return pad(s, b.Size, "guess", "answer-"+s.You.Turn, s.T("Check"))
}

func (puzzles) Answer(_ *locale.Language, value string) templ.Component { return kit.Pegs(value) }

func (puzzles) Solved(_ *locale.Language, b mastermind.Board) templ.Component {
	return kit.Pegs(b.Code)
}

func (puzzles) Slip(l *locale.Language, b mastermind.Board, answer string) string {
	return slipWords(l, b.AsPosed(), answer)
}

func slipWords(l *locale.Language, p mastermind.Puzzle, answer string) string {
	slip := p.Slip(answer)
	if slip.Row == 0 {
		return ""
	}
	code, has := "\u2066"+kit.Spelt(answer)+"\u2069", p.Rows[slip.Row-1] // A code reads from left to right in every language.
	if slip.Would.Complete != has.Complete {
		return l.T("If it were %[1]s, row %[2]d would have %[3]d exact. It has %[4]d.", code, slip.Row, slip.Would.Complete, has.Complete)
	}
	return l.T("If it were %[1]s, row %[2]d would have %[3]d near. It has %[4]d.", code, slip.Row, slip.Would.Partial, has.Partial)
}

func (puzzles) Step(l *locale.Language, deduction rules.Deduction) string {
	step := deduction.(mastermind.Deduction)
	switch step.Kind {
	case mastermind.NoPins:
		return l.T("Row %d has no pins, so none of its colours is in the code.", step.Rows[0])
	case mastermind.NoExact:
		return l.T("Row %d has no exact pin, so none of its pegs is in the right place.", step.Rows[0])
	case mastermind.AllPins:
		return l.T("Every peg in row %d has a pin, so the code has no other colours.", step.Rows[0])
	default:
		return placeWords(l, step)
	}
}

// placeWords words a step that is about one place.
func placeWords(l *locale.Language, step mastermind.Deduction) string {
	place, rows := step.Place, step.Rows
	left, crossed := step.Left[place-1], l.Either(strings.Split(step.Crossed[place-1], ""))
	switch settled := len(left) == 1; {
	case step.Kind == mastermind.Choice:
		return l.T("More than one code fits. Try %[1]s in place %[2]d.", left, place)
	case step.Kind == mastermind.WhatIf:
		var numbers []string
		for _, row := range rows {
			numbers = append(numbers, strconv.Itoa(row))
		}
		return l.T("What if place %[1]d had %[2]s? Then rows %[3]s could not all get their pins.", place, crossed, l.List(numbers))
	case len(rows) == 1 && settled:
		return l.T("For row %[1]d to get its pins, place %[2]d must have %[3]s.", rows[0], place, left)
	case len(rows) == 1:
		return l.T("For row %[1]d to get its pins, place %[2]d cannot have %[3]s.", rows[0], place, crossed)
	case settled:
		return l.T("For rows %[1]d and %[2]d both to get their pins, place %[3]d must have %[4]s.", rows[0], rows[1], place, left)
	}
	return l.T("For rows %[1]d and %[2]d both to get their pins, place %[3]d cannot have %[4]s.", rows[0], rows[1], place, crossed)
}

// litRows returns those that some working talks about, from 1.
func litRows(b mastermind.Board, w puzzle.Working) []int {
	if w.Answer.Value != "" {
		return []int{b.AsPosed().Slip(w.Answer.Value).Row}
	}
	if len(w.Steps) > 0 {
		return w.Steps[len(w.Steps)-1].(mastermind.Deduction).Rows
	}
	return nil
}
