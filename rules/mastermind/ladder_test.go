package mastermind_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/rules/rulestest"
)

// The counting in this file shares no code with the solver.

func plainPins(code, guess string) (pins mastermind.Feedback) {
	var inCode, inGuess [10]int
	for i := range len(code) {
		inCode[code[i]-'0']++
		inGuess[guess[i]-'0']++
		if code[i] == guess[i] {
			pins.Complete++
		}
	}
	for color := range inCode {
		pins.Partial += min(inCode[color], inGuess[color])
	}
	pins.Partial -= pins.Complete
	return pins
}

func everyCode(length, colors int) []string {
	if length == 0 {
		return []string{""}
	}
	var codes []string
	for _, front := range everyCode(length-1, colors) {
		for color := range colors {
			codes = append(codes, front+fmt.Sprint(color))
		}
	}
	return codes
}

// A plainCount has, for each of a puzzle's rows, the codes that fit it.
type plainCount struct {
	rows   []mastermind.Guess
	fitRow [][]string
}

func countPlainly(codes []string, rows []mastermind.Guess) plainCount {
	count := plainCount{rows: rows, fitRow: make([][]string, len(rows))}
	for i, row := range rows {
		for _, code := range codes {
			if plainPins(code, row.Code) == row.Feedback {
				count.fitRow[i] = append(count.fitRow[i], code)
			}
		}
	}
	return count
}

// fitting returns the codes that fit some rows, numbered from 1, and have only colours that are left. Nil leaves all.
func (c plainCount) fitting(rows []int, left []string) (codes []string) {
	for _, code := range c.fitRow[rows[0]-1] {
		fits := true
		for place := range left {
			fits = fits && strings.IndexByte(left[place], code[place]) >= 0
		}
		for _, row := range rows[1:] {
			fits = fits && plainPins(code, c.rows[row-1].Code) == c.rows[row-1].Feedback
		}
		if fits {
			codes = append(codes, code)
		}
	}
	return codes
}

// crossOut goes on for as long as any of the sets of rows rules a colour out of a place.
func (c plainCount) crossOut(sets [][]int, left []string) []string {
	for _, rows := range sets {
		now := make([]string, len(left))
		for _, code := range c.fitting(rows, left) {
			for place := range now {
				if strings.IndexByte(now[place], code[place]) < 0 {
					now[place] += code[place : place+1]
				}
			}
		}
		if len(strings.Join(now, "")) < len(strings.Join(left, "")) {
			return c.crossOut(sets, now)
		}
	}
	return left
}

func (c plainCount) numbers() (all []int) {
	for i := range c.rows {
		all = append(all, i+1)
	}
	return all
}

// rowsAtOnce returns 1 or 2 if so many rows at a time solve the puzzle, and otherwise 3.
func (c plainCount) rowsAtOnce(left []string) int {
	var singles, pairs [][]int
	for _, a := range c.numbers() {
		singles = append(singles, []int{a})
		for b := 1; b < a; b++ {
			pairs = append(pairs, []int{a, b})
		}
	}
	for i, sets := range [][][]int{singles, pairs} {
		left = c.crossOut(sets, left)
		if len(strings.Join(left, "")) == len(left) {
			return i + 1
		}
	}
	return 3
}

func allColors(p mastermind.Puzzle) []string {
	return slices.Repeat([]string{"0123456789"[:p.Colors]}, p.Length)
}

// followHints checks that each is true, and returns the code that they leave.
func followHints(t *testing.T, p mastermind.Puzzle, count plainCount) string {
	t.Helper()
	left := allColors(p)
	for _, deduction := range p.Steps() {
		step := deduction.(mastermind.Deduction)
		if strings.Join(step.Crossed, "") == "" || !saysTrulyWhy(p, step) {
			t.Fatalf("%+v: the step %+v is not of its kind", p, step)
		}
		var possible []string
		if step.Kind != mastermind.Choice {
			possible = count.fitting(step.Rows, left)
		}
		for place, crossed := range step.Crossed {
			if slices.ContainsFunc(possible, func(code string) bool { return strings.IndexByte(crossed, code[place]) >= 0 }) {
				t.Fatalf("%+v: the step %+v crosses out too much of %v", p, step, left)
			}
			for _, color := range crossed {
				left[place] = strings.Replace(left[place], string(color), "", 1)
			}
		}
		if !slices.Equal(left, step.Left) {
			t.Fatalf("%+v: the step %+v should leave %v", p, step, left)
		}
	}
	return strings.Join(left, "")
}

// saysTrulyWhy holds a step to what its kind's sentence says.
func saysTrulyWhy(p mastermind.Puzzle, step mastermind.Deduction) bool {
	crossed := strings.Join(step.Crossed, "")
	if step.Place > 0 {
		rows := map[mastermind.Kind]bool{
			mastermind.OneRow: len(step.Rows) == 1, mastermind.TwoRows: len(step.Rows) == 2,
			mastermind.WhatIf: len(step.Rows) > 2 && len(crossed) == 1, mastermind.Choice: len(step.Left[step.Place-1]) == 1,
		}
		return rows[step.Kind] && step.Crossed[step.Place-1] == crossed
	}
	row := p.Rows[step.Rows[0]-1]
	switch step.Kind {
	case mastermind.NoPins:
		return row.Feedback == mastermind.Feedback{} && strings.Trim(crossed, row.Code) == ""
	case mastermind.AllPins:
		return row.Complete+row.Partial == p.Length && !strings.ContainsAny(crossed, row.Code)
	default:
		for place, colors := range step.Crossed {
			if colors != "" && colors != row.Code[place:place+1] {
				return false
			}
		}
		return step.Kind == mastermind.NoExact && row.Complete == 0
	}
}

func made(t testing.TB, level int, rng *rand.Rand) mastermind.Puzzle {
	book := mastermind.Rulebook()
	return board(rulestest.SitAt(t, book, nil, 1, book.Positions.Make(level, rng), ada)).AsPosed()
}

func TestMadePuzzlesHaveOneAnswerNoSpareRowAndTrueHints(t *testing.T) {
	t.Parallel()
	puzzles := 1000
	if testing.Short() {
		puzzles = 30
	}
	levels := [][3]int{{2, 3, 1}, {2, 4, 1}, {3, 4, 1}, {3, 5, 1}, {4, 5, 1}, {4, 6, 1}, {3, 4, 2}, {3, 5, 2}, {4, 5, 2}, {4, 6, 2}, {5, 6, 2}, {5, 6, 3}}
	for i, want := range levels {
		t.Run(fmt.Sprint("level ", i+1), func(t *testing.T) {
			t.Parallel()
			rng, codes := rand.New(rand.NewPCG(uint64(i), 1)), everyCode(want[0], want[1])
			for range puzzles {
				p := made(t, i+1, rng)
				count := countPlainly(codes, p.Rows)
				answers := count.fitting(count.numbers(), nil)
				if got := [3]int{p.Length, p.Colors, count.rowsAtOnce(allColors(p))}; len(answers) != 1 || got != want {
					t.Fatalf("%+v has the answers %v, and is of the sort %v", p, answers, got)
				}
				for row := range p.Rows {
					if others := slices.Delete(count.numbers(), row, row+1); len(others) > 0 && len(count.fitting(others, nil)) == 1 {
						t.Fatalf("%+v could spare row %d", p, row+1)
					}
				}
				if hinted := followHints(t, p, count); hinted != answers[0] {
					t.Fatalf("%+v: the hints lead to %s", p, hinted)
				}
				checkSlip(t, p, codes[rng.IntN(len(codes))], answers)
			}
		})
	}
}

func checkSlip(t *testing.T, p mastermind.Puzzle, answer string, right []string) {
	t.Helper()
	slip := p.Slip(answer)
	if slices.Contains(right, answer) != (slip.Row == 0) {
		t.Fatalf("%+v: %s has the slip %+v", p, answer, slip)
	}
	if slip.Row > 0 && (slip.Would != plainPins(answer, p.Rows[slip.Row-1].Code) || slip.Would == p.Rows[slip.Row-1].Feedback) {
		t.Fatalf("%+v: the slip %+v of %s is not true", p, slip, answer)
	}
}

func TestHintsLeadToOneOfSeveralAnswers(t *testing.T) {
	t.Parallel()
	rng, codes := rand.New(rand.NewPCG(3, 4)), everyCode(4, 6)
	for i := range 200 {
		size := mastermind.Size{Length: 4, Colors: 6, NoRepeats: i%2 == 0}
		allowed := slices.DeleteFunc(slices.Clone(codes), func(code string) bool {
			return size.NoRepeats && len(slices.Compact(slices.Sorted(slices.Values([]byte(code))))) < 4
		})
		p := mastermind.NewPuzzle(size, allowed[rng.IntN(len(allowed))], codes[rng.IntN(len(codes))], codes[rng.IntN(len(codes))])
		count := countPlainly(allowed, p.Rows)
		if hinted := followHints(t, p, count); !slices.Contains(count.fitting(count.numbers(), nil), hinted) {
			t.Fatalf("%+v: the hints lead to %s", p, hinted)
		}
	}
}

func TestTheFirstGameHasOneRightChoiceInEachPuzzle(t *testing.T) {
	t.Parallel()
	for _, g := range mastermind.FirstGame() {
		count := countPlainly(g.Choices, g.Rows)
		right := count.fitting(count.numbers(), nil)
		if len(right) != 1 {
			t.Errorf("%+v has the right choices %v", g, right)
		}
		for _, choice := range g.Choices {
			checkSlip(t, g.Puzzle, choice, right)
		}
	}
}

func TestAPuzzleTakesOneAnswerForPoints(t *testing.T) {
	t.Parallel()
	book := mastermind.Rulebook()
	table := rulestest.SitAt(t, book, nil, 1, rulestest.Position(t, book, nil, "2415 0011 2233"), ada, ben, cem)
	table.Refuse("bad_guess", ada, "guess", "241")
	table.Refuse("bad_move", ada, "set", "2415")
	table.Play(ada, "guess", "2514") // it fits both rows, though it is not the code
	table.Refuse("solved", ada, rules.HintMove, "")
	table.Play(ben, rules.HintMove, "")
	table.Play(ben, "guess", "2415")
	if b := board(table); b.Code != "" || len(b.Puzzle.Split) > 0 || len(hand(table, cem).Steps) > 0 || len(hand(table, ben).Steps) != 1 {
		t.Errorf("before the end, the board is %+v", b)
	}
	table.Play(cem, "guess", "0000")
	table.Play(cem, rules.HintMove, "")
	table.Play(cem, "guess", "2415")
	if got := fmt.Sprint(table.Points()); got != "map[2:100 3:50 4:0]" || !hand(table, cem).Solved {
		t.Errorf("the points are %s", got)
	}
}

func TestPositionsThatCannotBePlayed(t *testing.T) {
	t.Parallel()
	book := mastermind.Rulebook().ForPuzzles()
	for _, c := range []struct{ text, option, value, cause string }{
		{"241", "colors", "6", "4 digits"},
		{"2416", "colors", "6", "from 0 to 5"},
		{"2415 001", "colors", "6", "Row 1"},
		{"2415 0011 2415", "colors", "6", "is its code"},
		{"2215 0011", "repeats", "off", "no colour twice"},
		{"2101", "colors", "3", "must be a puzzle"},
		{"2415" + strings.Repeat(" 0011", 21), "colors", "6", "most rows"},
	} {
		settings, err := book.Settle(options{c.option: c.value})
		if err == nil {
			_, err = book.Positions.Read(c.text, settings, nil)
		}
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%+v gets %v", c, err)
		}
	}
}

func TestWithoutRepeatsNoCodeHasAColourTwice(t *testing.T) {
	t.Parallel()
	book, o := mastermind.Rulebook(), options{"repeats": "off", "hints": "on", "codes": "scrambled"}
	if _, err := book.Settle(options{"repeats": "off", "length": "7"}); err == nil {
		t.Error("seven pegs of six colours were taken")
	}
	rulestest.Sit(t, book, o, 1, noor, ada).Refuse("bad_code", noor, "set", "2521")
	for seed := range uint64(50) {
		table := rulestest.Sit(t, book, o, seed, rules.Nobody, ada)
		table.Room(rules.Advance)
		table.Play(ada, "guess", "0000")
		if left := hand(table, ada).Hint.Count().Remaining; left != 120 && left != 240 {
			t.Fatalf("%d codes are left", left)
		}
		table.Room(rules.End)
		if code := []byte(hand(table, ada).Code); len(slices.Compact(slices.Sorted(slices.Values(code)))) != 4 || table.Review().Findings.(mastermind.Review).Codes != 360 {
			t.Fatalf("the code was %s", code)
		}
	}
}

func BenchmarkMakePuzzle(b *testing.B) {
	for _, level := range []int{6, 10, 11, 12} {
		b.Run(fmt.Sprint("level ", level), func(b *testing.B) {
			rng, makePuzzle := rand.New(rand.NewPCG(1, 2)), mastermind.Rulebook().Positions.Make
			for b.Loop() {
				makePuzzle(level, rng)
			}
		})
	}
}
