package play

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// mostDevices is how many proven devices a seat keeps, and how many others. The one that has gone
// unused for longest gives way, which in a school is one that has been wiped.
const mostDevices = 8

// A device is one of those that have a seat.
type device struct {
	ID      sessions.ID
	Program bool // the device is no browser
	// Unproven is set for a device that has neither made the seat nor shown its code. The seat has a tap for it.
	Unproven bool
	Cover    sessions.ID // the hash of the cover link by which the device has the host's seat, if any
}

// lastUsed returns the device that the seat last moved or arrived on, or else the zero device.
func (s *seat) lastUsed() device {
	if len(s.Devices) == 0 {
		return device{}
	}
	return s.Devices[len(s.Devices)-1]
}

func (s *seat) hasDevice(who sessions.ID) bool {
	return slices.ContainsFunc(s.Devices, func(dev device) bool { return dev.ID == who })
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
		return other.Unproven != dev.Unproven || other.Cover != dev.Cover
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

// applyPassUsed also reads the taps of formats 1 to 4, in which a first tap was shown the seat's code.
func (a *applier) applyPassUsed(e taken, at time.Time) error {
	return a.seats.change(e.Seat, func(seat *seat) {
		if seat.ListedAs == "" { // a pass changes the device, and not who makes the moves
			e.Program = seat.Program
		}
		seat.Pass = ""
		a.seats.replaceDevices(e.Seat, device{ID: e.Device, Program: e.Program, Unproven: e.ByName && seat.Played})
		seat.noteArrival(a.log.Version, at, false)
	})
}

func (a *applier) applyDeviceAdded(e taken, at time.Time) error {
	return a.seats.change(e.Seat, func(seat *seat) {
		a.seats.addDevice(e.Seat, device{ID: e.Device, Program: e.Program, Unproven: e.ByName || e.LetIn, Cover: e.Cover})
		seat.noteArrival(a.log.Version, at, e.LetIn)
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
		t.Bar(who, n)
	}
}
