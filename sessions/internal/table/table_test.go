package table

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

// A race is a table at which seat 2 has set 5555 for seats 3 and 4, at second 0.
type race struct {
	*Table
	t *testing.T
}

func newRace(t *testing.T) race {
	book := mastermind.Rulebook()
	settings, _ := book.Settle(nil)
	r := race{New(book, Setup{ID: ID{Round: 7, Number: 1}, Game: 2, Settings: settings, Setter: 2}, at(0)), t}
	r.play(0, rules.Move{Name: rules.Join, Seats: []rules.Seat{3, 4}})
	r.play(0, rules.Move{Seat: 2, Name: "set", Value: "5555"})
	return r
}

func at(second int64) When { return When{At: time.Unix(second, 0), Played: time.Unix(second, 0)} }

func (r race) play(second int64, m rules.Move) {
	r.t.Helper()
	events, err := r.Play(m, "", rand.New(rand.NewPCG(0, 0)))
	if err != nil {
		r.t.Fatal(err)
	}
	for _, e := range events {
		if err := r.Apply(e, m.Seat, at(second)); err != nil {
			r.t.Fatal(err)
		}
		r.Update()
	}
}

func (r race) guess(second int64, seat rules.Seat, code string) {
	r.t.Helper()
	r.play(second, rules.Move{Seat: seat, Name: "guess", Value: code})
}

func TestATurnChangesWithASeatsOwnGuessOnly(t *testing.T) {
	r := newRace(t)
	turn := r.Turn(3)
	r.guess(1, 4, "0000")
	if err := r.CheckTurn(3, turn); err != nil {
		t.Errorf("after a rival's guess: %v", err)
	}
	r.guess(2, 3, "0000")
	if r.CheckTurn(3, turn) == nil {
		t.Errorf("the turn %s is still taken after its guess", turn)
	}
}

func TestPartsSayWhoDidWhatAndForHowLong(t *testing.T) {
	r := newRace(t)
	r.guess(10, 3, "0000")
	r.LimitThought(3, 4*time.Second)
	r.guess(60, 3, "5555")
	r.guess(70, 4, "0000")
	r.CutShort()
	r.play(80, rules.Move{Name: rules.End})
	want := []Part{
		{Seat: 3, Guessed: true, Moved: true, Done: true, Side: 3, Points: 90, Spent: 2, Thought: 14 * time.Second},
		{Seat: 4, Guessed: true, Moved: true, Side: 4, Spent: 1, Thought: 70 * time.Second},
		{Seat: 2, Set: true, EverSet: true},
	}
	if got := r.Parts(); !slices.Equal(got, want) {
		t.Errorf("parts = %+v\nwant    %+v", got, want)
	}
}

func TestOnlyThoseWhoSetOrGuessedKnowMoreThanANewcomer(t *testing.T) {
	r := newRace(t)
	r.guess(1, 3, "0000")
	r.play(2, rules.Move{Name: rules.HandOver, Setter: rules.Nobody})
	if !r.Informed(2) || !r.Informed(3) || r.Informed(4) || r.LastSetter() != 2 {
		t.Errorf("informed: %v, %v, %v; the last setter is %d", r.Informed(2), r.Informed(3), r.Informed(4), r.LastSetter())
	}
}
