package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// A Claim is the one way in which a device gets a seat. It ends with the device seated, with a
// Question in its Outcome, or Waiting for the host. The device gives up any other seat that it had.
type Claim struct {
	// The first of these that is set is the device's proof.

	Code    string     // a personal code, a pass or a cover link's
	Seat    rules.Seat // a seat that the device says is its own, which the host must agree to
	AskHost bool       // the device's seat was removed, so the host must agree to a new one
	Pick    bool       // the room is to pick a name
	Name    string     // takes the listed seat that has that name, whole or short, or else a new seat

	Program  bool           // the device is no browser
	Language names.Language // that of a picked name

	// Instead is the seat that the device gives up, for the next pupil to use the device. Without
	// it, a device that has a seat keeps it, whatever name it gives.
	Instead rules.Seat

	// Unsure is set if the device can be asked a Question. The other fields are its answers.
	Unsure    bool
	HostPlays bool // the host means to play
	Another   bool // it is not the player who has the same name
	Unlisted  bool // it means to join under a name that is not on the class list
}

// A Question asks a device who it is, since its Claim might not be what is meant.
type Question struct {
	// Namesake is the player who has the Name that was given, if that is the doubt.
	Namesake rules.Seat
	Name     string
}

func (c Claim) decide(d *draft) error {
	switch {
	case c.Code != "":
		return c.byCode(d)
	case d.shut() && (d.actor == rules.Nobody || c.Instead != rules.Nobody || c.Seat != rules.Nobody):
		return errNoLesson()
	case c.Seat != rules.Nobody:
		return c.byAskingForSeat(d)
	case c.AskHost:
		return c.byAskingToJoin(d)
	}
	d.Question = c.question(d)
	if d.Question != nil {
		return nil
	}
	return c.byName(d)
}

func (c Claim) byCode(d *draft) error {
	kind, used := c.proof(d)
	n, old := used.Seat, d.actor
	d.actor = n
	switch {
	case n == rules.Nobody:
		return rules.Missing.Refuse("no_pass", "That code has been used or replaced. Ask the host for a new one.")
	case old == n && d.seats.device(d.Who).Unproven:
		d.Urgent = true
		d.add(kind, used)
		return nil
	case old == n:
		return nil // trying a pass out on its own device must not spend it
	case old == view.Host:
		return rules.NotNow.Refuse("host_stays", "This is the host’s device. Use the code on the player’s new one.")
	}
	if err := d.checkStorage(); err != nil && n != view.Host {
		return err
	}
	return takeSeat(d, kind, used)
}

// proof returns the event that follows from the claim's code. Its seat is rules.Nobody if the code is no good.
func (c Claim) proof(d *draft) (kind string, used taken) {
	hash := CodeHash(c.Code)
	used = taken{Device: d.Who, Program: c.Program}
	if slices.ContainsFunc(d.seats.Covers, func(link cover) bool { return link.Hash == hash && d.Now.Before(link.end()) }) {
		return kindDeviceAdded, taken{Seat: view.Host, Device: d.Who, Cover: hash}
	}
	used.Seat = d.seats.first(func(s *seat) bool { return s.Pass == hash && s.Status != removed })
	if used.Seat != rules.Nobody {
		return kindPassUsed, used
	}
	// Somebody who left without playing has no way back past a lock or a new PIN.
	used.Seat = d.seats.first(func(s *seat) bool { return s.Code == c.Code && s.isPupil() })
	return kindDeviceAdded, used
}

func (c Claim) byAskingForSeat(d *draft) error {
	switch {
	case !d.seats.claimable(c.Seat):
		return rules.Missing.Refuse("bad_seat", "That seat cannot be had any more. Join under a name of your own.")
	case d.actor == view.Host:
		return rules.NotNow.Refuse("host_stays", "This is the host’s device. Ask from the player’s own.")
	case d.actor == c.Seat:
		return nil
	}
	return askHost(d, asked{Holder: d.Who, Seat: c.Seat})
}

func (c Claim) byAskingToJoin(d *draft) error {
	if !d.Removed(d.Who) {
		_, err := d.Identify(d.Moment, d.Who)
		return err
	}
	name, err := names.Clean(c.Name)
	if err != nil && !d.setup.Switches.PickedNames {
		return err
	}
	return askHost(d, asked{Holder: d.Who, Name: name})
}

func (c Claim) byName(d *draft) error {
	old := d.actor
	switch {
	case d.Removed(d.Who):
		_, err := d.Identify(d.Moment, d.Who)
		return err
	case old == view.Host && !d.seats.at(old).inPlay() && c.Name != "":
		return hostPlays(d, Order{Value: c.Name})
	case old == view.Host, old != rules.Nobody && old != c.Instead:
		return nil
	case d.setup.Closed:
		return errClosed()
	case d.setup.Switches.Locked:
		return rules.NotYours.Refuse("locked", "The host has locked this room. Ask them to unlock it.")
	}
	if err := d.checkStorage(); err != nil {
		return err
	}
	_, key := cleanName(c.Name)
	switch n := d.seats.listedUnder(key); {
	case n == rules.Nobody || c.Pick || c.Another:
	case n == old:
		return nil
	case d.inUse(n):
		return rules.NotNow.Refuse("name_in_use", "That name is in use on another device. If it is yours, type your own code as the PIN.")
	default:
		d.actor = n
		return takeSeat(d, kindDeviceAdded, taken{Seat: n, Device: d.Who, Program: c.Program, ByName: true})
	}
	check := checkNewPlayer
	if old != rules.Nobody { // one player takes another's place
		check = checkNewSeat
	}
	if err := check(d); err != nil {
		return err
	}
	d.actor = d.seats.next()
	return makeSeat(d, d.Who, c)
}

// question returns nil if the claim can be taken as it is.
func (c Claim) question(d *draft) *Question {
	name, key := cleanName(c.Name)
	named := func(s *seat) bool {
		return name != "" && (s.Key == key || s.listed() && names.Key(s.Short) == key || s.Withheld != "" && names.Key(s.Withheld) == key)
	}
	var unclear bool
	switch {
	case !c.Unsure:
	case d.actor == view.Host: // trying the PIN out is not asking to play
		unclear = !c.HostPlays
	case d.actor != rules.Nobody && c.Instead == rules.Nobody: // the next pupil may have the device
		unclear = !named(d.seats.at(d.actor))
	case c.Pick || c.Another:
	default:
		if n := namesake(d, named); n != rules.Nobody {
			return &Question{Namesake: n, Name: name}
		}
		unclear = len(d.namesToTap()) > 0 && !c.Unlisted && d.seats.listedUnder(key) == rules.Nobody
	}
	if unclear {
		return &Question{}
	}
	return nil
}

// namesake returns the latest player, other than the sender, who has a name or asked for it.
// Whoever has typed that name may be the same player, on a device that has forgotten.
func namesake(d *draft, named func(*seat) bool) rules.Seat {
	candidates := d.seats.where(named)
	if listed := without(candidates, func(n rules.Seat) bool { return !d.seats.at(n).listed() }); len(listed) > 0 {
		candidates = listed
	}
	for _, n := range slices.Backward(candidates) {
		s := d.seats.at(n)
		// A listed name is free while its pupil is not here, and any other if it was given up without playing.
		inUse := s.listed() && d.inUse(n) || !s.listed() && s.scored()
		if d.seats.claimable(n) && n != d.actor && (inUse || d.setup.Switches.Locked) {
			return n
		}
	}
	return rules.Nobody
}

// cleanName returns a typed name and its key. A name that would be refused is empty, and matches nothing.
func cleanName(typed string) (name, key string) {
	name, _ = names.CleanWhole(typed)
	return name, names.Key(name)
}

// inUse reports whether somebody is at one of a seat's devices.
func (s situation) inUse(n rules.Seat) bool {
	return s.seats.at(n).inPlay() && s.Attendance.Here(n, s.Now)
}

// CodeHash returns what a pass or a personal code is found by.
func CodeHash(code string) sessions.ID { return sessions.Token(code).ID() }
