package highlow

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCardNames(t *testing.T) {
	var got []string
	for value := Ace; value <= King; value++ {
		got = append(got, Card{Value: value}.ValueName())
	}
	if want := []string{"Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"}; !slices.Equal(got, want) {
		t.Errorf("names = %v", got)
	}
	data, err := json.Marshal(Card{3, Hearts})
	if want := `{"value":3,"suit":"Hearts","name":"3 of Hearts"}`; err != nil || string(data) != want {
		t.Errorf("JSON = %s, %v; want %s", data, err, want)
	}
}

func TestWhatFollowsACard(t *testing.T) {
	for shown, want := range map[Card]map[Call]int{
		{7, Hearts}:    {Lower: 24, Equal: 3, Higher: 24},
		{King, Spades}: {Lower: 48, Equal: 3},
		{Ace, Clubs}:   {Equal: 3, Higher: 48},
	} {
		got := map[Call]int{}
		for _, next := range NewDeck().cards {
			if next != shown {
				got[RightCall(shown, next)]++
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("after the %v: %v, want %v", shown, got, want)
		}
	}
}

func TestDeckHoldsEachCardOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	deck := NewDeck()
	for range 20 {
		drawn := map[Card]bool{}
		for !deck.Empty() {
			if deck.Position() != len(drawn) {
				t.Fatalf("position %d after %d different cards", deck.Position(), len(drawn))
			}
			card, err := deck.Draw()
			if err != nil {
				t.Fatal(err)
			}
			drawn[card] = true
		}
		if _, err := deck.Draw(); len(drawn) != 52 || !errors.Is(err, ErrEmpty) {
			t.Fatalf("%d cards, then %v", len(drawn), err)
		}
		deck.Shuffle(rng)
		deck.cut(1 + rng.IntN(51))
	}
}

func TestShuffleIsFair(t *testing.T) {
	const each = 200
	rng := rand.New(rand.NewPCG(2, 2))
	var counts [deckSize]map[Card]float64
	for i := range counts {
		counts[i] = map[Card]float64{}
	}
	for range deckSize * each {
		deck := NewDeck()
		deck.Shuffle(rng)
		for i, card := range deck.cards {
			counts[i][card]++
		}
	}
	chi := 0.0
	for _, place := range counts {
		for _, card := range NewDeck().cards {
			chi += (place[card] - each) * (place[card] - each) / each
		}
	}
	// A fair shuffle gives 52×51 on average, with a standard deviation of 74.
	// Swapping each card with any other, the classic mistake, gives over 9,000.
	if math.Abs(chi-52*51) > 4*74 {
		t.Errorf("chi-squared over cards and places = %.0f", chi)
	}
}

func TestKnownAverages(t *testing.T) {
	const decks = 4000
	rng := rand.New(rand.NewPCG(3, 3))
	for name, c := range map[string]struct {
		call func(shown Card, left []Card) Call
		want float64
	}{
		"always higher": {func(Card, []Card) Call { return Higher }, 24},
		"without counting": {func(shown Card, _ []Card) Call {
			if shown.Value < 7 {
				return Higher
			}
			return Lower
		}, 480.0 / 13},
		"counting": {func(shown Card, left []Card) Call {
			var odds Split
			for _, card := range left {
				odds.add(RightCall(shown, card), 1)
			}
			return map[int]Call{odds.Equal: Equal, odds.Lower: Lower, odds.Higher: Higher}[max(odds.Lower, odds.Equal, odds.Higher)]
		}, 37.7825},
	} {
		right := 0.0
		for range decks {
			deck := NewDeck()
			deck.Shuffle(rng)
			for i := range deckSize - 1 {
				if c.call(deck.cards[i], deck.cards[i+1:]) == RightCall(deck.cards[i], deck.cards[i+1]) {
					right++
				}
			}
		}
		if got := right / decks; math.Abs(got-c.want) > 0.15 {
			t.Errorf("%s: %.2f right of 51, want %.2f", name, got, c.want)
		}
	}
}
