package mastermind

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// guessesAt returns the guesses with the feedback that the code gives them.
func guessesAt(code string, codes ...string) (guesses []Guess) {
	for _, guess := range codes {
		guesses = append(guesses, Guess{guess, score(code, guess)})
	}
	return guesses
}

// plainCounts tries every code, and returns how many are left after each guess.
func plainCounts(size Size, guesses []Guess) []int {
	clues, counts := packClues(guesses), make([]int, len(guesses))
	var seen bag
	var try func(p Packed, left int)
	try = func(p Packed, left int) {
		if left == 0 {
			for i := 0; i < len(clues) && p.Score(clues[i].guess, size.Length) == clues[i].Feedback; i++ {
				counts[i]++
			}
			return
		}
		for color := range uint8(size.Colors) {
			if size.NoRepeats && seen[color] > 0 {
				continue
			}
			seen[color]++
			try(p.with(color, seen[color]-1), left-1)
			seen[color]--
		}
	}
	try(Packed{}, size.Length)
	return counts
}

// wantCounts checks the hint, the field and its codes after each guess.
func wantCounts(t *testing.T, size Size, guesses []Guess, counts []int) {
	t.Helper()
	f := NewField(size, nil)
	for i, g := range guesses {
		f = f.After(g)
		want := Count{counts[i], true}
		if hint := NewHint(size, guesses[:i+1]).Count(); hint != want || f.Count != want {
			t.Fatalf("%v at %v: the hint is %v and the field %v, not %v", guesses[:i+1], size, hint, f.Count, want)
		}
		if at := slices.IndexFunc(f.codes, func(code Packed) bool { return f.ruledOutBy(code) > 0 }); at >= 0 {
			t.Fatalf("%v: %s does not fit", guesses[:i+1], f.codes[at].text(size.Length))
		}
		if len(f.codes) < min(f.Remaining, mostSearched) {
			t.Fatalf("%v: it holds %d codes of %d", guesses[:i+1], len(f.codes), f.Remaining)
		}
	}
}

func TestCountsAgreeWithTryingEveryCode(t *testing.T) {
	t.Parallel()
	for size, boards := range map[Size]int{{3, 2, false}: 4, {4, 6, false}: 8, {5, 8, false}: 4, {7, 10, false}: 4, {8, 10, false}: 2, {4, 6, true}: 8, {6, 9, true}: 4} {
		rng := rand.New(rand.NewPCG(1, uint64(size.Codes())))
		all := NewField(size, nil)
		for board := range boards {
			code := all.random(rng)
			var codes []string
			for range 7 {
				guess := []byte(all.random(rng))
				if board%2 == 1 { // the code's own pegs narrow it sharply, and then say little
					guess = []byte(code)
					rng.Shuffle(len(guess), func(i, j int) { guess[i], guess[j] = guess[j], guess[i] })
				}
				codes = append(codes, string(guess))
			}
			guesses := guessesAt(code, codes...)
			wantCounts(t, size, guesses, plainCounts(size, guesses))
		}
	}
}

func TestGuessesThatOnlyReorderPegsAreCountedExactly(t *testing.T) {
	t.Parallel()
	guesses := guessesAt("09460834", "01234567", "74032561", "27640531", "34251706", "16530742", "54167320", "62401573", "24761350", "10623547", "66844630")
	for i, want := range []int{11_506, 5_729, 1_950, 11} {
		if got := NewHint(Size{Length: 8, Colors: 10}, guesses[:7+i]).Count(); got != (Count{want, true}) {
			t.Errorf("after guess %d: %+v, not %d", 7+i, got, want)
		}
	}
}

func TestLargeGamesAreCountedAndTheirOpeningsEstimated(t *testing.T) {
	t.Parallel()
	size := Size{Length: 8, Colors: 10}
	// No 0 leaves 9⁸, and then no 1 to 4 leaves 5⁸.
	r := reviewOf(t, size, "98765567", []string{"00000000", "12341234", "98765567"})
	first, second := r.Sides[0].Guesses[0], r.Sides[0].Guesses[1]
	if first.Before != (Count{1e8, true}) || first.Count != (Count{43_046_721, true}) || second.Count != (Count{390_625, true}) || r.Searched {
		t.Errorf("%+v, then %+v", first, second)
	}
	if worst := r.Openings[0].Worst; worst.Exact || math.Abs(float64(worst.Remaining)/43_046_721-1) > 0.02 {
		t.Errorf("at worst %+v", worst)
	}
	// Four 0s have 70 sets of places, times 9⁴. One 0 that is not first, and no 1, is 7 × 8⁷.
	wantCounts(t, size, []Guess{{"00000000", Feedback{4, 0}}}, []int{70 * 6561})
	wantCounts(t, size, []Guess{{"00000000", Feedback{1, 0}}, {"01111111", Feedback{0, 1}}}, []int{8 * 4_782_969, 7 * 2_097_152})
}

// Guesses that reorder the same pegs leave the most bags, and the most kinds of each.
func BenchmarkHardestHint(b *testing.B) {
	guesses := guessesAt("09460834", "01234567", "74032561", "27640531", "34251706")
	for b.Loop() {
		NewHint(Size{Length: 8, Colors: 10}, guesses).Count()
	}
}
