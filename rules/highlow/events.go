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
	Scores map[rules.Seat]int `json:"scores,omitempty"` // above 0 for a right call
	Lost   []rules.Seat       `json:"lost,omitempty"`   // a life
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
	inOrder := NewDeck().cards
	e := stacked{By: by}
	for _, card := range d.cards {
		e.Cards = append(e.Cards, slices.Index(inOrder[:], card))
	}
	return rules.Fact(kindStacked, e)
}

func (r *round) Apply(e rules.Event) error {
	switch e.Kind {
	case kindStacked:
		return rules.Decode(e, r.stacked)
	case kindCalled:
		return rules.Decode(e, r.called)
	case kindTurned:
		return rules.Decode(e, r.turned)
	case kindHandicapped:
		return rules.Decode(e, r.handicapped)
	case kindLate:
		return rules.Decode(e, r.cameLate)
	case kindEnded:
		return rules.Decode(e, r.ended)
	}
	return r.roster.Apply(e)
}

func (r *round) stacked(e stacked) error {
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
	r.deck = deck
	switch e.By {
	case "shuffle":
		r.shuffles++
	case "cut":
		r.cuts++
	}
	return nil
}

func (r *round) called(e called) error {
	r.calls[e.Seat] = e
	return nil
}

func (r *round) turned(e turned) error {
	seen := r.seen()
	if r.deck == nil || (e.Answer != "" && len(seen) == 0) {
		return errors.New("no card was dealt before it")
	}
	card, err := r.deck.Draw()
	if err != nil || e.Answer == "" {
		return err
	}
	reveal := Reveal{Shown: seen[len(seen)-1], Card: card, Answer: e.Answer, Spared: e.Spared}
	for _, s := range r.roster.Guessers() {
		rec := r.records[s]
		rec.stayed++
		if call := r.calls[s].Call; call != "" {
			reveal.Split.add(call, 1)
			missed := make([]Call, len(r.reveals)-len(rec.calls))
			rec.calls = append(append(rec.calls, missed...), call)
			rec.made++
			if r.calls[s].Sure {
				rec.sure = append(rec.sure, len(rec.calls))
			}
			rec.score += e.Scores[s]
			if e.Scores[s] > 0 {
				rec.right++
			}
		}
		r.records[s] = rec
	}
	for _, s := range e.Lost {
		rec := r.records[s]
		rec.lost++
		if rec.lost == r.lives {
			rec.outOn = len(r.reveals) + 1
		}
		r.records[s] = rec
	}
	r.reveals = append(r.reveals, reveal)
	clear(r.calls)
	return nil
}

func (r *round) handicapped(e handicapped) error {
	for _, s := range e.Seats {
		r.records[s] = record{lost: e.Lost, late: r.records[s].late}
	}
	return nil
}

func (r *round) cameLate(e cameLate) error {
	for _, s := range e.Seats {
		rec := r.records[s]
		rec.late = true
		r.records[s] = rec
	}
	return nil
}

func (r *round) ended(e ended) error {
	for s, points := range e.Points {
		rec := r.records[s]
		rec.points = points
		r.records[s] = rec
	}
	clear(r.calls)
	r.over = true
	return nil
}
