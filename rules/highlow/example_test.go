package highlow_test

import (
	"fmt"
	"math/rand/v2"

	"guessroom/rules/highlow"
)

func ExampleCard_Compare() {
	three := highlow.Card{Value: 3, Suit: highlow.Hearts}
	jack := highlow.Card{Value: highlow.Jack, Suit: highlow.Clubs}
	fmt.Println(three, "against", jack, "is", three.Compare(jack))
	// Output: 3 of Hearts against Jack of Clubs is -1
}

// One hand of the game: show a card, take a call, show the next.
func ExampleDeck() {
	deck := highlow.NewDeck()
	deck.Shuffle(rand.New(rand.NewPCG(1, 2)))

	shown, _ := deck.Draw()
	call := highlow.Higher
	next, _ := deck.Draw()
	fmt.Println(shown, "then", next)
	fmt.Println("right:", call == highlow.RightCall(shown, next))
	// Output:
	// Queen of Diamonds then 4 of Clubs
	// right: false
}
