package play

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// PagesPerSeat is how many live pages a seat may have open. Each sends one request at a
// time, so a seat remembers as many requests' keys.
const PagesPerSeat = 16

// A seat is one player's place in a room, for good.
type seat struct {
	Name     string
	Key      string // the names.Key of Name
	Withheld string // the name that was typed, while it waits for the host
	Picked   bool   // the room made the Name up
	Short    string // the name that others see in a class, or empty in any other room
	// Corrected is the short name that the host has chosen, if any.
	Corrected string

	Status  status
	Changed time.Time // when the seat joined, or its Status last changed
	Played  bool      // the seat has made a guess, or been there for a whole round

	Devices  []device       // those that have the seat, the last used last
	Taps     []tap          // the latest last
	Program  bool           // the last used device is no browser
	Strength rules.Strength // set for a computer player, which has no device
	Requests []int64        // the keys of the seat's last changes

	Pass     sessions.ID // the hash of the code that moves the seat to another device, if any
	Code     string      // the seat's personal code. The host and computer players have none
	ListedAs string      // the names.Key of the name that the seat was listed under, if it was

	Rungs map[string]rules.Rung // by game. Views share the map, so it is replaced
	Daily view.Daily
}

// A status says whether a seat plays.
type status int

const (
	playing  status = iota
	hostOnly        // the host, who is not playing
	departed        // no device has the seat, and its results stay
	removed
	// void is for a seat that is nobody's, and is never shown. It has the play that a mend has set aside.
	void
)

func (s *seat) inPlay() bool { return s.Status == playing }

func (s *seat) isComputer() bool { return s.Strength != "" }

// shown returns the name that everybody but the host knows the seat by.
func (s *seat) shown() string { return cmp.Or(s.Short, s.Name) }

// listed reports whether the seat is on the class list.
func (s *seat) listed() bool { return s.ListedAs != "" && s.Status != removed }

// expected reports whether the seat is listed, and no device has it.
func (s *seat) expected() bool { return s.listed() && s.Status == departed }

// isPupil reports whether the seat is of somebody whose progress is kept.
func (s *seat) isPupil() bool { return (s.scored() || s.expected()) && !s.isComputer() }

// occupies reports whether the seat counts towards the limit on players.
func (s *seat) occupies() bool { return s.inPlay() || s.expected() }

// scored reports whether the seat has a line on the scoreboard.
func (s *seat) scored() bool { return s.inPlay() || (s.Status == departed && s.Played) }

func (s *seat) kind() view.Kind {
	switch {
	case s.isComputer():
		return view.Computer
	case s.Program:
		return view.Program
	}
	return view.Person
}

// seats are a room's seats, and the devices that hold them or ask for one.
type seats struct {
	List    []seat // the host's first
	Holders map[sessions.ID]rules.Seat
	Asks    []ask // at most one for each device
	Covers  []cover
	Class   bool // the room has been given a class list
	// OldHost is the device that the host first moved from, until it takes a seat. It can
	// still show the projector, so that a teacher can walk the room with a phone.
	OldHost  sessions.ID
	Forgiven int // how many seats had been left unplayed when the PIN last changed
}

func newSeats() seats {
	host := seat{Name: view.HostName, Key: names.Key(view.HostName), Status: hostOnly}
	return seats{List: []seat{host}, Holders: map[sessions.ID]rules.Seat{}}
}

func (s *seats) at(n rules.Seat) *seat { return &s.List[n-view.Host] }

func (s *seats) has(n rules.Seat) bool { return n >= view.Host && n < s.next() }

// next returns the number that a new seat would get.
func (s *seats) next() rules.Seat { return view.Host + rules.Seat(len(s.List)) }

// where returns the seats that pass a test, in order.
func (s *seats) where(test func(*seat) bool) []rules.Seat {
	found := make([]rules.Seat, 0, len(s.List))
	for i := range s.List {
		if test(&s.List[i]) {
			found = append(found, view.Host+rules.Seat(i))
		}
	}
	return found
}

// first returns the first seat that passes a test, or else rules.Nobody.
func (s *seats) first(test func(*seat) bool) rules.Seat {
	if found := s.where(test); len(found) > 0 {
		return found[0]
	}
	return rules.Nobody
}

func (s *seats) players() []rules.Seat { return s.where((*seat).inPlay) }

// people returns the players who are not computer players.
func (s *seats) people() []rules.Seat {
	return s.where(func(s *seat) bool { return s.inPlay() && !s.isComputer() })
}

// peopleAmong leaves out the computer players, but not a seat that is only now being made.
func (s *seats) peopleAmong(among []rules.Seat) []rules.Seat {
	return without(among, func(n rules.Seat) bool { return s.has(n) && s.at(n).isComputer() })
}

// heldBy returns the seat that a device may use, or else rules.Nobody.
func (s *seats) heldBy(who sessions.ID) rules.Seat {
	if n, ok := s.Holders[who]; ok && s.at(n).Status != removed {
		return n
	}
	return rules.Nobody
}

// claimable reports whether a device may ask the host for a seat.
func (s *seats) claimable(n rules.Seat) bool {
	if n == view.Host || !s.has(n) {
		return false
	}
	seat := s.at(n)
	return seat.listed() || seat.Status != removed && seat.Status != void && seat.kind() == view.Person
}

// pupils returns the seats whose progress is kept.
func (s *seats) pupils() []rules.Seat {
	return without(s.where((*seat).isPupil), func(n rules.Seat) bool { return n == view.Host })
}

// takenBesides returns a test of whether a seat other than n has a name's key. Somebody who
// left without playing frees their name.
func (s *seats) takenBesides(n rules.Seat) func(key string) bool {
	return func(key string) bool {
		named := s.where(func(other *seat) bool {
			return other.Key == key && (other.Status != departed || other.scored() || other.expected())
		})
		return slices.ContainsFunc(named, func(other rules.Seat) bool { return other != n })
	}
}

func (s *seats) slipOf(n rules.Seat) view.Slip {
	return view.Slip{Seat: n, Name: s.at(n).Name, Code: s.at(n).Code}
}

// check makes sure that an event names only seats that the room has.
func (s *seats) check(named ...rules.Seat) error {
	for _, n := range named {
		if !s.has(n) {
			return fmt.Errorf("there is no seat %d", n)
		}
	}
	return nil
}

func (s *seats) checkOrNobody(n rules.Seat) error {
	if n == rules.Nobody {
		return nil
	}
	return s.check(n)
}

func (s *seats) change(n rules.Seat, change func(*seat)) error {
	if err := s.check(n); err != nil {
		return err
	}
	change(s.at(n))
	return nil
}

// remember notes the key of a seat's change.
func (s *seats) remember(n rules.Seat, key int64) error {
	return s.change(n, func(seat *seat) {
		if len(seat.Requests) == PagesPerSeat {
			seat.Requests = slices.Delete(seat.Requests, 0, 1)
		}
		seat.Requests = append(seat.Requests, key)
	})
}

// forgive stops counting those who came and went without playing towards the limit on seats.
func (s *seats) forgive() {
	s.Forgiven = len(s.where(func(s *seat) bool { return !s.Played && !s.occupies() && s.Status != hostOnly }))
}

func (s *seats) setStatus(n rules.Seat, to status, at time.Time) {
	s.at(n).Status, s.at(n).Changed = to, at
	switch to {
	case playing:
		for _, dev := range s.at(n).Devices {
			s.dropAsk(dev.ID)
		}
	case departed:
		s.dropDevices(n, func(device) bool { return true })
	default:
	}
}

func (s *seats) applyJoined(e joined, at time.Time) error {
	if e.Seat != s.next() {
		return fmt.Errorf("seat %d is not the next", e.Seat)
	}
	s.List = append(s.List, seat{Changed: at, Strength: e.Strength, Code: e.Code})
	if e.Holder != "" {
		s.addDevice(e.Seat, device{ID: e.Holder, Program: e.Program})
	}
	return s.applyRenamed(e.renamed)
}

func (s *seats) applyRenamed(e renamed) error {
	defer s.shortenNames()
	return s.change(e.Seat, func(seat *seat) {
		if e.Name != seat.Name {
			seat.Picked, seat.Corrected = e.Picked, ""
		}
		seat.Name, seat.Key, seat.Withheld = e.Name, names.Key(e.Name), e.Withheld
	})
}

func (s *seats) applyShortened(e renamed) error {
	defer s.shortenNames()
	return s.change(e.Seat, func(seat *seat) { seat.Corrected = e.Name })
}

func (s *seats) applyPassIssued(e passIssued) error {
	return s.change(e.Seat, func(seat *seat) { seat.Pass = e.Hash })
}

func (s *seats) applyCoded(e coded) error {
	return s.change(e.Seat, func(seat *seat) { seat.Code, seat.Pass = e.Code, "" })
}

func (s *seats) applyEnlisted(e enlisted) error {
	for _, p := range e.Pupils {
		if p.Seat == s.next() {
			s.List = append(s.List, seat{Name: p.Name, Key: names.Key(p.Name), Status: departed})
		}
		if p.Seat == view.Host || !s.has(p.Seat) {
			return fmt.Errorf("seat %d cannot be listed", p.Seat)
		}
		seat := s.at(p.Seat)
		seat.Code, seat.ListedAs = p.Code, cmp.Or(seat.ListedAs, names.Key(p.Name))
	}
	s.Class = true
	s.shortenNames()
	return nil
}
