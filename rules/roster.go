package rules

import (
	"fmt"
	"slices"
)

// A Role is what a seat does in a game.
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

// A Roster is who takes part in a game. It decides and applies the moves and
// events about that, which are the same in every game.
type Roster struct {
	setter  Seat
	retired []Seat  // the earlier setters, in a list that is only appended to
	sides   string  // the value of the option "sides"
	places  []place // in the order of joining
	index   map[Seat]int
}

type place struct {
	Seat Seat `json:"seat"`
	Side int  `json:"side"`
	left bool
}

// ClassSide is the side of everybody when the option sides is "all". With
// "teams" a side has its team's number, and otherwise its one seat's.
const ClassSide = 1

// NewRoster returns a roster without guessers.
func NewRoster(setter Seat, s Settings) *Roster {
	return &Roster{setter: setter, sides: s["sides"], index: map[Seat]int{}}
}

func (r *Roster) sideFor(s Seat, teams map[Seat]int) int {
	switch r.sides {
	case "all":
		return ClassSide
	case "teams":
		return max(1, teams[s])
	}
	return int(s)
}

// AwaitSetter returns a step that waits for the setter, or that the room
// advances at once if that is the computer.
func (r *Roster) AwaitSetter(number int) Step {
	if r.setter == Nobody {
		return Step{Number: number, Auto: true}
	}
	return Step{Number: number, Awaited: []Seat{r.setter}}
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

// HasSide reports whether anybody guesses or guessed for a side.
func (r *Roster) HasSide(side int) bool {
	return slices.ContainsFunc(r.places, func(p place) bool { return p.Side == side })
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
func (r *Roster) Sides() []Side { return r.Shown(func(int) bool { return false }) }

// Shown is Sides, and with them the past guessers of the sides that are kept. A
// finished game keeps those that made a move, so that they have their review.
func (r *Roster) Shown(kept func(side int) bool) []Side {
	sides := make([]Side, 0, len(r.places))
	seats := make([]Seat, len(r.places)) // Sides of one share this, and need no list each.
	shared := r.sides == "all" || r.sides == "teams"
	for i, p := range r.places {
		if p.left && !kept(p.Side) {
			continue
		}
		if shared {
			if at := slices.IndexFunc(sides, func(s Side) bool { return s.ID == p.Side }); at >= 0 {
				sides[at].Seats = append(sides[at].Seats, p.Seat)
				continue
			}
		}
		seats[i] = p.Seat
		sides = append(sides, Side{ID: p.Side, Seats: seats[i : i+1 : i+1]})
	}
	return sides
}

// Status fills in who takes part. Everybody who has been a guesser gets their
// side's points and spent turns as their result.
func (r *Roster) Status(over bool, steps []Step, resultOf func(side int) (points, spent int)) Status {
	results := make([]Result, len(r.places))
	for i, p := range r.places {
		points, spent := resultOf(p.Side)
		results[i] = Result{Seat: p.Seat, Side: p.Side, Points: points, Spent: spent}
	}
	return Status{Over: over, Setter: r.setter, Retired: slices.Clip(r.retired), Steps: steps, Results: results}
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
		return r.enter(slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return r.Role(s) != Onlooker }), m.Teams), nil
	case Leave:
		if slices.Contains(m.Seats, r.setter) {
			return append(r.withdraw(m.Seats), Fact(kindHanded, handed{Setter: Nobody, Knew: secret})), nil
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
		events = append(events, r.enter([]Seat{r.setter}, m.Teams)...)
	}
	return events
}

func (r *Roster) enter(seats []Seat, teams map[Seat]int) []Event {
	var e entered
	for _, s := range seats {
		if !slices.Contains(r.retired, s) {
			e.Guessers = append(e.Guessers, place{Seat: s, Side: r.sideFor(s, teams)})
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
		return Decode(e, r.entered)
	case kindHanded:
		return Decode(e, r.handed)
	case kindWithdrew:
		return Decode(e, r.withdrew)
	}
	return fmt.Errorf("unknown event kind %q", e.Kind)
}

func (r *Roster) entered(e entered) error {
	for _, p := range e.Guessers {
		if p.Seat < 1 || p.Seat > MostSeats || p.Side < 1 || p.Side > MostSeats {
			return fmt.Errorf("seat %d on side %d cannot be", p.Seat, p.Side)
		}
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
	if e.Knew && r.setter != Nobody && !slices.Contains(r.retired, r.setter) {
		r.retired = append(r.retired, r.setter)
	}
	r.setter = e.Setter
	return nil
}
