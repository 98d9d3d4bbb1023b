package highlow

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"guessroom/rules"
)

// FewLeft is the most cards left that a puzzle shows, in place of those that have gone.
const FewLeft = 8

// A design is a sort of puzzle.
type design struct {
	showing     []int // the values that the card may have
	least, most int   // how many other cards have gone
	// suits takes the odds, and the call that would be likeliest if no other card had gone.
	suits func(odds Split, obvious Call) bool
}

// ladder returns the designs of each level, from the first.
func ladder() [][]design {
	anyOdds := func(Split, Call) bool { return true }
	notEqual := func(odds Split, _ Call) bool { return !odds.Good(Equal) }
	equal := func(odds Split, _ Call) bool { return odds.Good(Equal) }
	upset := func(odds Split, obvious Call) bool { return !odds.Good(obvious) }
	asItSeems := func(odds Split, obvious Call) bool { return odds.Good(obvious) }
	middle, nearSeven := []int{5, 6, 8, 9}, []int{6, 8}
	const fewGone = deckSize - 1 - FewLeft
	return [][]design{
		{{[]int{Ace, 2, 3, Jack, Queen, King}, 0, 0, anyOdds}},
		{{middle, 0, 0, anyOdds}},
		{{[]int{4, 5, 6, 7, 8, 9, 10}, fewGone + 1, fewGone + 3, notEqual}},
		{{nearSeven, 9, 12, upset}},
		{{middle, 19, 25, upset}},
		{{middle, fewGone + 1, fewGone + 3, equal}, {middle, fewGone, fewGone + 2, notEqual}, {middle, 19, 25, upset}, {middle, 19, 25, asItSeems}},
	}
}

func makePuzzle(level int, rng *rand.Rand) rules.Position {
	designs := ladder()[level-1]
	d := designs[rng.IntN(len(designs))]
	for {
		seen := d.draw(rng)
		odds, fresh := Odds(seen), Odds(seen[len(seen)-1:])
		good := slices.DeleteFunc(EveryCall(), func(call Call) bool { return !odds.Good(call) })
		if len(good) == 1 && d.suits(odds, fresh.Likeliest()) {
			return rules.Pose(puzzleOf(seen), level)
		}
	}
}

// draw returns cards that have gone, and then the one that is showing. Each call's cards go at a rate
// of their own, since a fair shuffle would hardly ever upset the odds.
func (d design) draw(rng *rand.Rand) []Card {
	deck := NewDeck()
	deck.Shuffle(rng)
	value := d.showing[rng.IntN(len(d.showing))]
	at := slices.IndexFunc(deck.cards[:], func(c Card) bool { return c.Value == value })
	showing := deck.cards[at]
	rest := slices.Delete(deck.cards[:], at, at+1)
	slowness := map[Call]float64{Lower: rng.Float64(), Equal: rng.Float64(), Higher: rng.Float64()}
	goesAt := map[Card]float64{}
	for _, card := range rest {
		goesAt[card] = rng.Float64() * slowness[RightCall(showing, card)]
	}
	slices.SortFunc(rest, func(a, b Card) int { return cmp.Compare(goesAt[a], goesAt[b]) })
	gone := rest[:d.least+rng.IntN(d.most-d.least+1)]
	rng.Shuffle(len(gone), func(i, j int) { gone[i], gone[j] = gone[j], gone[i] })
	return append(gone, showing)
}

func pad(rules.Settings) (keys []string, perWord int) {
	return strings.Fields("A 2 3 4 5 6 7 8 9 10 J Q K"), 1
}

// appraise gives a puzzle that has one answer the level whose puzzles need the same thinking.
func appraise(board any) rules.Appraisal {
	seen := board.(Board).Seen
	odds, fresh := Odds(seen), Odds(seen[len(seen)-1:])
	found := rules.Appraisal{Answers: len(slices.DeleteFunc(EveryCall(), func(call Call) bool { return !odds.Good(call) }))}
	showing, gone, levels := seen[len(seen)-1].Value, len(seen)-1, ladder()
	switch {
	case found.Answers > 1:
	case odds.Good(Equal):
		found.Level = 6
	case odds.Total() <= FewLeft:
		found.Level = 3
	case odds.Good(fresh.Likeliest()) && slices.Contains(levels[0][0].showing, showing):
		found.Level = 1
	case odds.Good(fresh.Likeliest()):
		found.Level = 2
	case gone <= levels[3][0].most:
		found.Level = 4
	default:
		found.Level = 5
	}
	return found
}
