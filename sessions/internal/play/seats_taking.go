package play

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// These steps make a seat, move it between devices and give it up.

const (
	// seatsPerPlayer bounds the seats of those who left or were removed, which do not count as players.
	seatsPerPlayer = 5
	// forgivings is how many times over that bound can be reached, with a new PIN each time.
	forgivings = 4
)

// checkNewSeat refuses a seat too many.
func checkNewSeat(d *draft) error {
	switch seats, most := len(d.seats.List), seatsPerPlayer*d.Limits.Players; {
	case seats > min(forgivings*most, seatsPerPlayer*sessions.MostPlayers):
		return rules.TooMany.Refuse("room_full", "Too many people have come and gone in this room. The host can make a new one.")
	case seats-d.seats.Forgiven > most:
		return rules.TooMany.Refuse("room_full", "Too many people have come and gone in this room. The host can choose New PIN, or make a new room.")
	}
	return nil
}

// checkMorePlayers refuses more players than the room takes.
func checkMorePlayers(d *draft, more int) error {
	if most := d.Limits.Players; more > 0 && len(d.seats.where((*seat).occupies))+more > most {
		return rules.TooMany.RefuseN("room_full", "This room is full. It takes %d player.", "This room is full. It takes %d players.", most)
	}
	return nil
}

// checkNewPlayer refuses one more player in a new seat.
func checkNewPlayer(d *draft) error {
	if err := checkNewSeat(d); err != nil {
		return err
	}
	return checkMorePlayers(d, 1)
}

// makeSeat gives a device the next seat, in place of any that it has.
func makeSeat(d *draft, who sessions.ID, c Claim) error {
	n := d.seats.next()
	name, err := nameNewSeat(d, n, c)
	if err != nil {
		return err
	}
	if err := giveUpSeat(d, who); err != nil {
		return err
	}
	d.taking = n
	d.add(kindJoined, joined{renamed: name, Holder: who, Program: c.Program, Code: drawCode(d)})
	return bringIntoPlay(d, knowledgeOf(d, who, n), n)
}

// nameNewSeat has a picked name stand in for a rude one, until the host has seen that.
func nameNewSeat(d *draft, n rules.Seat, c Claim) (renamed, error) {
	isTaken := d.seats.takenBesides(n)
	if c.Pick || d.setup.Switches.PickedNames {
		return renamed{Seat: n, Name: names.Pick(c.Language, d.Chance, isTaken), Picked: true}, nil
	}
	name, err := names.Clean(c.Name)
	if err == nil && names.Rude(name) {
		return renamed{Seat: n, Name: names.Pick(c.Language, d.Chance, isTaken), Picked: true, Withheld: name}, nil
	}
	return renamed{Seat: n, Name: names.Distinct(name, isTaken)}, err
}

// takeSeat gives a seat to a device, in place of any seat that it has. The kind of event says
// whether the seat keeps its other devices.
func takeSeat(d *draft, kind string, e taken) error {
	n, who := e.Seat, e.Device
	d.Urgent = true
	if err := giveUpSeat(d, who); err != nil {
		return err
	}
	d.add(kind, e)
	if n == view.Host && kind == kindPassUsed {
		filing := d.setup.Filing
		filing.Host = who
		d.file(filing)
	}
	d.taking = n
	if d.seats.at(n).Status != departed {
		return nil
	}
	if t := d.rounds.inClass().liveTableOf(n); t != nil && t.Setter() == rules.Nobody && t.LeftAsSetter(who, n) {
		return readmitSetter(d, t, n)
	}
	return admit(d, knowledgeOf(d, who, n), n)
}

// readmitSetter gives the role back to a setter who has left by mistake.
func readmitSetter(d *draft, t *table.Table, n rules.Seat) error {
	if err := admit(d, func(other *table.Table) bool { return other == t }, n); err != nil {
		return err
	}
	return d.direct(t, rules.Move{Name: rules.HandOver, Setter: n})
}

// admit makes players of seats that are not.
func admit(d *draft, knows knowledge, seats ...rules.Seat) error {
	if len(seats) == 0 {
		return nil
	}
	unexpected := without(seats, func(n rules.Seat) bool { return d.seats.at(n).expected() })
	if err := checkMorePlayers(d, len(unexpected)); err != nil {
		return err
	}
	d.add(kindSeated, someSeats{seats})
	return bringIntoPlay(d, knows, seats...)
}

// Leave gives up its sender's seat. Their results stay.
type Leave struct{}

func (Leave) decide(d *draft) error {
	if d.actor == view.Host && !d.covers(d.Who) {
		return rules.NotNow.Refuse("host_stays", "The host cannot leave. Move the room to another device, or close it.")
	}
	// A tap that has only sat through rounds is taken for a wrong one, so that its name is not marked present.
	if t := d.seats.at(d.actor).tapOf(d.Who); t != nil && len(t.Rounds) > 0 && !t.Played && !t.LetIn && checkNewSeat(d) == nil {
		d.Urgent = true
		return mendTap(d, d.actor, rules.Nobody, t)
	}
	return giveUpSeat(d, d.Who)
}

// giveUpSeat has a device leave its seat, if it has one. The seat stops playing when its last device goes.
func giveUpSeat(d *draft, who sessions.ID) error {
	n := d.seats.heldBy(who)
	if n == rules.Nobody {
		return nil
	}
	d.Urgent = true
	if len(d.seats.at(n).Devices) > 1 {
		d.add(kindDeviceLeft, oneDevice{who})
		if rd := d.rounds.inClass(); rd.live() && n != view.Host && !rd.Absent[n] && !rd.hasTakenPart(n) {
			return markAbsent(d, rd, []rules.Seat{n}) // until another of its devices is heard from
		}
		return nil
	}
	return signOut(d, n)
}

// signOut takes those of some seats that play from all their devices. Their results stay.
func signOut(d *draft, seats ...rules.Seat) error {
	seats = without(seats, func(n rules.Seat) bool { return !d.seats.at(n).inPlay() })
	if len(seats) == 0 {
		return nil
	}
	d.add(kindLeft, someSeats{seats})
	if rd := d.rounds.inClass(); rd.live() { // whoever goes without having taken part was not there
		noteAttendance(d, kindAbsent, rd, without(seats, rd.hasTakenPart))
	}
	return withdraw(d, d.rounds.open(), seats...)
}

// GiveCode gives its sender's seat a personal code, if it is a player's and has none.
type GiveCode struct{}

func (GiveCode) decide(d *draft) error { //nolint:unparam // it is a Command
	if d.actor > view.Host && d.seats.at(d.actor).Code == "" && d.checkStorage() == nil {
		d.add(kindCoded, coded{d.actor, drawCode(d)})
	}
	return nil
}

// withdraw takes seats out of the games that they are in, in some rounds.
func withdraw(d *draft, from []*round, seats ...rules.Seat) error {
	for _, rd := range from {
		if err := d.directAll(rd, rules.Leave, seats...); err != nil {
			return err
		}
	}
	return nil
}

// A knowledge reports whether a device knows more of a game than a newcomer, so that its seat
// plays only from the next game. Nil knows nothing.
type knowledge func(*table.Table) bool

func (knows knowledge) about(t *table.Table) bool { return knows != nil && t != nil && knows(t) }

// knowledgeOf returns what a device would bring to a seat from others that it has had.
func knowledgeOf(d *draft, who sessions.ID, n rules.Seat) knowledge {
	old, hadSeat := d.seats.Holders[who]
	return func(t *table.Table) bool { return t.Barred(who, n) || hadSeat && t.Informed(old) }
}
