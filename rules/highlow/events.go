package highlow

import (
	"errors"
	"fmt"
	"slices"

	"guessroom/rules"
)

const (
	kindStacked     = "stacked"
	kindCalled      = "called"
	kindTurned      = "turned"
	kindHandicapped = "handicapped"
	kindLate        = "late"
	kindEnded       = "ended"
)

// stacked is the order of the deck, top first, as positions in a new deck.
type stacked struct {
	Cards []int  `json:"cards"`
	By    string `json:"by,omitempty"` // the dealer's move: shuffle or cut
}

type called struct {
	Seat rules.Seat `json:"seat"`
	Call Call       `json:"call"`
	Sure bool       `json:"sure,omitempty"`
	// MayRaise is set for a plain call that a second tap may be about to make sure.
	MayRaise bool `json:"may_raise,omitempty"`
}

// turned is the deck's next card going face up. It has an Answer if it settled
// a call.
type turned struct {
	Answer Call               `json:"answer,omitempty"`
	Scores map[rules.Seat]int `json:"scores,omitempty"` // what each call scored, which is above 0 if it was right
	Lost   []rules.Seat       `json:"lost,omitempty"`   // the seats that lost a life
	Spared bool               `json:"spared,omitempty"`
}

// handicapped is late joiners starting with some lives lost.
type handicapped struct {
	Seats []rules.Seat `json:"seats"`
	Lost  int          `json:"lost"`
}

// cameLate is guessers who come in having missed a call.
type cameLate struct {
	Seats []rules.Seat `json:"seats"`
}

type ended struct {
	Points map[rules.Seat]int `json:"points"`
}

func stack(d Deck, by string) rules.Event {
	return rules.Fact(kindStacked, stacked{Cards: positionsOf(d.cards[:]), By: by})
}

// positionsOf returns where some cards are in a new deck.
func positionsOf(cards []Card) (positions []int) {
	inOrder := NewDeck().cards
	for _, card := range cards {
		positions = append(positions, slices.Index(inOrder[:], card))
	}
	return positions
}

func (g *game) Apply(e rules.Event) error {
	switch e.Kind {
	case kindStacked:
		return rules.Decode(e, g.stacked)
	case kindCalled:
		return rules.Decode(e, g.called)
	case kindTurned:
		return rules.Decode(e, g.turned)
	case kindHandicapped:
		return rules.Decode(e, g.handicapped)
	case kindLate:
		return rules.Decode(e, g.cameLate)
	case kindEnded:
		return rules.Decode(e, g.ended)
	}
	return g.roster.Apply(e)
}

func (g *game) stacked(e stacked) error {
	if len(e.Cards) != deckSize {
		return fmt.Errorf("a deck of %d cards", len(e.Cards))
	}
	inOrder, deck := NewDeck(), &Deck{}
	for i, position := range e.Cards {
		if position < 0 || position >= deckSize {
			return fmt.Errorf("no card is number %d", position)
		}
		deck.cards[i] = inOrder.cards[position]
	}
	g.deck = deck
	switch e.By {
	case "shuffle":
		g.shuffles++
	case "cut":
		g.cuts++
	}
	return nil
}

func (g *game) called(e called) error {
	g.calls[e.Seat] = e
	return nil
}

func (g *game) turned(e turned) error {
	seen := g.seen()
	if g.deck == nil || (e.Answer != "" && len(seen) == 0) {
		return errors.New("no card was dealt before it")
	}
	card, err := g.deck.Draw()
	if err != nil || e.Answer == "" {
		return err
	}
	reveal := Reveal{Shown: seen[len(seen)-1], Card: card, Answer: e.Answer, Spared: e.Spared}
	for _, s := range g.roster.Guessers() {
		rec := g.records[s]
		rec.stayed++
		if call := g.calls[s].Call; call != "" {
			reveal.Split.add(call, 1)
			missed := make([]Call, len(g.reveals)-len(rec.calls))
			rec.calls = append(append(rec.calls, missed...), call)
			rec.made++
			if g.calls[s].Sure {
				rec.sure = append(rec.sure, len(rec.calls))
			}
			rec.score += e.Scores[s]
			if e.Scores[s] > 0 {
				rec.right++
			}
		}
		g.records[s] = rec
	}
	for _, s := range e.Lost {
		rec := g.records[s]
		rec.lost++
		if rec.lost == g.lives {
			rec.outOn = len(g.reveals) + 1
		}
		g.records[s] = rec
	}
	g.reveals = append(g.reveals, reveal)
	clear(g.calls)
	return nil
}

func (g *game) handicapped(e handicapped) error {
	for _, s := range e.Seats {
		g.records[s] = record{lost: e.Lost, late: g.records[s].late}
	}
	return nil
}

func (g *game) cameLate(e cameLate) error {
	for _, s := range e.Seats {
		rec := g.records[s]
		rec.late = true
		g.records[s] = rec
	}
	return nil
}

func (g *game) ended(e ended) error {
	for s, points := range e.Points {
		rec := g.records[s]
		rec.points = points
		g.records[s] = rec
	}
	clear(g.calls)
	g.over = true
	return nil
}
