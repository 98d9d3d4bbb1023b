package mastermind

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
)

// In a duel each side chooses the code of the next, and the last side that of the first. The
// computer chooses for a side that has not, and for any that comes later.

const (
	kindOffered = "offered"
	kindDealt   = "dealt"
)

// A sidesCode is a code that a side has chosen, or is to crack.
type sidesCode struct {
	Side int    `json:"side"`
	Code string `json:"code"`
}

type dealt struct {
	Codes []sidesCode `json:"codes"`
}

// choosing reports whether the sides of a duel are choosing each other's codes.
func (g *game) choosing() bool { return g.duel && g.code == "" && len(g.roster.Sides()) > 1 }

func (g *game) offer(m rules.Move) ([]rules.Event, error) {
	side := g.roster.Side(m.Seat)
	if !g.choosing() || g.boards.of(side).chosen != "" {
		return nil, errCodeSet()
	}
	if err := g.size().checkCode("bad_code", m.Value); err != nil {
		return nil, err
	}
	return []rules.Event{rules.Fact(kindOffered, sidesCode{side, m.Value})}, nil
}

// deal passes each side's choice on. It returns nothing unless the sides are choosing.
func (g *game) deal(rng *rand.Rand) []rules.Event {
	if !g.choosing() {
		return nil
	}
	var e dealt
	sides := g.roster.Sides()
	for i, side := range sides {
		code := g.boards.of(side.ID).chosen
		if code == "" {
			code = g.size().randomCode(rng)
		}
		e.Codes = append(e.Codes, sidesCode{sides[(i+1)%len(sides)].ID, code})
	}
	return []rules.Event{rules.Fact(kindDealt, e)}
}

// choosingStep waits for the sides that have not chosen. It does not go on by itself before one has.
func (g *game) choosingStep() (step rules.Step) {
	for _, side := range g.roster.Sides() {
		if g.boards.of(side.ID).chosen == "" {
			step.Awaited = slices.Concat(step.Awaited, side.Seats)
		} else {
			step.Auto = true
		}
	}
	return step
}

func (g *game) offered(e sidesCode) error {
	return g.giveCode(e, func(b *board) { b.chosen = e.Code })
}

func (g *game) dealt(e dealt) error {
	for _, to := range e.Codes {
		if err := g.giveCode(to, func(b *board) { b.target = to.Code }); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) giveCode(e sidesCode, give func(*board)) error {
	if !g.roster.HasSide(e.Side) || !valid(e.Code, g.length, g.colors) {
		return fmt.Errorf("side %d cannot have that code", e.Side)
	}
	b := g.boards.of(e.Side)
	give(&b)
	g.boards.put(e.Side, b)
	return nil
}
