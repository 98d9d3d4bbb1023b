package mastermind

import (
	"iter"
	"math/bits"
	"slices"

	"guessroom/rules"
)

// A Kind is a sort of step in solving a puzzle.
type Kind string

// The kinds of step. The first three need only one row, as OneRow does, and have simpler reasons.
const (
	NoPins  Kind = "no_pins"  // a row has no pins, so its colours go everywhere
	NoExact Kind = "no_exact" // a row has no exact pin, so each of its colours goes from its own place
	AllPins Kind = "all_pins" // every peg of a row has a pin, so all other colours go
	OneRow  Kind = "one_row"  // some colours go from one place, since a row could not get its pins with them
	TwoRows Kind = "two_rows" // the same, for two rows together
	WhatIf  Kind = "what_if"  // one colour goes from one place, since three rows or more could not all get their pins
	Choice  Kind = "choice"   // several codes fit, so one colour is chosen for a place
)

// rows returns how many rows a step of the kind needs at once, where 3 stands for any more.
func (k Kind) rows() int {
	switch k {
	case TwoRows:
		return 2
	case WhatIf, Choice:
		return 3
	default:
		return 1
	}
}

// A Deduction crosses colours out, given those that earlier steps have left.
type Deduction struct {
	Kind  Kind  `json:"kind"`
	Rows  []int `json:"rows"`  // those that the step needs, from 1
	Place int   `json:"place"` // from 1, or 0 for a step that is about every place
	// Crossed and Left have, for each place, the colours that go and those that stay.
	Crossed []string `json:"crossed"`
	Left    []string `json:"left"`
}

// pencil has a bit for each colour in each place. Any Size that is Searched fits.
type pencil uint64

// A solver keeps the colours that are still possible in each place.
type solver struct {
	Puzzle
	left  pencil
	codes []candidate // those that have only colours that are left, and that fit some row
}

// A candidate is a code, and the rows that it fits.
type candidate struct {
	pegs pencil
	fits rowSet
}

// A rowSet has a bit for each of a puzzle's rows.
type rowSet uint32

func (s rowSet) numbers() []int {
	numbers := []int{}
	for ; s != 0; s &= s - 1 {
		numbers = append(numbers, 1+bits.TrailingZeros32(uint32(s)))
	}
	return numbers
}

func (p Puzzle) allRows() rowSet { return 1<<len(p.Rows) - 1 }

// candidates takes every code of the puzzle's size, and leaves out those that fit no row.
func (p Puzzle) candidates(codes []Packed) []candidate {
	clues, found := packClues(p.Rows), make([]candidate, 0, len(codes))
	for _, code := range codes {
		var c candidate
		for i, row := range clues {
			if code.Score(row.guess, p.Length) == row.Feedback {
				c.fits |= 1 << i
			}
		}
		for place := range p.Length {
			c.pegs |= p.mark(place, code.at(place, p.Length))
		}
		if c.fits != 0 {
			found = append(found, c)
		}
	}
	return found
}

func (s Size) mark(place, color int) pencil { return 1 << (place*s.Colors + color) }

func (s Size) column(place int) pencil { return (1<<s.Colors - 1) << (place * s.Colors) }

// colorsIn writes the colours that some marks have in each place.
func (s Size) colorsIn(marks pencil) []string {
	places := make([]string, s.Length)
	for place := range places {
		for color := range s.Colors {
			if marks&s.mark(place, color) != 0 {
				places[place] += symbols[color : color+1]
			}
		}
	}
	return places
}

// HasSteps is false of a size that is too large to be Searched.
func (p Puzzle) HasSteps() bool { return p.Searched() }

// Steps are the puzzle's hints, which leave one colour in each place.
func (p Puzzle) Steps() (steps []rules.Deduction) {
	if !p.HasSteps() {
		return nil
	}
	for step := range p.solve(p.candidates(NewField(p.Size, nil).codes)) {
		steps = append(steps, step)
	}
	return steps
}

// solve yields steps, each of the simplest kind that crosses anything out. It uses the candidates up.
func (p Puzzle) solve(candidates []candidate) iter.Seq[Deduction] {
	return func(yield func(Deduction) bool) {
		s := solver{Puzzle: p, left: 1<<(p.Length*p.Colors) - 1, codes: candidates}
		for {
			kind, rows, crossed := s.next()
			if crossed == 0 {
				return
			}
			s.left &^= crossed
			s.codes = slices.DeleteFunc(s.codes, func(c candidate) bool { return c.pegs&crossed != 0 })
			step := Deduction{Kind: kind, Rows: rows.numbers(), Crossed: p.colorsIn(crossed), Left: p.colorsIn(s.left)}
			if !slices.Contains([]Kind{NoPins, NoExact, AllPins}, kind) {
				step.Place = 1 + slices.IndexFunc(step.Crossed, func(colors string) bool { return colors != "" })
			}
			if !yield(step) {
				return
			}
		}
	}
}

// next crosses nothing out once the puzzle is solved.
func (s *solver) next() (kind Kind, rows rowSet, crossed pencil) {
	for _, kind := range []Kind{NoPins, AllPins, NoExact} {
		for i, row := range s.Rows {
			if crossed := s.atAGlance(kind, row) & s.left; crossed != 0 {
				return kind, 1 << i, crossed
			}
		}
	}
	var singles, pairs []rowSet
	for i := range s.Rows {
		singles = append(singles, 1<<i)
		for j := range i {
			pairs = append(pairs, 1<<i|1<<j)
		}
	}
	if rows, crossed := s.bestPlace(singles); crossed != 0 {
		return OneRow, rows, crossed
	}
	if rows, crossed := s.bestPlace(pairs); crossed != 0 {
		return TwoRows, rows, crossed
	}
	if rows, crossed := s.whatIf(); crossed != 0 {
		return WhatIf, rows, crossed
	}
	return Choice, 0, s.choose()
}

// atAGlance returns the marks that a row forbids for the simple reason of a kind.
func (s *solver) atAGlance(kind Kind, row Guess) pencil {
	var inPlace, anywhere pencil
	for place, peg := range []byte(row.Code) {
		inPlace |= s.mark(place, int(peg-'0'))
		for other := range s.Length {
			anywhere |= s.mark(other, int(peg-'0'))
		}
	}
	switch pins := row.Complete + row.Partial; {
	case kind == NoPins && pins == 0:
		return anywhere
	case kind == AllPins && pins == s.Length:
		return ^anywhere
	case kind == NoExact && row.Complete == 0:
		return inPlace
	}
	return 0
}

// forbidden returns the marks that are left, but are in no code that fits some rows.
func (s *solver) forbidden(rows rowSet) pencil {
	forbidden := s.left
	for _, c := range s.codes {
		if c.fits&rows == rows {
			forbidden &^= c.pegs
		}
	}
	return forbidden
}

// bestPlace returns the set of rows that leaves the fewest colours in some place, and what it crosses out there.
func (s *solver) bestPlace(sets []rowSet) (best rowSet, crossed pencil) {
	fewest := s.Colors
	for _, rows := range sets {
		forbidden := s.forbidden(rows)
		for place := range s.Length {
			here := forbidden & s.column(place)
			if stay := bits.OnesCount64(uint64(s.left & s.column(place) &^ here)); here != 0 && stay < fewest {
				best, crossed, fewest = rows, here, stay
			}
		}
	}
	return best, crossed
}

// whatIf returns one mark that all the rows forbid together, and some of them that have none to spare in doing so.
func (s *solver) whatIf() (rows rowSet, crossed pencil) {
	rows = s.allRows()
	forbidden := s.forbidden(rows)
	crossed = forbidden & -forbidden
	for i := range s.Rows {
		if fewer := rows &^ (1 << i); fewer != 0 && s.forbidden(fewer)&crossed != 0 {
			rows = fewer
		}
	}
	return rows, crossed
}

// choose crosses out all but the lowest colour in the first place that has several.
func (s *solver) choose() pencil {
	for place := range s.Length {
		if colors := s.left & s.column(place); colors&(colors-1) != 0 {
			return colors & (colors - 1)
		}
	}
	return 0
}
