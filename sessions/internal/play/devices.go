package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

const (
	// mostDevices is how many proven devices a seat keeps, and how many others. The one that has
	// gone unused for longest gives way, which in a school is one that has been wiped.
	mostDevices = 8
	// mostSpared is how many rounds a seat can play on other devices before a tap is too old to mend.
	mostSpared = 20
)

// A device is one of those that have a seat.
type device struct {
	ID      sessions.ID
	Program bool // the device is no browser
	// Unproven is nil for a device that has made the seat or shown its code. Any other has only said
	// that it is the pupil's, and this has the rounds that are its own.
	Unproven *stretch
	Cover    sessions.ID // the hash of the cover link by which the device has the host's seat, if any
}

// A stretch is the rounds that a seat had not begun when a device took it.
type stretch struct {
	After int   // the last round to have been started by then
	Open  []int // the earlier rounds that were open
}

func (s stretch) has(round int) bool { return round > s.After || slices.Contains(s.Open, round) }

// mayHavePlayed reports whether a round of the device's seat can be put down to the device.
func (dev device) mayHavePlayed(round int) bool {
	return dev.Unproven == nil || dev.Unproven.has(round)
}

// A tap is a device's taking of a listed seat by its name alone. It is remembered after the device has left.
type tap struct {
	Device device
	Spared []int // the rounds in which another of the seat's devices has moved since
}

// has reports whether the seat's part in a round is the tapping device's doing.
func (t *tap) has(round int) bool {
	return t.Device.mayHavePlayed(round) && !slices.Contains(t.Spared, round)
}

// lastUsed returns the device that the seat last moved or arrived on, or else the zero device.
func (s *seat) lastUsed() device {
	if len(s.Devices) == 0 {
		return device{}
	}
	return s.Devices[len(s.Devices)-1]
}

// noteMove keeps a round that another device has moved in out of the seat's tap.
func (s *seat) noteMove(round int) {
	if s.Tap == nil || s.Tap.Device.ID == s.lastUsed().ID || !s.Tap.has(round) {
		return
	}
	s.Tap.Spared = append(s.Tap.Spared, round)
	if len(s.Tap.Spared) > mostSpared {
		s.Tap = nil
	}
}

// device returns what is known of a device that has a seat, or else the zero device.
func (s *seats) device(who sessions.ID) device {
	if n, ok := s.Holders[who]; ok {
		devices := s.at(n).Devices
		return devices[slices.IndexFunc(devices, func(dev device) bool { return dev.ID == who })]
	}
	return device{}
}

// addDevice makes a device the last used of a seat's. No device has two seats.
func (s *seats) addDevice(n rules.Seat, dev device) {
	s.dropDevice(dev.ID)
	s.dropAsk(dev.ID)
	if dev.ID == s.OldHost {
		s.OldHost = ""
	}
	alike := slices.DeleteFunc(slices.Clone(s.at(n).Devices), func(other device) bool {
		return (other.Unproven == nil) != (dev.Unproven == nil) || other.Cover != dev.Cover
	})
	if len(alike) >= mostDevices {
		s.dropDevice(alike[0].ID)
	}
	seat := s.at(n)
	seat.Devices, seat.Program, s.Holders[dev.ID] = append(seat.Devices, dev), dev.Program && n != view.Host, n
}

func (s *seats) dropDevice(who sessions.ID) {
	if n, ok := s.Holders[who]; ok {
		s.dropDevices(n, func(dev device) bool { return dev.ID == who })
	}
}

// dropDevices signs out those of a seat's devices that pass a test.
func (s *seats) dropDevices(n rules.Seat, test func(device) bool) {
	s.at(n).Devices = slices.DeleteFunc(s.at(n).Devices, func(dev device) bool {
		if test(dev) {
			delete(s.Holders, dev.ID)
		}
		return test(dev)
	})
}

// replaceDevices gives a seat to one device in place of all others, but for any that cover for the host.
func (s *seats) replaceDevices(n rules.Seat, dev device) {
	s.dropDevices(n, func(old device) bool { return old.Cover == "" })
	s.addDevice(n, dev)
}

func (s *seats) moveHost(from, to sessions.ID) {
	if from != to && s.OldHost == "" {
		s.OldHost = from
	}
	if to == sessions.Teachers { // nothing but signing in may lead to such a room's desk
		s.OldHost, s.at(view.Host).Pass = "", ""
	}
	s.replaceDevices(view.Host, device{ID: to})
}

// newDevice returns the device that an event brings to a seat.
func (s *State) newDevice(e passed) device {
	dev := device{ID: e.Hash, Program: e.Program, Cover: e.Cover}
	if e.ByName || e.LetIn {
		dev.Unproven = &stretch{After: s.rounds.Started}
		for _, rd := range s.rounds.open() {
			if rd.BegunOn[e.Seat] == "" {
				dev.Unproven.Open = append(dev.Unproven.Open, rd.number())
			}
		}
	}
	return dev
}

func (a *applier) applyPassUsed(e passed) error {
	return a.seats.change(e.Seat, func(seat *seat) {
		if seat.ListedAs == "" { // a pass changes the device, and not who makes the moves
			e.Program = seat.Program
		}
		dev := a.newDevice(e)
		seat.Pass, seat.Tap = "", nil
		if e.ByName {
			seat.Tap = &tap{Device: dev}
		}
		if !seat.Played { // this kind of event has shown such a seat's code to the device
			dev.Unproven = nil
		}
		a.seats.replaceDevices(e.Seat, dev)
	})
}

func (a *applier) applyDeviceAdded(e passed) error {
	return a.seats.change(e.Seat, func(seat *seat) {
		dev := a.newDevice(e)
		switch {
		case e.ByName:
			seat.Tap = &tap{Device: dev}
		case seat.Tap != nil && seat.Tap.Device.ID == dev.ID: // the tap has been proved right
			seat.Tap = nil
		}
		a.seats.addDevice(e.Seat, dev)
	})
}

func (s *seats) applyDeviceUsed(e oneDevice) error {
	if n, ok := s.Holders[e.Hash]; ok {
		s.addDevice(n, s.device(e.Hash))
	}
	return nil
}

func (a *applier) applyDeviceLeft(e oneDevice) error {
	if n, ok := a.seats.Holders[e.Hash]; ok {
		a.barIfInformed(n, e.Hash)
		a.seats.dropDevice(e.Hash)
	}
	return nil
}

// barIfInformed keeps a device that is giving up a seat from taking what it knows of the class's game to another.
func (a *applier) barIfInformed(n rules.Seat, who sessions.ID) {
	if t := a.rounds.inClass().liveTableOf(n); t != nil && t.Informed(n) {
		t.Bar(who)
	}
}
