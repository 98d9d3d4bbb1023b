package room

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/names"
)

// An Arrival is somebody who asks for a seat.
type Arrival struct {
	Name    string
	Pick    bool // let the room pick a name
	Program bool // it is no browser
	// Instead is the seat that the device gives up, for the next pupil to use it.
	Instead rules.Seat
	// Language is that of a picked name.
	Language names.Language
}

// Join gives the caller a seat, and a part in the round that is being played.
// One who has a seat keeps it, whatever name they give, and a host who gives
// one becomes a player too.
func (r *Room) Join(who sessions.ID, a Arrival) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	old, seated := r.holders[who]
	if seated || r.gone {
		if _, err := r.identify(who); err != nil {
			return err
		}
	}
	switch {
	case old == Host && r.seat(Host).standing == hostOnly && a.Name != "":
		return r.enact(Host, func(d *draft) error { return r.play(d, Order{Value: a.Name}) })
	case seated && (a.Instead != old || old == Host):
		return nil
	}
	return r.enact(r.nextSeat(), func(d *draft) error {
		if err := r.checkOpen(); err != nil {
			return err
		}
		if listed := r.freeSeatNamed(a.Name); listed != rules.Nobody && !a.Pick {
			return r.moveSeat(d, passed{Seat: listed, Hash: who, Program: a.Program, ByName: true})
		}
		if err := r.checkSeats(seated); err != nil {
			return err
		}
		return r.seatArrival(d, who, a)
	})
}

// seatArrival gives a device the next seat, in place of any that it has.
func (r *Room) seatArrival(d *draft, who sessions.ID, a Arrival) error {
	n := r.nextSeat()
	name, err := r.nameNewSeat(n, a)
	if err != nil {
		return err
	}
	if old := r.holding(who); old != rules.Nobody {
		if err := r.depart(d, old); err != nil {
			return err
		}
	}
	r.presence.keep(n, requestPresence)
	d.room(kindJoined, joined{renamed: name, Holder: who, Program: a.Program})
	return r.bringIntoPlay(d, r.knowledgeOf(who), n)
}

func (s *state) knowledgeOf(who sessions.ID) knowledge {
	old, hadSeat := s.holders[who]
	return func(t *table.Table) bool { return t.Barred(who) || hadSeat && t.Informed(old) }
}

// checkOpen refuses anybody new.
func (r *Room) checkOpen() error {
	switch {
	case r.closed:
		return errClosed()
	case r.switches.Locked:
		return rules.NotYours.Refuse("locked", "The host has locked this room. Ask them to unlock it.")
	}
	return r.checkBudget()
}

// checkSeats refuses a new seat. A swap is one that another gives way to.
func (r *Room) checkSeats(swap bool) error {
	switch most := seatsPerPlayer * r.registry.limits.Players; {
	case len(r.seats) > min(forgivings*most, seatsPerPlayer*MostPlayers):
		return rules.TooMany.Refuse("room_full", "Too many people have come and gone in this room. The host can make a new one.")
	case len(r.seats)-r.forgiven > most:
		return rules.TooMany.Refuse("room_full", "Too many people have come and gone in this room. The host can choose New PIN, or make a new room.")
	case swap:
		return nil
	}
	return r.checkRoomFor(1)
}

// nameNewSeat has a picked name stand in for a rude one until the host has seen it.
func (r *Room) nameNewSeat(n rules.Seat, a Arrival) (renamed, error) {
	if a.Pick || r.switches.PickedNames {
		return renamed{Seat: n, Name: names.Pick(a.Language, r.rng, r.taken(n))}, nil
	}
	name, err := names.Clean(a.Name)
	if err == nil && names.Rude(name) {
		return renamed{Seat: n, Name: names.Pick(a.Language, r.rng, r.taken(n)), Withheld: name}, nil
	}
	return renamed{Seat: n, Name: names.Distinct(name, r.taken(n))}, err
}

// taken returns a test of whether a seat other than n has a name's key. Somebody
// who left without playing frees their name.
func (s *state) taken(n rules.Seat) func(key string) bool {
	return func(key string) bool {
		return slices.ContainsFunc(s.where(func(other *seat) bool {
			return other.key == key && (other.standing != departed || other.scored() || other.expected())
		}), func(other rules.Seat) bool { return other != n })
	}
}

// Answers reports whether a name is the one that the caller's seat has or asked
// for, so that a shared device can tell who is using it. It never grants a seat.
func (r *Room) Answers(who sessions.ID, typed string) bool {
	name, _ := names.Clean(typed) // one that is refused matches nothing
	key := names.Key(name)
	r.mu.Lock()
	defer r.mu.Unlock()
	n, ok := r.holders[who]
	return ok && name != "" && (key == r.seat(n).key || key == names.Key(r.seat(n).withheld))
}

// Namesake returns the player who has a name, or asked for it, unless that is the
// caller. Whoever has typed it may be that player, on a device that has forgotten.
func (r *Room) Namesake(who sessions.ID, typed string) (found rules.Seat, name string) {
	cleaned, err := names.Clean(typed)
	if err != nil {
		return rules.Nobody, ""
	}
	key := names.Key(cleaned)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, n := range r.where(func(s *seat) bool { return s.key == key || s.withheld != "" && names.Key(s.withheld) == key }) {
		s := r.seat(n)
		// A name that was given up without playing is free, if the room can be joined.
		if r.claimable(n) && s.holder != who && (s.scored() && !s.expected() || r.switches.Locked) {
			found, name = n, cleaned
		}
	}
	return found, name
}

// Leave gives up the caller's seat. Their results stay.
func (r *Room) Leave(who sessions.ID) error {
	return r.Request(who, "").change(func(n rules.Seat, d *draft) error {
		if n == Host {
			return rules.NotNow.Refuse("host_stays", "The host cannot leave. Move the room to another device, or close it.")
		}
		return r.depart(d, n)
	})
}

func (r *Room) depart(d *draft, n rules.Seat) error {
	d.urgent = true
	d.room(kindLeft, someSeats{[]rules.Seat{n}})
	return r.withdraw(d, n)
}
