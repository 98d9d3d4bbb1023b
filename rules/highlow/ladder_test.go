package highlow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/rules/rulestest"
)

// plainOdds goes through the deck, and shares no code with the game's own counting.
func plainOdds(seen []highlow.Card) (left map[highlow.Call]int, best []highlow.Call) {
	left = map[highlow.Call]int{}
	showing := seen[len(seen)-1].Value
	for _, suit := range []highlow.Suit{"Clubs", "Diamonds", "Hearts", "Spades"} {
		for value := 1; value <= 13; value++ {
			switch {
			case slices.Contains(seen, highlow.Card{Value: value, Suit: suit}):
			case value < showing:
				left["lower"]++
			case value > showing:
				left["higher"]++
			default:
				left["equal"]++
			}
		}
	}
	for call, n := range left {
		if n == max(left["lower"], left["equal"], left["higher"]) {
			best = append(best, call)
		}
	}
	return left, best
}

func TestMadePuzzlesHaveOneAnswerAndAreOfTheirLevel(t *testing.T) {
	t.Parallel()
	book, rng := highlow.Rulebook(), rand.New(rand.NewPCG(1, 2))
	for level := 1; level <= 6; level++ {
		answers := map[highlow.Call]int{}
		for range 1000 {
			table := rulestest.SitAt(t, book, nil, 1, book.Positions.Make(level, rng), ada)
			b := board(table)
			left, best := plainOdds(b.Seen)
			_, obvious := plainOdds([]highlow.Card{*b.Card})
			gone, fromSeven := len(b.Seen)-1, max(b.Card.Value-7, 7-b.Card.Value)
			ofLevel := []bool{
				gone == 0 && fromSeven >= 4, gone == 0 && fromSeven <= 2, 51-gone <= highlow.FewLeft,
				gone <= 12 && best[0] != obvious[0], gone > 12 && best[0] != obvious[0], gone > 12,
			}
			if len(best) != 1 || !ofLevel[level-1] {
				t.Fatalf("level %d has %v, whose best calls are %v", level, b.Seen, best)
			}
			answers[best[0]]++
			for i := range 3 {
				table.Play(ada, rules.HintMove, "")
				step := table.Game.Private(ada).(highlow.Hand).Steps[i].(highlow.Deduction)
				if step.Left != left[step.Call] || len(b.AsPosed().Left(step.Call)) != step.Left {
					t.Fatalf("%v: the hint %+v is not true of %v", b.Seen, step, left)
				}
			}
			table.Refuse("no_hint", ada, rules.HintMove, "")
			table.Play(ada, "call", string(best[0]))
			if table.Points()[ada] != 50 {
				t.Fatalf("%v: %s earned %v", b.Seen, best[0], table.Points())
			}
		}
		if min(answers["lower"], answers["higher"]) < 300 || (answers["equal"] > 100) != (level == 6) {
			t.Errorf("level %d has the answers %v", level, answers)
		}
	}
}

func TestAWrittenPuzzleIsJudgedByTheOdds(t *testing.T) {
	t.Parallel()
	book := highlow.Rulebook()
	table := rulestest.SitAt(t, book, nil, 1, rulestest.Position(t, book, nil, "K q 7"), ada, ben)
	table.Refuse("bad_move", ada, "sure", "lower")
	table.Play(ada, "call", "lower")
	table.Play(ben, "call", "higher")
	table.Play(ben, "call", "lower")
	if right := table.Game.Private(ben).(highlow.Hand).Right; table.Points()[ada] != 100 || table.Points()[ben] != 0 || right != 0 {
		t.Errorf("the points are %v, and Ben has %d right", table.Points(), right)
	}
	if _, err := book.Positions.Read("a 1 a a a", nil, rand.New(rand.NewPCG(1, 1))); err == nil {
		t.Error("five aces were taken")
	}
}
