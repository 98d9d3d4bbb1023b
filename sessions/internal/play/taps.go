package play

import (
	"cmp"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

const (
	// mostTaps is how many a seat remembers. It is more than the seat has unproven devices.
	mostTaps = mostDevices + 4
	// mostTappedRounds is how many of its last rounds a tap remembers, which is about a term's.
	mostTappedRounds = 80
)

// A tap is an unproven device's time in a seat. It says which rounds the device may look back on,
// and which a mend moves. It is remembered after the device has gone.
type tap struct {
	Number  int // the room's version before the tap
	At      time.Time
	Device  sessions.ID
	LetIn   bool // the host has agreed to the device
	Dropped bool // the host has said that the device was nobody's
	Played  bool // the device has moved, or shared in a side's play
	Rounds  []tappedRound
	// RungsBefore have where the seat stood on each ladder that only this device has moved it on since.
	RungsBefore map[string]rules.Rung
}

// A tappedRound is one that a tap's device has had a part in.
type tappedRound struct {
	Number int
	// In is the seat that has that part now: the tap's own, or a void one while the part is set aside.
	In     rules.Seat
	Shared bool // another of the seat's devices has moved in the round too, so no mend moves it
}

// round returns nil if the tap has had no part in a round.
func (t *tap) round(number int) *tappedRound {
	if i := slices.IndexFunc(t.Rounds, func(r tappedRound) bool { return r.Number == number }); i >= 0 {
		return &t.Rounds[i]
	}
	return nil
}

func (t *tap) addRound(number int, n rules.Seat) {
	if known := t.round(number); known != nil {
		known.In = n
		return
	}
	t.Rounds = append(t.Rounds[max(0, len(t.Rounds)+1-mostTappedRounds):], tappedRound{Number: number, In: n})
}

// lastTap returns the latest of a seat's taps that passes a test, or else nil.
func (s *seat) lastTap(test func(*tap) bool) *tap {
	for i := range slices.Backward(s.Taps) {
		if test(&s.Taps[i]) {
			return &s.Taps[i]
		}
	}
	return nil
}

func (s *seat) tapOf(who sessions.ID) *tap {
	return s.lastTap(func(t *tap) bool { return t.Device == who && !t.Dropped })
}

// noteArrival follows the adding of a device. One that has shown the code has proved any tap of its own right.
func (s *seat) noteArrival(version int, at time.Time, letIn bool) {
	dev := s.lastUsed()
	if !dev.Unproven {
		s.Taps = slices.DeleteFunc(s.Taps, func(t tap) bool { return t.Device == dev.ID })
		return
	}
	if s.tapOf(dev.ID) == nil { // a device that leaves and comes back goes on with its tap
		s.addTap(tap{Number: version, At: at, Device: dev.ID, LetIn: letIn})
	}
}

// addTap has the oldest tap whose device has gone give way.
func (s *seat) addTap(t tap) {
	if i := slices.IndexFunc(s.Taps, func(old tap) bool { return !s.hasDevice(old.Device) }); i >= 0 && len(s.Taps) >= mostTaps {
		s.Taps = slices.Delete(s.Taps, i, i+1)
	}
	s.Taps = append(s.Taps, t)
}

// noteMover puts a move in a round down to the device that its seat has last used.
func (a *applier) noteMover(rd *round, n rules.Seat) {
	seat := a.seats.at(n)
	mover := seat.lastUsed().ID
	rd.BegunOn[n] = cmp.Or(rd.BegunOn[n], mover)
	if t := seat.tapOf(mover); t != nil {
		t.addRound(rd.number(), n)
		t.Played = true
	}
	if rd.BegunOn[n] == mover {
		return
	}
	for i := range seat.Taps {
		if r := seat.Taps[i].round(rd.number()); r != nil && r.In == n {
			r.Shared = true
		}
	}
}

// noteUnmoved puts a finished round down to a tap for each seat that was there, but made no move.
func (a *applier) noteUnmoved(rd *round, played view.Played) {
	for _, n := range a.seats.where(func(s *seat) bool { return len(s.Taps) > 0 }) {
		if t := a.seats.at(n).presentTap(); t != nil && rd.BegunOn[n] == "" && shareOf(played, n) != noShare {
			t.addRound(rd.number(), n)
			t.Played = t.Played || shareOf(played, n) == hasPlayed
		}
	}
}

// presentTap returns the tap that a seat's being there is put down to: that of the device which it
// used last, or if it has no device its latest. It may be nil.
func (s *seat) presentTap() *tap {
	if len(s.Devices) > 0 {
		return s.tapOf(s.lastUsed().ID)
	}
	return s.lastTap(func(t *tap) bool { return !t.Dropped })
}

// hasPlayed reports whether a seat's part in a round is the doing of a device that has the seat.
// That is always so for a device that has proved whose it is.
func (s *seats) hasPlayed(who sessions.ID, round int) bool {
	if !s.device(who).Unproven {
		return true
	}
	n := s.heldBy(who)
	if t := s.at(n).tapOf(who); t != nil && t.round(round) != nil {
		return t.round(round).In == n
	}
	return false
}

// showTaps is the order that lists the taps on a name, for the host to say which was wrong.
func showTaps(d *draft, o Order) error {
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	seat := d.seats.at(n)
	if len(seat.Taps) == 0 {
		return errNoTap()
	}
	d.Taps = &view.Taps{Seat: n, Name: seat.Name}
	for _, t := range slices.Backward(seat.Taps) {
		d.Taps.List = append(d.Taps.List, view.Tap{Number: t.Number, At: t.At, Rounds: len(t.Rounds), Dropped: t.Dropped})
	}
	return nil
}

func errNoTap() error {
	return rules.NotNow.Refuse("no_tap", "Nobody has tapped that name lately. If two seats are one pupil’s, merge them.")
}
