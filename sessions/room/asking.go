package room

import (
	"fmt"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
)

// A device that cannot join by itself can ask the host: one whose seat was removed,
// for a new one, and one that has lost its cookie, for its old one.

type asked struct {
	Holder sessions.ID `json:"holder"`
	Seat   rules.Seat  `json:"seat,omitempty"`
	Name   string      `json:"name,omitempty"`
}

type waitingAsk struct {
	asked
	number   int // the room's version before it
	declined bool
}

type declined struct {
	Number int `json:"number"`
}

func (s *state) claimable(n rules.Seat) bool {
	return n != Host && s.has(n) && s.seat(n).standing != removed && s.seat(n).kind() == Person
}

// AskForSeat asks the host to give the caller a seat that they say is theirs.
func (r *Room) AskForSeat(who sessions.ID, n rules.Seat) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case !r.claimable(n):
		return rules.Missing.Refuse("bad_seat", "That seat cannot be had any more. Join under a name of your own.")
	case r.holders[who] == Host:
		return rules.NotNow.Refuse("host_stays", "This is the host’s device. Ask from the player’s own.")
	case r.holders[who] == n:
		return nil
	}
	return r.storeAsk(asked{Holder: who, Seat: n})
}

// Removed reports whether the host has removed this device's seat.
func (r *Room) Removed(who sessions.ID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.removed(who)
}

func (s *state) removed(who sessions.ID) bool {
	n, ok := s.holders[who]
	return ok && s.seat(n).standing == removed
}

// AskToJoin asks the host for a new seat, from a device whose seat was removed.
func (r *Room) AskToJoin(who sessions.ID, typed string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.removed(who) {
		_, err := r.identify(who)
		return err
	}
	name, err := names.Clean(typed)
	if err != nil && !r.switches.PickedNames {
		return err
	}
	return r.storeAsk(asked{Holder: who, Name: name})
}

func (r *Room) storeAsk(e asked) error {
	open := r.openAsks()
	switch {
	case r.gone:
		return errReloading()
	case r.closed:
		return errClosed()
	case slices.ContainsFunc(open, func(a waitingAsk) bool { return a.asked == e }):
		return nil
	case len(open) >= r.registry.limits.Players:
		return rules.TooMany.Refuse("too_many_asks", "Too many people are waiting for the host. Tell them, and try again.")
	}
	if err := r.checkBudget(); err != nil {
		return err
	}
	return r.enact(rules.Nobody, func(d *draft) error {
		d.urgent = true
		if old := r.holding(e.Holder); old != rules.Nobody { // they have said that it is not theirs
			if err := r.depart(d, old); err != nil {
				return err
			}
		}
		d.room(kindAsked, e)
		return nil
	})
}

func (s *state) openAsks() []waitingAsk {
	return slices.DeleteFunc(slices.Clone(s.asks), func(a waitingAsk) bool {
		return a.declined || s.closed || a.Seat != rules.Nobody && !s.claimable(a.Seat)
	})
}

// checkAsked refuses a device that has asked, and is waiting or has been told no.
func (s *state) checkAsked(who sessions.ID) error {
	theirs := func(a waitingAsk) bool { return a.Holder == who }
	switch {
	case slices.ContainsFunc(s.openAsks(), theirs):
		return rules.NotYours.Refuse("asked", "The host has been asked. This page goes on by itself when they answer.")
	case slices.ContainsFunc(s.asks, theirs) && s.closed:
		return errClosed()
	case slices.ContainsFunc(s.asks, theirs):
		return rules.NotYours.Refuse("declined", "The host has not let you in. Have a word with them.")
	}
	return nil
}

func (r *Room) asksForDesk() (asks []Ask) {
	for _, a := range r.openAsks() {
		shown := Ask{Number: a.number, Seat: a.Seat, Name: a.Name}
		if a.Seat != rules.Nobody {
			shown.Name, shown.InUse = r.seat(a.Seat).name, r.presence.sockets[a.Seat] > 0
		} else if names.Rude(a.Name) {
			shown.Name = ""
		}
		asks = append(asks, shown)
	}
	return asks
}

func (r *Room) chosenAsk(o Order) (waitingAsk, error) {
	for _, a := range r.openAsks() {
		if a.number == o.Number {
			return a, nil
		}
	}
	return waitingAsk{}, rules.NotNow.Refuse("no_ask", "That has been answered, or they have stopped waiting.")
}

// letIn agrees to an ask, even in a locked room.
func (r *Room) letIn(d *draft, o Order) error {
	a, err := r.chosenAsk(o)
	if err != nil {
		return err
	}
	if a.Seat != rules.Nobody {
		return r.moveSeat(d, passed{Seat: a.Seat, Hash: a.Holder})
	}
	if err := r.checkSeats(false); err != nil {
		return err
	}
	return r.seatArrival(d, a.Holder, Arrival{Name: a.Name, Pick: a.Name == ""})
}

func (r *Room) turnAway(d *draft, o Order) error {
	a, err := r.chosenAsk(o)
	if err == nil {
		d.room(kindDeclined, declined{a.number})
	}
	return err
}

func (s *state) applyAsked(e asked) error {
	if e.Seat != rules.Nobody && !s.has(e.Seat) {
		return fmt.Errorf("there is no seat %d", e.Seat)
	}
	s.dropAsk(e.Holder)
	s.asks = append(s.asks, waitingAsk{asked: e, number: s.version})
	return nil
}

func (s *state) applyDeclined(e declined) error {
	for i := range s.asks {
		if s.asks[i].number == e.Number {
			s.asks[i].declined = true
		}
	}
	return nil
}

// dropAsk forgets a device's ask, once it has a seat or asks for another.
func (s *state) dropAsk(who sessions.ID) {
	s.asks = slices.DeleteFunc(s.asks, func(a waitingAsk) bool { return a.Holder == who })
}
