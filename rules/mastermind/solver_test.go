package mastermind

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"guessroom/rules"
)

// playAll returns the guesses that a strategy needs for all of a field's codes,
// and for the worst.
func playAll(f Field, s Strategy, guess string) (total, worst int) {
	if guess == "" {
		guess, _ = f.Best(context.Background(), s)
	}
	seen := map[Feedback]bool{{Complete: f.Length}: true}
	for _, code := range f.codes {
		if feedback := code.Score(Pack(guess), f.Length); !seen[feedback] {
			seen[feedback] = true
			n, deepest := playAll(f.After(Guess{guess, feedback}), s, "")
			total, worst = total+n, max(worst, deepest)
		}
	}
	return total + f.Remaining, worst + 1
}

func TestStrategiesReachTheKnownTotals(t *testing.T) {
	for size, want := range map[Size][3][2]int{
		{4, 6, false}: {{5801, 5}, {5668, 6}, {7471, 9}},
		{3, 6, false}: {{874, 5}, {859, 5}, {1136, 8}},
		{4, 7, false}: {{11613, 6}, {11388, 6}, {15548, 10}},
	} {
		for _, s := range []Strategy{Knuth, MostParts, FirstPossible} {
			if total, worst := playAll(NewField(size, nil), s, ""); [2]int{total, worst} != want[s] {
				t.Errorf("%v, strategy %d: %d and %d, want %v", size, s, total, worst, want[s])
			}
		}
	}
}

func TestTheSplitOf0011(t *testing.T) {
	f := NewField(Size{Length: 4, Colors: 6}, nil)
	for feedback, want := range map[Feedback]int{
		{0, 0}: 256, {0, 1}: 256, {0, 2}: 96, {0, 3}: 16, {0, 4}: 1, {1, 0}: 256, {1, 1}: 208,
		{1, 2}: 36, {2, 0}: 114, {2, 1}: 32, {2, 2}: 4, {3, 0}: 20, {4, 0}: 1,
	} {
		g := Guess{"0011", feedback}
		if after, hint := f.After(g).Count, NewHint(f.Size, []Guess{g}).Count(); after != (Count{want, true}) || hint != after {
			t.Errorf("%v leaves %v and hints %v, want %d", feedback, after, hint, want)
		}
	}
	if got := f.Information("0011"); math.Abs(got-2.8851) > 0.00005 {
		t.Errorf("%v bits", got)
	}
}

func reviewOf(t testing.TB, size Size, code string, boards ...[]string) Review {
	b, hands := Board{Size: size, Code: code}, map[rules.Seat]any{}
	for i, guesses := range boards {
		var h Hand
		for _, guess := range guesses {
			h.Guesses = append(h.Guesses, Guess{guess, score(code, guess)})
		}
		hands[rules.Seat(i+2)] = h
		b.Sides = append(b.Sides, Side{ID: i + 2, Seats: []rules.Seat{rules.Seat(i + 2)}, Solved: slices.Contains(guesses, code)})
	}
	r, err := review(t.Context(), b, hands)
	if err != nil {
		t.Fatal(err)
	}
	return r.Findings.(Review)
}

func TestReviewTellsSkillFromLuck(t *testing.T) {
	r := reviewOf(t, Size{Length: 4, Colors: 6}, "2521", []string{"0011", "0233", "2415", "0351", "2521"}, []string{"2222", "2521"}, []string{"0000", "0000", "0011"}, nil)
	knuth, lucky, muddled := r.Sides[0], r.Sides[1], r.Sides[2]
	for i, remaining := range []int{256, 44, 7, 1, 1} {
		if g := knuth.Guesses[i]; g.Remaining != remaining || g.Best != g.Code || g.Quality != 1 {
			t.Errorf("Knuth's guess %d: %+v", i+1, g)
		}
	}
	if g := knuth.Guesses[3]; g.RuledOutBy != 1 || g.WouldScore != (Feedback{2, 0}) || fmt.Sprint(g.Codes) != "[2521]" || len(knuth.Guesses[2].Codes) != 7 {
		t.Errorf("the guess that cannot be the code: %+v", g)
	}
	if lucky.Skill.Skill > 80 || lucky.Luck < 5 || knuth.Luck > 0 || muddled.Guesses[1].Quality != 0 || muddled.Guesses[1].Luck != 0 {
		t.Errorf("Knuth %+v, lucky %+v, muddled %+v", knuth.Skill, lucky.Skill, muddled.Guesses[1])
	}
	if got := fmt.Sprint(r.Spread, r.Unsolved, r.BestReasoned, r.Openings[0].Shape, r.Openings[0].Boards, r.Openings[1].Average, r.Openings[1].Worst); got != "[0 1 0 0 1] 2 [2] [4] 2 {205 true} {256 true}" {
		t.Errorf("the class: %s", got)
	}
}

func TestTryingOneOfThreeCodesIsNeverWeak(t *testing.T) {
	f := NewField(Size{Length: 4, Colors: 6}, []Guess{{"0123", Feedback{3, 0}}, {"0124", Feedback{3, 0}}, {"0125", Feedback{3, 0}}})
	p := &position{Field: f, best: "0011"}
	g := Guess{"0120", Feedback{3, 0}}
	if r := p.judge(g, f.After(g)); f.Remaining != 3 || r.Information >= r.BestInformation || r.Quality != 1 {
		t.Errorf("of %d: %+v", f.Remaining, r)
	}
}

func TestARepeatedGuessIsNotSiftedAgain(t *testing.T) {
	g := Guess{"00000000", Feedback{4, 0}}
	f := NewField(Size{Length: 8, Colors: 10}, []Guess{g})
	if again := f.After(g); again.Count != f.Count || &again.codes[0] != &f.codes[0] || len(again.clues) != 2 {
		t.Errorf("%+v became %+v", f.Count, again.Count)
	}
}

func TestASearchStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if guess, err := NewField(Size{Length: 5, Colors: 8}, nil).Best(ctx, Knuth); err == nil {
		t.Errorf("it went on to %s", guess)
	}
}

// thinkThrough returns a computer player's guesses.
func thinkThrough(t testing.TB, size Size, code string, s rules.Strength, rng *rand.Rand) (guesses []string) {
	var h Hand
	for !slices.Contains(guesses, code) && len(guesses) < 20 {
		m, err := think(t.Context(), Board{Size: size}, h, s, rng)
		if err != nil {
			t.Fatal(err)
		}
		guesses, h.Guesses = append(guesses, m.Value), append(h.Guesses, Guess{m.Value, score(code, m.Value)})
	}
	return guesses
}

func TestStrongerComputersNeedFewerGuesses(t *testing.T) {
	rng, size, totals := rand.New(rand.NewPCG(1, 2)), Size{Length: 4, Colors: 6}, map[rules.Strength]int{}
	all := NewField(size, nil)
	for range 200 {
		code := all.random(rng)
		for _, s := range []rules.Strength{rules.Easy, rules.Medium, rules.Hard} {
			totals[s] += len(thinkThrough(t, size, code, s, rng))
		}
	}
	if totals[rules.Hard] >= totals[rules.Medium] || totals[rules.Medium] >= totals[rules.Easy] {
		t.Error(totals)
	}
}

func BenchmarkReview30Boards(b *testing.B) {
	for _, size := range []Size{{4, 6, false}, {5, 8, false}, {8, 10, false}} {
		b.Run(fmt.Sprint(size.Length, "x", size.Colors), func(b *testing.B) {
			rng, boards := rand.New(rand.NewPCG(1, 2)), make([][]string, 30)
			code := NewField(size, nil).random(rng)
			for i := range boards {
				boards[i] = thinkThrough(b, size, code, rules.Medium, rng)
			}
			for b.Loop() {
				reviewOf(b, size, code, boards...)
			}
		})
	}
}

// oneHot is a code of 5 pegs and 8 colours for a score of two ANDs and two popcounts.
type oneHot struct{ pegs, counts uint64 }

func (c oneHot) part(guess oneHot) int {
	return 6*bits.OnesCount64(c.pegs&guess.pegs) + bits.OnesCount64(c.counts&guess.counts)
}

// playPlainly is playAll by Knuth's rule, rating every code in full at every
// step that has more than two left.
func playPlainly(all, possible []oneHot, guess oneHot) (total, worst int) {
	const won = 35
	for best, i := math.MaxInt, 0; i < len(all) && len(possible) > 2 && len(possible) < len(all); i++ {
		var parts [won + 1]int
		for _, code := range possible {
			parts[code.part(all[i])]++
		}
		if cost := 2*slices.Max(parts[:]) - parts[won]; cost < best {
			guess, best = all[i], cost
		}
	}
	var parts [won + 1][]oneHot
	for _, code := range possible {
		parts[code.part(guess)] = append(parts[code.part(guess)], code)
	}
	for _, part := range parts[:won] {
		if part != nil {
			n, deepest := playPlainly(all, part, part[0])
			total, worst = total+n, max(worst, deepest)
		}
	}
	return total + len(possible), worst + 1
}

func BenchmarkAll5x8Games(b *testing.B) {
	all := make([]oneHot, 1<<15)
	for n := range all {
		var seen [8]int
		for place := range 5 {
			color := n >> (12 - 3*place) & 7
			all[n].pegs |= 1 << (8*place + color)
			all[n].counts |= 1 << (8*seen[color] + color)
			seen[color]++
		}
	}
	for _, c := range []struct {
		name string
		play func() (int, int)
		want [2]int
	}{
		{"plain", func() (int, int) { return playPlainly(all, all, all[0o00112]) }, [2]int{183775, 7}},
		{"Knuth", func() (int, int) { return playAll(NewField(Size{Length: 5, Colors: 8}, nil), Knuth, "00112") }, [2]int{183775, 7}},
		{"MostParts", func() (int, int) { return playAll(NewField(Size{Length: 5, Colors: 8}, nil), MostParts, "00112") }, [2]int{181834, 8}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if total, worst := c.play(); [2]int{total, worst} != c.want {
					b.Fatalf("%d and %d, want %v", total, worst, c.want)
				}
			}
		})
	}
}
