package highlow

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
)

// A Puzzle is the cards that have gone, of which the last is showing. A call is right if no other is likelier.
type Puzzle struct {
	Gone []int `json:"gone"` // as positions in a new deck
}

func puzzleOf(seen []Card) Puzzle { return Puzzle{Gone: positionsOf(seen)} }

// AsPosed returns the puzzle that a Board shows.
func (b Board) AsPosed() Puzzle { return puzzleOf(b.Seen) }

func (p Puzzle) seen() []Card {
	inOrder, seen := NewDeck().cards, make([]Card, len(p.Gone))
	for i, position := range p.Gone {
		seen[i] = inOrder[position]
	}
	return seen
}

// Left returns the cards that are still in the deck and would make a call right, from the lowest.
func (p Puzzle) Left(call Call) (left []Card) {
	seen := p.seen()
	for position, card := range NewDeck().cards {
		if !slices.Contains(p.Gone, position) && RightCall(seen[len(seen)-1], card) == call {
			left = append(left, card)
		}
	}
	slices.SortStableFunc(left, Card.Compare)
	return left
}

// deckWord starts a position that is the top of an ordinary game's deck.
const deckWord = "deck"

// readPosition takes the values of the cards that have gone, with spaces between. It chooses their suits.
func readPosition(text string, _ rules.Settings, rng *rand.Rand) (rules.Position, error) {
	text, wholeGame := strings.CutPrefix(strings.TrimSpace(strings.ToLower(text)), deckWord)
	deck := NewDeck()
	deck.Shuffle(rng)
	values := strings.Fields(text)
	if len(values) == 0 || len(values) > deckSize || len(values) == deckSize && !wholeGame {
		return rules.Position{}, rules.BadInput.Refuse("bad_puzzle", "A puzzle needs a card to call on, and one to come.")
	}
	for i, word := range values {
		value, _ := strconv.Atoi(word)
		value = max(value, map[string]int{"a": Ace, "j": Jack, "q": Queen, "k": King}[word])
		at := slices.IndexFunc(deck.cards[i:], func(c Card) bool { return c.Value == value })
		if at < 0 {
			return rules.Position{}, rules.BadInput.Refuse("bad_puzzle", "There is no card %.10q left. A deck has four each of A, 2 to 10, J, Q and K.", word)
		}
		deck.cards[i], deck.cards[i+at] = deck.cards[i+at], deck.cards[i]
	}
	if wholeGame {
		return rules.Position(stack(*deck, "")), nil
	}
	return rules.Pose(puzzleOf(deck.cards[:len(values)]), 0), nil
}

// Check fails unless the cards are different ones, and leave at least one in the deck.
func (p Puzzle) Check() error {
	distinct := slices.Compact(slices.Sorted(slices.Values(p.Gone)))
	if n := len(p.Gone); n == 0 || n >= deckSize || len(distinct) < n || distinct[0] < 0 || distinct[n-1] >= deckSize {
		return errors.New("no deck could lose those cards")
	}
	return nil
}

// Judge takes a call.
func (p Puzzle) Judge(m rules.Move) (right bool, err error) {
	switch {
	case m.Name != "call":
		return false, rules.BadInput.Refuse("bad_move", "The moves in this puzzle are %s.", rules.AllOf{"call", rules.HintMove})
	case !slices.Contains(EveryCall(), Call(m.Value)):
		return false, errBadCall()
	}
	odds := Odds(p.seen())
	return odds.Good(Call(m.Value)), nil
}

// A Deduction counts the cards left that would make one call right.
type Deduction struct {
	Call Call `json:"call"`
	Left int  `json:"left"`
}

// HasSteps is always true.
func (Puzzle) HasSteps() bool { return true }

// Steps count each call in turn.
func (p Puzzle) Steps() (steps []rules.Deduction) {
	odds := Odds(p.seen())
	for _, call := range []Call{Lower, Higher, Equal} {
		steps = append(steps, Deduction{Call: call, Left: odds.Of(call)})
	}
	return steps
}

// Board has every card that has gone.
func (p Puzzle) Board(answers rules.PuzzleBoard) any {
	b := Board{Calls: 1, Seen: p.seen(), Open: !answers.Over, Called: len(answers.Answered), Reveals: []Reveal{}, Guessers: []Guesser{}}
	b.Card, b.Puzzle = &b.Seen[len(b.Seen)-1], &answers
	return b
}

// Hand goes by the first answer.
func (p Puzzle) Hand(role rules.Role, a rules.Attempted) any {
	h := Hand{Role: role, Calls: []Call{}, SureCalls: []int{}, Attempted: a}
	if answers := a.Attempt.Answers; len(answers) > 0 {
		h.Call = Call(answers[0].Value)
	}
	if a.Attempt.Points > 0 {
		h.Right = 1
	}
	return h
}

func reviewPuzzle(b Board, hands map[rules.Seat]any) rules.Review {
	odds := Odds(b.Seen)
	byCoin := (rules.Worth(odds.Good(Lower)) + rules.Worth(odds.Good(Higher))) / 2
	return rules.ReviewPuzzle(b.AsPosed(), b.Puzzle, byCoin, hands)
}
