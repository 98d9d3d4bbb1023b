package mastermind

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func allCodes() []string {
	var codes []string
	for i := range int64(6 * 6 * 6 * 6) {
		codes = append(codes, fmt.Sprintf("%04s", strconv.FormatInt(i, 6)))
	}
	return codes
}

func TestKnownScores(t *testing.T) {
	for _, c := range []struct {
		code, guess string
		want        Feedback
	}{
		{"0123", "0000", Feedback{1, 0}},
		{"0011", "1100", Feedback{0, 4}},
		{"0012", "0120", Feedback{1, 3}},
		{"0011", "0101", Feedback{2, 2}},
		{"az9", "za9", Feedback{1, 2}},
	} {
		game, err := WithCode(c.code, 36)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := game.Guess(c.guess); err != nil || got != c.want || game.Last() != c.want {
			t.Errorf("%s against %s = %v, %v; want %v", c.guess, c.code, got, err, c.want)
		}
	}
}

func TestSplitOf0011(t *testing.T) {
	want := map[Feedback]int{
		{0, 0}: 256, {0, 1}: 256, {0, 2}: 96, {0, 3}: 16, {0, 4}: 1, {1, 0}: 256, {1, 1}: 208,
		{1, 2}: 36, {2, 0}: 114, {2, 1}: 32, {2, 2}: 4, {3, 0}: 20, {4, 0}: 1,
	}
	got := map[Feedback]int{}
	for _, code := range allCodes() {
		got[score(code, "0011")]++
	}
	if !maps.Equal(got, want) {
		t.Errorf("split = %v, want %v", got, want)
	}
	bits := 0.0
	for _, n := range got {
		p := float64(n) / 1296
		bits -= p * math.Log2(p)
	}
	if math.Abs(bits-2.8851) > 0.00005 {
		t.Errorf("information = %.5f bits, want 2.8851", bits)
	}
}

func TestKnuthsGameOn2521(t *testing.T) {
	possible := allCodes()
	for _, step := range []struct {
		guess string
		left  int
	}{{"0011", 256}, {"0233", 44}, {"2415", 7}, {"0351", 1}} {
		possible = slices.DeleteFunc(possible, func(code string) bool {
			return score(code, step.guess) != score("2521", step.guess)
		})
		if len(possible) != step.left {
			t.Fatalf("%s leaves %d codes, want %d", step.guess, len(possible), step.left)
		}
	}
}

func TestScoreProperties(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		length, colors := 3+rng.IntN(8), 5+rng.IntN(32)
		a, _ := New(length, colors, rng)
		b, _ := New(length, colors, rng)
		f := score(a.code, b.code)
		common := 0
		for _, symbol := range symbols {
			common += min(strings.Count(a.code, string(symbol)), strings.Count(b.code, string(symbol)))
		}
		switch {
		case f != score(b.code, a.code):
			t.Fatalf("%s and %s: not symmetric", a.code, b.code)
		case f.Complete+f.Partial != common:
			t.Fatalf("%s and %s: %v, but %d pegs in common", a.code, b.code, f, common)
		case f == Feedback{length - 1, 1}:
			t.Fatalf("%s and %s: impossible feedback %v", a.code, b.code, f)
		case (f.Complete == length) != (a.code == b.code):
			t.Fatalf("%s and %s: %v", a.code, b.code, f)
		}
	}
}

func TestSizes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, size := range [][2]int{{2, 6}, {-1, 6}, {4, 4}, {4, 37}} {
		if _, err := New(size[0], size[1], rng); !errors.Is(err, ErrSize) {
			t.Errorf("New(%v): %v, want ErrSize", size, err)
		}
	}
	for _, size := range [][2]int{{3, 5}, {12, 36}} {
		game, err := New(size[0], size[1], rng)
		if err != nil || game.Length() != size[0] || game.Colors() != size[1] || game.Over() {
			t.Errorf("New(%v) = %+v, %v", size, game, err)
		}
	}
	if _, err := WithCode("0126", 6); !errors.Is(err, ErrInvalid) {
		t.Errorf("a code with a seventh colour: %v, want ErrInvalid", err)
	}
}

func TestInvalidGuessChangesNothing(t *testing.T) {
	game, _ := WithCode("0123", 6)
	if _, err := game.Guess("0132"); err != nil {
		t.Fatal(err)
	}
	before := *game
	for _, guess := range []string{"", "012", "01234", "0126", "0623", "01 3", "012a", "０１２３", "0é3", "-123", "01\xff3"} {
		if _, err := game.Guess(guess); !errors.Is(err, ErrInvalid) || *game != before {
			t.Errorf("Guess(%q): %v, leaving %+v", guess, err, *game)
		}
	}
}

func TestDrawnCodesAreUniform(t *testing.T) {
	const each = 200
	rng := rand.New(rand.NewPCG(3, 3))
	counts := map[string]float64{}
	for range 125 * each {
		game, _ := New(3, 5, rng)
		counts[game.code]++
	}
	chi := 0.0
	for _, n := range counts {
		chi += (n - each) * (n - each) / each
	}
	if len(counts) != 125 || chi > 178 { // the 99.9th percentile for 124 degrees of freedom
		t.Errorf("%d different codes, chi-squared %.0f", len(counts), chi)
	}
}

func TestPackedCodesScoreAsTheEngineDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 20_000 {
		length, lowest := 3+rng.IntN(6), rng.IntN(10)
		code := func() string { // from few colours at times, for long runs of one
			pegs := make([]byte, length)
			for i := range pegs {
				pegs[i] = symbols[lowest+rng.IntN(10-lowest)]
			}
			return string(pegs)
		}
		if a, b := code(), code(); Pack(a).Score(Pack(b), length) != score(a, b) {
			t.Fatalf("%s and %s: %v, want %v", a, b, Pack(a).Score(Pack(b), length), score(a, b))
		}
	}
}
