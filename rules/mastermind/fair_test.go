package mastermind

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"guessroom/rules"
)

// A match is a game of the seats 2 and 3, with the choices that are fair to them.
type match struct {
	*testing.T
	game rules.Game
	rng  *rand.Rand
}

func newMatch(t *testing.T, seed int, options map[string]string) match {
	book := Rulebook().HeadToHead()
	settings, err := book.Settle(options)
	if err != nil {
		t.Fatal(err)
	}
	m := match{t, book.New(rules.Nobody, settings), rand.New(rand.NewPCG(uint64(seed), 0))}
	m.play(rules.Move{Name: rules.Join, Seats: []rules.Seat{2, 3}})
	return m
}

func (m match) play(move rules.Move) {
	m.Helper()
	events, err := m.game.Decide(move, m.rng)
	for _, e := range events {
		if err == nil {
			err = m.game.Apply(e)
		}
	}
	if err != nil {
		m.Fatal(err)
	}
}

func (m match) board() Board { return m.game.Public().(Board) }

func (m match) hand(s rules.Seat) Hand { return m.game.Private(s).(Hand) }

// patternsLeft counts the patterns of repeats that a seat's own rows allow.
func (m match) patternsLeft(s rules.Seat) int {
	patterns := map[[mostPegs]int]bool{}
	for _, code := range NewField(m.board().Size, m.hand(s).Guesses).Few(mostListed) {
		var pattern [mostPegs]int
		copy(pattern[:], shapeOf(code))
		patterns[pattern] = true
	}
	return len(patterns)
}

func TestFairBoardsShowARivalNothingOfTheirOwnCode(t *testing.T) {
	t.Parallel()
	shown, held := 0, 0
	for seed := range 60 {
		m := newMatch(t, seed, map[string]string{"repeats": []string{"on", "off"}[seed%2]})
		m.play(rules.Move{Name: rules.Advance})
		for !m.hand(2).Done || !m.hand(3).Done {
			seat := rules.Seat(2 + m.rng.IntN(2))
			if m.hand(seat).Done {
				continue
			}
			m.play(rules.Move{Seat: seat, Name: "guess", Value: NewField(m.board().Size, m.hand(seat).Guesses).random(m.rng)})
			for _, side := range m.board().Sides {
				rival, own := rules.Seat(5-side.ID), m.hand(rules.Seat(side.ID)).Guesses
				mayShow := m.hand(rival).Done || m.patternsLeft(rival) == 1
				switch {
				case side.Used() != len(own) || side.Code != "" || slices.ContainsFunc(side.Guesses, func(g Guess) bool { return g.Complete == 4 }):
					t.Fatalf("seed %d: %d rows show as %+v", seed, len(own), side)
				case !mayShow && (len(side.Guesses)+len(side.Feedback) > 0 || side.Left != nil):
					t.Fatalf("seed %d: %+v is shown while the rival has %d patterns left", seed, side, m.patternsLeft(rival))
				case mayShow && side.Held > 0:
					t.Fatalf("seed %d: %+v is held for nothing", seed, side)
				}
				shown, held = shown+len(side.Guesses), held+side.Held
			}
		}
	}
	if shown == 0 || held == 0 {
		t.Errorf("%d rows were shown, and %d held", shown, held)
	}
}

func TestInADuelEachCracksTheCodeThatTheOtherChose(t *testing.T) {
	t.Parallel()
	m := newMatch(t, 0, map[string]string{"codes": "duel"})
	m.play(rules.Move{Seat: 2, Name: "set", Value: "0123"})
	for _, again := range []rules.Move{{Seat: 2, Name: "set", Value: "1234"}, {Seat: 3, Name: "set", Value: "1123"}, {Seat: 3, Name: "guess", Value: "0123"}} {
		if _, err := m.game.Decide(again, m.rng); err == nil {
			t.Errorf("%+v is allowed", again)
		}
	}
	if step := m.game.Status().Steps[0]; !slices.Equal(step.Awaited, []rules.Seat{3}) {
		t.Errorf("the game waits for %v", step.Awaited)
	}
	m.play(rules.Move{Seat: 3, Name: "set", Value: "5432"})
	m.play(rules.Move{Name: rules.Advance})
	for secret, views := range map[string][]any{"0123": {m.board(), m.hand(3)}, "5432": {m.board(), m.hand(2)}} {
		if text, _ := json.Marshal(views); strings.Contains(string(text), secret) {
			t.Errorf("%s is out: %s", secret, text)
		}
	}
	m.play(rules.Move{Seat: 2, Name: "guess", Value: "5432"})
	m.play(rules.Move{Seat: 3, Name: "guess", Value: "0132"})
	m.play(rules.Move{Name: rules.End})
	if ada, ben := m.hand(2), m.hand(3); !ada.Solved || ben.Code != "0123" || ben.Guesses[0].Feedback != (Feedback{Complete: 2, Partial: 2}) {
		t.Errorf("the duel has ended as %+v and %+v", ada, ben)
	}
}
