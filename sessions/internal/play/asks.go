package play

import (
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions"
)

// An ask comes from a device that cannot take a seat by itself. One whose seat was removed asks
// the host for a new seat, and one that has lost its cookie asks for its old seat.
type ask struct {
	Asked    asked
	Number   int // the room's version before the ask
	Declined bool
}

func (s *seats) applyAsked(e asked, version int) error {
	s.dropAsk(e.Holder)
	s.Asks = append(s.Asks, ask{Asked: e, Number: version})
	return s.checkOrNobody(e.Seat)
}

func (s *seats) applyDeclined(e declined) error {
	for i := range s.Asks {
		if s.Asks[i].Number == e.Number {
			s.Asks[i].Declined = true
		}
	}
	return nil
}

// dropAsk forgets a device's ask, once the device has a seat or asks for another.
func (s *seats) dropAsk(who sessions.ID) {
	s.Asks = slices.DeleteFunc(s.Asks, func(a ask) bool { return a.Asked.Holder == who })
}

// openAsks returns the asks that the host can still answer.
func (s situation) openAsks() []ask {
	return slices.DeleteFunc(slices.Clone(s.seats.Asks), func(a ask) bool {
		return a.Declined || s.setup.Closed || s.shut() || a.Asked.Seat != rules.Nobody && !s.seats.claimable(a.Asked.Seat)
	})
}

// checkAsked refuses a device that has asked, and is waiting or has been told no.
func (s situation) checkAsked(who sessions.ID) error {
	theirs := func(a ask) bool { return a.Asked.Holder == who }
	switch {
	case slices.ContainsFunc(s.openAsks(), theirs):
		return rules.NotYours.Refuse("asked", "The host has been asked. This page goes on by itself when they answer.")
	case !slices.ContainsFunc(s.seats.Asks, theirs):
		return nil
	case s.setup.Closed:
		return errClosed()
	case s.shut():
		return errNoLesson()
	}
	return rules.NotYours.Refuse("declined", "The host has not let you in. Have a word with them.")
}

// askHost has the sender wait for the host's answer. It gives up any seat that it has, since it
// has said that the seat is somebody else's.
func askHost(d *draft, e asked) error {
	open := d.openAsks()
	d.Waiting = true
	switch {
	case d.setup.Closed:
		return errClosed()
	case slices.ContainsFunc(open, func(a ask) bool { return a.Asked == e }):
		return nil
	case len(open) >= d.Limits.Players:
		return rules.TooMany.Refuse("too_many_asks", "Too many people are waiting for the host. Tell them, and try again.")
	}
	if err := d.checkStorage(); err != nil {
		return err
	}
	d.actor, d.Urgent = rules.Nobody, true
	if err := giveUpSeat(d, e.Holder); err != nil {
		return err
	}
	d.add(kindAsked, e)
	return nil
}

// chosenAsks returns those of the asks in an order's Value that are still open, and refuses it if none is.
func chosenAsks(d *draft, o Order) ([]ask, error) {
	numbers := strings.Split(strings.ReplaceAll(o.Value, " ", ""), ",")
	chosen := slices.DeleteFunc(d.openAsks(), func(a ask) bool {
		return a.Number != o.Number && !slices.Contains(numbers, strconv.Itoa(a.Number))
	})
	if len(chosen) == 0 {
		return nil, rules.NotNow.Refuse("no_ask", "That has been answered, or they have stopped waiting.")
	}
	return chosen, nil
}

// letIn agrees to an ask, or to several, even in a locked room. In a class that proves no more than a tap does.
func letIn(d *draft, o Order) error {
	chosen, err := chosenAsks(d, o)
	if err != nil {
		return err
	}
	for _, next := range chosen[1:] {
		d.Then = append(d.Then, Order{Action: o.Action, Number: next.Number})
	}
	a := chosen[0]
	switch {
	case a.Asked.Seat != rules.Nobody && d.seats.Class:
		return takeSeat(d, kindDeviceAdded, taken{Seat: a.Asked.Seat, Device: a.Asked.Holder, LetIn: true})
	case a.Asked.Seat != rules.Nobody:
		return takeSeat(d, kindPassUsed, taken{Seat: a.Asked.Seat, Device: a.Asked.Holder})
	}
	if err := checkNewPlayer(d); err != nil {
		return err
	}
	return makeSeat(d, a.Asked.Holder, Claim{Name: a.Asked.Name, Pick: a.Asked.Name == ""})
}

func turnAway(d *draft, o Order) error {
	chosen, err := chosenAsks(d, o)
	for _, a := range chosen {
		d.add(kindDeclined, declined{a.Number})
	}
	return err
}
