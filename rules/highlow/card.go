// Package highlow is the game of calling whether the next card is lower, equal
// or higher.
//
// [Card], [Deck] and [Call] are usable on their own. [Rulebook] builds a
// game for a class on them.
package highlow

import (
	"cmp"
	"encoding/json"
	"strconv"
)

// A Suit is one of the four of a deck.
type Suit string

// The suits, in the order of a new deck.
const (
	Clubs    Suit = "Clubs"
	Diamonds Suit = "Diamonds"
	Hearts   Suit = "Hearts"
	Spades   Suit = "Spades"
)

// The values that have names. The Ace is the lowest.
const (
	Ace   = 1
	Jack  = 11
	Queen = 12
	King  = 13
)

// A Card has a suit and a value from Ace to King.
type Card struct {
	Value int  `json:"value"`
	Suit  Suit `json:"suit"`
}

// ValueName returns Ace, 2 … 10, Jack, Queen or King.
func (c Card) ValueName() string {
	switch c.Value {
	case Ace:
		return "Ace"
	case Jack:
		return "Jack"
	case Queen:
		return "Queen"
	case King:
		return "King"
	}
	return strconv.Itoa(c.Value)
}

// String returns the card's name, such as "3 of Hearts".
func (c Card) String() string { return c.ValueName() + " of " + string(c.Suit) }

// Compare returns -1, 0 or 1 as c is lower than, equal to or higher than other.
// It ignores the suits.
func (c Card) Compare(other Card) int { return cmp.Compare(c.Value, other.Value) }

// MarshalJSON writes the card with its name.
func (c Card) MarshalJSON() ([]byte, error) {
	type fields Card
	return json.Marshal(struct {
		fields
		Name string `json:"name"`
	}{fields(c), c.String()})
}

// A Call says how the next card will compare with the one that is showing.
type Call string

// The calls.
const (
	Lower  Call = "lower"
	Equal  Call = "equal"
	Higher Call = "higher"
)

// EveryCall returns the calls, from the lowest.
func EveryCall() []Call { return []Call{Lower, Equal, Higher} }

// RightCall returns the one call that wins when next follows shown.
func RightCall(shown, next Card) Call {
	return [...]Call{Lower, Equal, Higher}[next.Compare(shown)+1]
}
