package highlow

import (
	"errors"
	"math/rand/v2"
	"slices"
)

const deckSize = 52

// ErrEmpty is the error of drawing from a deck that has no cards left.
var ErrEmpty = errors.New("the deck is empty")

// A Deck is the 52 cards and the position of the next one to be drawn.
type Deck struct {
	cards    [deckSize]Card
	position int
}

// NewDeck returns a deck in order: Clubs to Spades, each from Ace to King.
func NewDeck() *Deck {
	d := &Deck{}
	for i, suit := range []Suit{Clubs, Diamonds, Hearts, Spades} {
		for value := Ace; value <= King; value++ {
			d.cards[i*King+value-Ace] = Card{Value: value, Suit: suit}
		}
	}
	return d
}

// Shuffle takes back any drawn cards and puts all 52 in a random order, each
// order as likely as any other.
func (d *Deck) Shuffle(rng *rand.Rand) {
	d.position = 0
	rng.Shuffle(deckSize, func(i, j int) { d.cards[i], d.cards[j] = d.cards[j], d.cards[i] })
}

// Draw returns the card at the position and moves on to the next.
func (d *Deck) Draw() (Card, error) {
	if d.Empty() {
		return Card{}, ErrEmpty
	}
	d.position++
	return d.cards[d.position-1], nil
}

// Position returns how many cards have been drawn.
func (d *Deck) Position() int { return d.position }

// Empty reports whether all the cards have been drawn.
func (d *Deck) Empty() bool { return d.position == deckSize }

// cut moves the top n cards of an undealt deck to its bottom.
func (d *Deck) cut(n int) {
	copy(d.cards[:], slices.Concat(d.cards[n:], d.cards[:n]))
}
