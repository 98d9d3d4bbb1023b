package room

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"guessroom/rules"
	"guessroom/sessions/names"
)

// The host's orders about seats.

// chosen returns the seats that an order names, each once.
func (r *Room) chosen(o Order) ([]rules.Seat, error) {
	var seats []rules.Seat
	for text := range strings.FieldsFuncSeq(o.Seat, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		n, err := strconv.Atoi(text)
		if text == setterHost {
			n, err = int(Host), nil
		}
		if err != nil || !r.has(rules.Seat(n)) {
			return nil, rules.BadInput.Refuse("bad_seat", "This room has no seat %.20q.", text)
		}
		seats = append(seats, rules.Seat(n))
	}
	if seats == nil {
		return nil, rules.BadInput.Refuse("bad_seat", "Choose a player first.")
	}
	slices.Sort(seats)
	return slices.Compact(seats), nil
}

func (r *Room) chosenOne(o Order) (rules.Seat, error) {
	seats, err := r.chosen(o)
	if err != nil {
		return 0, err
	}
	if len(seats) > 1 {
		return 0, rules.BadInput.Refuse("bad_seat", "Choose just one player for that.")
	}
	return seats[0], nil
}

// rename is not filtered: the host's word is what overrules the filter.
func (r *Room) rename(d *draft, o Order) error {
	n, err := r.chosenOne(o)
	if err != nil {
		return err
	}
	return r.name(d, n, o.Value)
}

func (r *Room) name(d *draft, n rules.Seat, typed string) error {
	name, err := names.Clean(typed)
	if err == nil {
		d.room(kindRenamed, renamed{Seat: n, Name: names.Distinct(name, r.taken(n))})
	}
	return err
}

// pickName gives the chosen seats friendly names.
func (r *Room) pickName(d *draft, o Order) error {
	seats, err := r.chosen(o)
	picked := map[string]bool{}
	for _, n := range seats {
		name := names.Pick(r.languages[n], r.rng, func(key string) bool { return picked[key] || r.taken(n)(key) })
		picked[names.Key(name)] = true
		d.room(kindRenamed, renamed{Seat: n, Name: name})
	}
	return err
}

// keepName drops what the chosen seats typed, for the names that stood in.
func (r *Room) keepName(d *draft, o Order) error {
	seats, err := r.chosen(o)
	for _, n := range seats {
		d.room(kindRenamed, renamed{Seat: n, Name: r.seat(n).name})
	}
	return err
}

func (r *Room) remove(d *draft, o Order) error {
	seats, err := r.chosen(o)
	if err != nil {
		return err
	}
	if seats[0] == Host {
		return rules.BadInput.Refuse("bad_seat", "The host cannot be removed.")
	}
	return r.expel(d, seats)
}

// removeAfter removes everybody who joined after the last chosen seat, which
// clears a flood of unwanted joins in one go. It spares those on the class list.
func (r *Room) removeAfter(d *draft, o Order) error {
	seats, err := r.chosen(o)
	if err != nil {
		return err
	}
	return r.expel(d, slices.DeleteFunc(r.where((*seat).scored), func(n rules.Seat) bool { return n <= slices.Max(seats) || r.seat(n).listed() }))
}

func (r *Room) expel(d *draft, seats []rules.Seat) error {
	seats = slices.DeleteFunc(seats, func(n rules.Seat) bool { return r.seat(n).standing == removed })
	if len(seats) == 0 {
		return nil
	}
	d.room(kindRemoved, someSeats{seats})
	return r.withdraw(d, seats...)
}

func (r *Room) readmit(d *draft, o Order) error {
	seats, err := r.chosen(o)
	if err != nil {
		return err
	}
	var held []rules.Seat
	for _, n := range seats {
		switch s := r.seat(n); {
		case s.standing != removed:
		case s.holder == "" && s.strength == "": // no device would play it, so only its score comes back
			d.room(kindLeft, someSeats{[]rules.Seat{n}})
		default:
			held = append(held, n)
		}
	}
	return r.admit(d, held...)
}

// admit makes players of seats that are not.
func (r *Room) admit(d *draft, seats ...rules.Seat) error { return r.admitKnowing(d, nil, seats...) }

func (r *Room) admitKnowing(d *draft, knows knowledge, seats ...rules.Seat) error {
	if len(seats) == 0 {
		return nil
	}
	unexpected := slices.DeleteFunc(slices.Clone(seats), func(n rules.Seat) bool { return r.seat(n).expected() })
	if err := r.checkRoomFor(len(unexpected)); err != nil {
		return err
	}
	d.room(kindSeated, someSeats{seats})
	return r.bringIntoPlay(d, knows, seats...)
}

// play makes the host a player, under the name in the order if it has one.
func (r *Room) play(d *draft, o Order) error {
	if o.Value != "" {
		if err := r.name(d, Host, o.Value); err != nil {
			return err
		}
	}
	if r.seat(Host).standing == inPlay {
		return nil
	}
	return r.admit(d, Host)
}

// sitOut takes the host off the scoreboard. Their points wait for their return.
func (r *Room) sitOut(d *draft, _ Order) error {
	if r.seat(Host).standing == hostOnly {
		return nil
	}
	d.room(kindSatOut, someSeats{[]rules.Seat{Host}})
	if t := r.round.liveTableOf(Host); t != nil && t.Setter() == Host && !r.round.manyTables() { // a host sets without playing
		return r.directAll(d, r.homework, rules.Leave, Host)
	}
	return r.withdraw(d, Host)
}
