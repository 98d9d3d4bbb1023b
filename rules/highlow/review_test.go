package highlow

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"guessroom/rules"
	"guessroom/rules/rulestest"
)

func TestComputersReachTheKnownAverages(t *testing.T) {
	const decks = 1500 // one deck's spread is under 3, so the mean's is under 0.08
	for s, want := range map[rules.Strength]float64{rules.Hard: 37.7825, rules.Medium: 480.0 / 13, rules.Easy: (2*480.0/13 + 17) / 3} {
		rng, right := rand.New(rand.NewPCG(1, 2)), 0
		for range decks {
			deck := NewDeck()
			deck.Shuffle(rng)
			for n := 1; n < deckSize; n++ {
				m, _ := think(t.Context(), Board{Open: true, Seen: deck.cards[:n]}, nil, s, rng)
				if Call(m.Value) == RightCall(deck.cards[n-1], deck.cards[n]) {
					right++
				}
			}
		}
		if got := float64(right) / decks; math.Abs(got-want) > 0.2 {
			t.Errorf("%s averages %.2f, want %.2f", s, got, want)
		}
	}
}

func TestAReviewCountsTheCardsThatWereLeft(t *testing.T) {
	if got := Odds([]Card{{7, Clubs}}); got != (Split{24, 3, 24}) || SureAbove != 0.75 {
		t.Errorf("a first 7 has %v, and sure pays above %v", got, SureAbove)
	}
	for deal, left := range map[string][]int{"chain": {51, 50, 49}, "pairs": {51, 49, 47}} {
		table := rulestest.Sit(t, Rulebook(), map[string]string{"deal": deal, "calls": "3", "hints": "on", "stakes": "on"}, 3, 0, 2)
		var hints []Split
		for !table.Game.Status().Over {
			if b := table.Game.Public().(Board); b.Open {
				hints = append(hints, *b.Hint)
				table.Play(2, "sure", "equal")
			}
			table.Room(rules.Advance)
		}
		r, expected := table.Review().Findings.(Review), 0.0
		for i, c := range r.Calls {
			expected += float64(c.Equal) / float64(left[i])
			if c.Total() != left[i] || c.Split != hints[i] || c.Class.Equal != 1 {
				t.Errorf("%s, call %d: %+v, after the hint %v", deal, i+1, c, hints[i])
			}
		}
		if g := r.Guessers[0]; math.Abs(g.Expected-expected) > 1e-9 || g.Good != 0 || g.Rash != 3 || g.Luck != float64(g.Right)-g.Expected {
			t.Errorf("%s: %+v, want %v expected", deal, g, expected)
		}
	}
}

func TestSkillCountsStakesAndOnlyTheCallsThatWereMade(t *testing.T) {
	// Higher has 50% on the first card, and 90% on the others.
	r := Review{Stakes: true, Calls: []ReviewedCall{{Split: Split{4, 1, 5}}, {Split: Split{1, 0, 9}}, {Split: Split{1, 0, 9}}}}
	all := []Call{Higher, Higher, Higher}
	for want, h := range map[string]Hand{
		"100 true 0 0":  {Calls: all, SureCalls: []int{2, 3}},
		"51 true 1 0":   {Calls: all, SureCalls: []int{1, 2, 3}}, // 2.5, where a coin has 1.45 and the best 3.5
		"41 true 0 2":   {Calls: all},                            // 2.3
		"100 false 0 0": {Calls: []Call{Higher, "", ""}},
		"0 false 0 0":   {Calls: []Call{"", "", ""}},
	} {
		if g := r.judge(2, h); fmt.Sprintf("%.0f %v %d %d", g.Skill.Skill, g.Rated, g.Rash, g.Timid) != want {
			t.Errorf("%+v, want %s", g, want)
		}
	}
}
