package room

import (
	"fmt"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// state is all of a room that follows from its log. Only apply changes it.
type state struct {
	books []rules.Rulebook

	version  int
	updated  time.Time // the last event's
	entry    store.Entry
	switches switches
	door     int  // how often the way in has changed
	finished bool // the host has called the final scores
	closed   bool

	seats      []seat // seats[0] is the Host's
	teams      int    // how many; 0 for none
	teamPoints []int  // by team, from the first round that they finish
	holders    map[sessions.ID]rules.Seat
	// wall is the device that the host first moved from, until it takes a seat. It
	// can still show the projector, so that a teacher can walk the room with a phone.
	wall sessions.ID

	round    *round
	history  []Played // the finished rounds; only ever appended to
	watch    stopwatch
	rotation rules.Seat        // the last player to have been the setter
	settings map[string]Chosen // what each game was last played with
}

// switches are the host's choices that are on or off.
type switches struct {
	Listed      bool `json:"listed"`
	Locked      bool `json:"locked"`
	PickedNames bool `json:"picked_names"` // players cannot type their own
	Reviewing   bool `json:"reviewing"`    // the projector shows the latest round's review
}

type seat struct {
	name     string
	key      string // names.Key of name
	withheld string // the name that was typed, while it waits for the host
	holder   sessions.ID
	pass     sessions.ID // the code that moves the seat to another device
	standing standing
	strength rules.Strength // of a computer player, which has no holder
	program  bool
	team     int       // from 1; 0 for none
	spent    time.Time // when its side last spent a turn
	active   time.Time // when it joined or last moved
	tally    tally
}

// A standing says whether a seat plays.
type standing int

const (
	inPlay standing = iota
	hostOnly
	departed // the player left; their results stay
	removed
)

func (s *state) seat(n rules.Seat) *seat { return &s.seats[n-Host] }

func (s *state) has(n rules.Seat) bool { return n >= Host && int(n-Host) < len(s.seats) }

func (s *state) nextSeat() rules.Seat { return Host + rules.Seat(len(s.seats)) }

// where returns the seats that pass a test, in order.
func (s *state) where(test func(*seat) bool) []rules.Seat {
	seats := make([]rules.Seat, 0, len(s.seats))
	for i := range s.seats {
		if test(&s.seats[i]) {
			seats = append(seats, Host+rules.Seat(i))
		}
	}
	return seats
}

func (s *state) players() []rules.Seat {
	return s.where(func(s *seat) bool { return s.standing == inPlay })
}

// people are the players who are not the computer.
func (s *state) people() []rules.Seat {
	return s.where(func(s *seat) bool { return s.standing == inPlay && s.strength == "" })
}

// scored reports whether the seat has a line on the scoreboard.
func (s *seat) scored() bool {
	return s.standing == inPlay || (s.standing == departed && s.tally.played)
}

// live reports whether a round is being played.
func (s *state) live() bool { return s.round != nil && !s.round.status.Over }

// A phase is what, when it changes, everybody must see at once.
type phase struct {
	stepID // everybody's; while only teams have steps, it is step 1
	live   bool
}

func (s *state) phase() phase {
	if s.round == nil {
		return phase{}
	}
	return phase{s.round.id(s.round.commonStep()), s.live()}
}

func (s *state) apply(record store.Record) error {
	var err error
	if record.Round == 0 {
		err = s.applyOwn(record)
	} else {
		err = s.applyGame(record)
	}
	if err == nil {
		s.version, s.updated = s.version+1, record.At
	}
	return err
}

func (s *state) applyGame(record store.Record) error {
	if !s.live() || s.round.number != record.Round {
		return fmt.Errorf("round %d is not being played", record.Round)
	}
	rd, before, setter, old := s.round, s.phase(), s.round.status.Setter, s.round.status.Results
	if err := rd.apply(record.Event); err != nil {
		return err
	}
	if err := s.checkRound(record.Seat, rd.status.Results[len(old):]); err != nil {
		return err
	}
	now := s.watch.read(record.At)
	if record.Seat != rules.Computer {
		s.seat(record.Seat).active = record.At
		rd.times.move(record.Seat, now, record.Seat != setter)
	}
	for i, result := range rd.status.Results {
		if i >= len(old) {
			rd.times.arrive(result.Seat, now)
		} else if seat := s.seat(result.Seat); result.Spent > old[i].Spent {
			seat.spent, seat.tally.played = record.At, true
			rd.times.renew(result.Seat)
		}
	}
	if s.phase() != before {
		rd.times.step(now)
	}
	if rd.status.Over {
		s.watch.start(record.At)
		s.count(rd.played())
	}
	return nil
}

// checkRound makes sure that the seats and teams which a game's event has named
// are the room's. Only a damaged log can name others.
func (s *state) checkRound(mover rules.Seat, newcomers []rules.Result) error {
	for _, n := range []rules.Seat{mover, s.round.status.Setter} {
		if n != rules.Computer && !s.has(n) {
			return fmt.Errorf("there is no seat %d", n)
		}
	}
	for _, r := range newcomers {
		if !s.has(r.Seat) || s.round.settings.Teams() && r.Side > s.round.teams {
			return fmt.Errorf("there is no seat %d on side %d", r.Seat, r.Side)
		}
	}
	return nil
}
