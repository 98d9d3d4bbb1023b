package mastermind

import (
	"math/rand/v2"
	"slices"
	"strings"

	"guessroom/rules"
)

// dailyLevel is the classic size, in a puzzle that needs two rows together.
const dailyLevel = 10

// A level is a size of puzzle, and the hardest kind of step that it needs.
type level struct {
	length, colors int
	kind           Kind
}

// ladder returns the levels from the first.
func ladder() []level {
	return []level{
		{2, 3, OneRow}, {2, 4, OneRow}, {3, 4, OneRow}, {3, 5, OneRow}, {4, 5, OneRow}, {4, 6, OneRow},
		{3, 4, TwoRows}, {3, 5, TwoRows}, {4, 5, TwoRows}, {4, 6, TwoRows}, {5, 6, TwoRows},
		{5, 6, WhatIf},
	}
}

// mostMadeRows is as many as a phone shows above its pad.
const mostMadeRows = 6

// makePuzzle draws puzzles until one is of the level's kind.
func makePuzzle(number int, rng *rand.Rand) rules.Position {
	level := ladder()[number-1]
	all := NewField(Size{Length: level.length, Colors: level.colors}, nil)
	for {
		p := withoutSpareRows(drawPuzzle(all, rng), all.codes)
		if len(p.Rows) <= mostMadeRows && p.rowsAtOnce(all.codes) == level.kind.rows() {
			return rules.Pose(p, number)
		}
	}
}

// drawPuzzle adds random rows that rule something out, until only the code is left.
func drawPuzzle(f Field, rng *rand.Rand) Puzzle {
	p := Puzzle{Size: f.Size, Code: f.random(rng)}
	for f.Remaining > 1 {
		pegs := f.randomPegs(rng)
		row := Guess{Code: pegs, Feedback: score(p.Code, pegs)}
		if next := f.After(row); pegs != p.Code && next.Remaining < f.Remaining {
			p.Rows, f = append(p.Rows, row), next
		}
	}
	return p
}

// withoutSpareRows drops, in turn, each row without which still only one code fits.
func withoutSpareRows(p Puzzle, codes []Packed) Puzzle {
	candidates, kept := p.candidates(codes), p.allRows()
	wrong := slices.DeleteFunc(candidates, func(c candidate) bool { return c.fits == kept })
	var rows []Guess
	for i, row := range p.Rows {
		others := kept &^ (1 << i)
		if others == 0 || slices.ContainsFunc(wrong, func(c candidate) bool { return c.fits&others == others }) {
			rows = append(rows, row)
		} else {
			kept = others
		}
	}
	p.Rows = rows
	return p
}

// rowsAtOnce grades a puzzle by its hardest step.
func (p Puzzle) rowsAtOnce(codes []Packed) (most int) {
	for step := range p.solve(p.candidates(codes)) {
		most = max(most, step.Kind.rows())
		if step.Kind == WhatIf {
			break
		}
	}
	return most
}

func pad(s rules.Settings) (keys []string, perWord int) {
	return strings.Split(symbols[:s.Int("colors")], ""), s.Int("length")
}

// appraise gives a puzzle that one code fits the first level that is as large, and needs the same kind of step.
func appraise(board any) rules.Appraisal {
	p := board.(Board).AsPosed()
	found := rules.Appraisal{Answers: NewHint(p.Size, p.Rows).Count().Remaining}
	if found.Answers > 1 || !p.HasSteps() {
		return found
	}
	rows := p.rowsAtOnce(NewField(p.Size, nil).codes)
	for i, level := range ladder() {
		if level.kind.rows() == rows {
			found.Level = i + 1
			if (Size{Length: level.length, Colors: level.colors}).Codes() >= p.Codes() {
				break
			}
		}
	}
	return found
}

// A Guided puzzle has a few answers to choose from, of which one is right.
type Guided struct {
	Puzzle
	Choices []string
}

// FirstGame returns three puzzles that teach the exact pin, the near pin, and that pins do not point at pegs.
func FirstGame() [3]Guided {
	two, three := Size{Length: 2, Colors: 3}, Size{Length: 3, Colors: 4}
	return [3]Guided{
		{NewPuzzle(two, "21", "11"), []string{"02", "11", "21"}},
		{NewPuzzle(two, "10", "01"), []string{"01", "10", "12"}},
		{NewPuzzle(three, "332", "012", "011"), []string{"033", "313", "332"}},
	}
}
