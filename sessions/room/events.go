package room

import (
	"fmt"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/store"
)

// The kinds of the room's own events. They and their fields are a stored
// format: add to them, but never change what one means.
const (
	kindFiled    = "filed"
	kindJoined   = "joined"
	kindPlaying  = "playing"
	kindRenamed  = "renamed"
	kindListed   = "listed"
	kindStarted  = "started"
	kindFinished = "finished"
)

// filed is how the room is found from now on. It is also a log's first event.
type filed struct {
	Title string      `json:"title"`
	Host  sessions.ID `json:"host"`
	PIN   string      `json:"pin"`
	Key   string      `json:"key"`
}

type joined struct {
	Seat   rules.Seat  `json:"seat"`
	Name   string      `json:"name"`
	Holder sessions.ID `json:"holder"`
}

// playing is the host taking a player's part, or giving it up.
type playing struct {
	On bool `json:"on"`
}

type renamed struct {
	Seat rules.Seat `json:"seat"`
	Name string     `json:"name"`
}

type listed struct {
	On bool `json:"on"`
}

type started struct {
	Round    int            `json:"round"`
	Game     string         `json:"game"`
	Setter   rules.Seat     `json:"setter"`
	Asked    string         `json:"asked"` // the setter as the host named them, such as "next"
	Settings rules.Settings `json:"settings"`
}

// entryAfter returns the room's entry if the records change it.
func (s *state) entryAfter(records []store.Record) (entry *store.Entry, err error) {
	for _, record := range records {
		if record.Round == 0 && record.Kind == kindFiled {
			err = rules.Record(record.Event, func(e filed) error {
				entry = (*store.Entry)(&e)
				return nil
			})
		}
	}
	return entry, err
}

func (s *state) applyOwn(record store.Record) error {
	e := record.Event
	if s.version == 0 && e.Kind != kindFiled {
		return fmt.Errorf("the log starts with a %q event", e.Kind)
	}
	switch e.Kind {
	case kindFiled:
		return rules.Record(e, s.applyFiled)
	case kindJoined:
		return rules.Record(e, s.applyJoined)
	case kindPlaying:
		return rules.Record(e, func(e playing) error { s.seat(Host).playing = e.On; return nil })
	case kindRenamed:
		return rules.Record(e, s.applyRenamed)
	case kindListed:
		return rules.Record(e, func(e listed) error { s.listed = e.On; return nil })
	case kindStarted:
		return rules.Record(e, s.applyStarted)
	case kindFinished:
		s.finished = true
		return nil
	}
	return fmt.Errorf("unknown event kind %q", e.Kind)
}

func (s *state) applyFiled(e filed) error {
	if s.version == 0 {
		s.seats = []seat{{name: "Host", key: names.Key("Host")}}
		s.holders, s.settings = map[sessions.ID]rules.Seat{}, map[string]Chosen{}
	}
	delete(s.holders, s.entry.Host)
	s.entry = store.Entry(e)
	s.holders[e.Host] = Host
	return nil
}

func (s *state) applyJoined(e joined) error {
	if e.Seat != s.nextSeat() {
		return fmt.Errorf("seat %d is not the next", e.Seat)
	}
	s.seats = append(s.seats, seat{playing: true})
	s.holders[e.Holder] = e.Seat
	return s.applyRenamed(renamed{Seat: e.Seat, Name: e.Name})
}

func (s *state) applyRenamed(e renamed) error {
	if !s.has(e.Seat) {
		return fmt.Errorf("there is no seat %d", e.Seat)
	}
	s.seat(e.Seat).name, s.seat(e.Seat).key = e.Name, names.Key(e.Name)
	return nil
}

func (s *state) applyStarted(e started) error {
	book, ok := s.book(e.Game)
	if !ok {
		return fmt.Errorf("unknown game %q", e.Game)
	}
	s.round, s.finished = newRound(book, e), false
	s.settings[e.Game] = Chosen{Setter: e.Asked, Settings: e.Settings}
	if e.Setter != rules.Computer && e.Asked != setterHost {
		s.rotation = e.Setter
	}
	return nil
}

func (s *state) book(name string) (rules.Rulebook, bool) {
	i := slices.IndexFunc(s.books, func(b rules.Rulebook) bool { return b.Name == name })
	if i < 0 {
		return rules.Rulebook{}, false
	}
	return s.books[i], true
}
