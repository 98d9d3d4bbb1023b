package rules

import (
	"fmt"
	"slices"
)

// A Role is what a seat does in a round.
type Role string

// The roles.
const (
	Setter   Role = "setter"
	Guesser  Role = "guesser"
	Onlooker Role = "onlooker"
)

// A Side is the guessers who share a board: one player, or several.
type Side struct {
	ID    int
	Seats []Seat
}

// A Roster is who takes part in a round. It decides and applies the moves and
// events about that, which are the same in every game.
type Roster struct {
	setter  Seat
	retired []Seat // only ever appended to
	sideFor func(Seat) int
	places  []place // in the order of joining
	index   map[Seat]int
}

type place struct {
	Seat Seat `json:"seat"`
	Side int  `json:"side"`
	left bool
}

// Alone gives each guesser a side of their own, numbered like their seat.
func Alone(s Seat) int { return int(s) }

// Together puts all guessers on side 1.
func Together(Seat) int { return 1 }

// NewRoster returns a roster without guessers. sideFor places each who joins.
func NewRoster(setter Seat, sideFor func(Seat) int) *Roster {
	return &Roster{setter: setter, sideFor: sideFor, index: map[Seat]int{}}
}

// Setter returns who sets the secret or deals.
func (r *Roster) Setter() Seat { return r.setter }

// Role returns what the seat does now.
func (r *Roster) Role(s Seat) Role {
	if s == r.setter {
		return Setter
	}
	if i, ok := r.index[s]; ok && !r.places[i].left {
		return Guesser
	}
	return Onlooker
}

// Side returns the side that the seat guesses or guessed for, or else 0.
func (r *Roster) Side(s Seat) int {
	if i, ok := r.index[s]; ok {
		return r.places[i].Side
	}
	return 0
}

// Guessers returns who is guessing now, in the order of joining.
func (r *Roster) Guessers() []Seat {
	seats := make([]Seat, 0, len(r.places))
	for _, p := range r.places {
		if !p.left {
			seats = append(seats, p.Seat)
		}
	}
	return seats
}

// Sides returns the sides that have a guesser now, in the order of joining.
func (r *Roster) Sides() []Side {
	sides := make([]Side, 0, len(r.places))
	at := make(map[int]int, len(r.places))
	for _, p := range r.places {
		if p.left {
			continue
		}
		if _, ok := at[p.Side]; !ok {
			at[p.Side] = len(sides)
			sides = append(sides, Side{ID: p.Side})
		}
		side := &sides[at[p.Side]]
		side.Seats = append(side.Seats, p.Seat)
	}
	return sides
}

// Status fills in who takes part. Everybody who has been a guesser gets their
// side's standing as their result.
func (r *Roster) Status(over bool, step Step, standing func(side int) (points, spent int)) Status {
	results := make([]Result, len(r.places))
	for i, p := range r.places {
		points, spent := standing(p.Side)
		results[i] = Result{Seat: p.Seat, Points: points, Spent: spent}
	}
	return Status{Over: over, Setter: r.setter, Retired: slices.Clip(r.retired), Step: step, Results: results}
}

const (
	kindEntered  = "entered"
	kindWithdrew = "withdrew"
	kindHanded   = "handed"
)

type entered struct {
	Guessers []place `json:"guessers"`
}

type withdrew struct {
	Seats []Seat `json:"seats"`
}

type handed struct {
	Setter Seat `json:"setter"`
	// Knew is whether the old setter could have seen the secret.
	Knew bool `json:"knew"`
}

// Decide judges a Join, Leave or HandOver. secret is whether the setter has one
// that they could have seen.
func (r *Roster) Decide(m Move, secret bool) ([]Event, error) {
	switch m.Name {
	case Join:
		return r.enter(slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return r.Role(s) != Onlooker })), nil
	case Leave:
		if slices.Contains(m.Seats, r.setter) {
			return append(r.withdraw(m.Seats), Fact(kindHanded, handed{Setter: Computer, Knew: secret})), nil
		}
		return r.withdraw(m.Seats), nil
	case HandOver:
		return r.handOver(m, secret), nil
	}
	return nil, fmt.Errorf("the room has no move %q", m.Name)
}

func (r *Roster) handOver(m Move, secret bool) []Event {
	if m.Setter == r.setter {
		return nil
	}
	events := append(r.withdraw([]Seat{m.Setter}), Fact(kindHanded, handed{Setter: m.Setter, Knew: secret}))
	if !secret && slices.Contains(m.Seats, r.setter) {
		events = append(events, r.enter([]Seat{r.setter})...)
	}
	return events
}

func (r *Roster) enter(seats []Seat) []Event {
	var e entered
	for _, s := range seats {
		if !slices.Contains(r.retired, s) {
			e.Guessers = append(e.Guessers, place{Seat: s, Side: r.sideFor(s)})
		}
	}
	if e.Guessers == nil {
		return nil
	}
	return []Event{Fact(kindEntered, e)}
}

func (r *Roster) withdraw(seats []Seat) []Event {
	seats = slices.DeleteFunc(slices.Clone(seats), func(s Seat) bool { return r.Role(s) != Guesser })
	if len(seats) == 0 {
		return nil
	}
	return []Event{Fact(kindWithdrew, withdrew{Seats: seats})}
}

// Apply records an event that Decide returned. Any other kind is an error, so a
// game may end its own switch with it.
func (r *Roster) Apply(e Event) error {
	switch e.Kind {
	case kindEntered:
		return Record(e, r.entered)
	case kindHanded:
		return Record(e, r.handed)
	case kindWithdrew:
		return Record(e, r.withdrew)
	}
	return fmt.Errorf("unknown event kind %q", e.Kind)
}

func (r *Roster) entered(e entered) error {
	for _, p := range e.Guessers {
		if i, ok := r.index[p.Seat]; ok {
			r.places[i].left = false
			continue
		}
		r.index[p.Seat] = len(r.places)
		r.places = append(r.places, p)
	}
	return nil
}

func (r *Roster) withdrew(e withdrew) error {
	for _, s := range e.Seats {
		i, ok := r.index[s]
		if !ok {
			return fmt.Errorf("seat %d was not guessing", s)
		}
		r.places[i].left = true
	}
	return nil
}

func (r *Roster) handed(e handed) error {
	if e.Knew && r.setter != Computer && !slices.Contains(r.retired, r.setter) {
		r.retired = append(r.retired, r.setter)
	}
	r.setter = e.Setter
	return nil
}
