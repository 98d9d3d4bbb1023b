package play

import (
	"cmp"
	"slices"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// These are the host's orders about seats.

// rename is not filtered, since the host's word is what overrules the filter.
func rename(d *draft, o Order) error {
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	if err := checkListIsTheirs(d, n); err != nil {
		return err
	}
	return giveName(d, n, o.Value)
}

// checkListIsTheirs refuses a cover's change to any of some seats that is on the class list.
func checkListIsTheirs(d *draft, seats ...rules.Seat) error {
	if d.covers(d.Who) && slices.ContainsFunc(seats, func(n rules.Seat) bool { return d.seats.at(n).ListedAs != "" }) {
		return errCoverOnly()
	}
	return nil
}

func giveName(d *draft, n rules.Seat, typed string) error {
	clean := names.Clean
	if d.seats.at(n).listed() {
		clean = names.CleanWhole
	}
	name, err := clean(typed)
	if err == nil {
		d.add(kindRenamed, renamed{Seat: n, Name: names.Distinct(name, d.seats.takenBesides(n))})
	}
	return err
}

// pickNames gives the chosen seats friendly names.
func pickNames(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	picked := map[string]bool{}
	for _, n := range seats {
		name := names.Pick(d.Languages[n], d.Chance, func(key string) bool { return picked[key] || d.seats.takenBesides(n)(key) })
		picked[names.Key(name)] = true
		d.add(kindRenamed, renamed{Seat: n, Name: name, Picked: true})
	}
	return err
}

// keepNames drops what the chosen seats typed, in favour of the names that stood in.
func keepNames(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	for _, n := range seats {
		d.add(kindRenamed, renamed{Seat: n, Name: d.seats.at(n).Name})
	}
	return err
}

func remove(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	if seats[0] == view.Host {
		return rules.BadInput.Refuse("bad_seat", "The host cannot be removed.")
	}
	if err := checkListIsTheirs(d, seats...); err != nil {
		return err
	}
	return expel(d, seats)
}

// removeAfter removes everybody who joined after the last chosen seat, which clears a flood of
// unwanted joins in one go. It spares those on the class list.
func removeAfter(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	spared := func(n rules.Seat) bool { return n <= slices.Max(seats) || d.seats.at(n).listed() }
	return expel(d, without(d.seats.where((*seat).scored), spared))
}

func expel(d *draft, seats []rules.Seat) error {
	seats = without(seats, func(n rules.Seat) bool { return d.seats.at(n).Status == removed })
	if len(seats) == 0 {
		return nil
	}
	d.add(kindRemoved, someSeats{seats})
	return withdraw(d, d.rounds.open(), seats...)
}

func readmit(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	if err := checkListIsTheirs(d, seats...); err != nil {
		return err
	}
	var held []rules.Seat
	for _, n := range seats {
		switch s := d.seats.at(n); {
		case s.Status != removed:
		case len(s.Devices) == 0 && !s.isComputer(): // no device would play the seat, so only its score comes back
			d.add(kindLeft, someSeats{[]rules.Seat{n}})
		default:
			held = append(held, n)
		}
	}
	return admit(d, nil, held...)
}

// hostPlays makes the host a player, under the name in the order if it has one.
func hostPlays(d *draft, o Order) error {
	if o.Value != "" {
		if err := giveName(d, view.Host, o.Value); err != nil {
			return err
		}
	}
	if d.seats.at(view.Host).inPlay() {
		return nil
	}
	return admit(d, nil, view.Host)
}

// sitOut takes the host off the scoreboard. Their points wait for their return.
func sitOut(d *draft, _ Order) error {
	if !d.seats.at(view.Host).inPlay() {
		return nil
	}
	d.add(kindSatOut, someSeats{[]rules.Seat{view.Host}})
	if t := d.rounds.inClass().liveTableOf(view.Host); t != nil && t.Hosted() && t.Setter() == view.Host {
		return withdraw(d, d.rounds.openHomework(), view.Host) // a host can set for the class without playing
	}
	return withdraw(d, d.rounds.open(), view.Host)
}

func addComputer(d *draft, o Order) error {
	strength := cmp.Or(rules.Strength(strings.ToLower(strings.TrimSpace(o.Value))), rules.Medium)
	phrase, ok := map[rules.Strength]rules.Phrase{
		rules.Easy: rules.Say("Easy Bot"), rules.Medium: rules.Say("Medium Bot"), rules.Hard: rules.Say("Hard Bot"),
	}[strength]
	if !ok {
		return rules.BadInput.Refuse("bad_strength", "A computer player is easy, medium or hard.")
	}
	if err := checkNewPlayer(d); err != nil {
		return err
	}
	n := d.seats.next()
	name := names.Distinct(names.Translate(d.Languages[view.Host], phrase), d.seats.takenBesides(n))
	d.add(kindJoined, joined{renamed: renamed{Seat: n, Name: name}, Strength: strength})
	return bringIntoPlay(d, nil, n)
}
