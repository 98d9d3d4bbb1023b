package room

import (
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// The kinds of the room's own events. They and their fields are a stored
// format: add to them, but never change what one means.
const (
	kindEntrySet    = "filed"
	kindSwitched    = "switched"
	kindFinished    = "finished"
	kindClosed      = "closed"
	kindKept        = "kept"
	kindLessonBegan = "lesson began"

	kindJoined     = "joined"
	kindRenamed    = "renamed"
	kindSeated     = "seated"  // the seats play: the host too, or again after removal
	kindSatOut     = "sat out" // the host no longer plays
	kindLeft       = "left"
	kindRemoved    = "removed"
	kindTeamed     = "teamed"
	kindPassIssued = "pass issued"
	kindPassUsed   = "pass used" // or the host has agreed that the seat is theirs
	kindAsked      = "asked"
	kindDeclined   = "declined"
	kindEnlisted   = "enlisted"

	kindStarted     = "started"
	kindSat         = "sat"
	kindOpened      = "opened" // a table's first game, or its next
	kindEnded       = "ended"  // a round of many tables
	kindRescheduled = "rescheduled"
	kindBefriended  = "befriended"
	kindPaused      = "paused"
	kindResumed     = "resumed"
	kindExtended    = "extended"
	kindTimedOut    = "timed out" // the timer has ended a game
	kindAbsent      = "absent"    // the seats have no part in the round, for now
	kindCame        = "came"      // and now they have
	kindThought     = "thought"
	kindNudged      = "nudged"
)

// entrySet is how the room is found from now on. It is also a log's first event.
type entrySet struct {
	Title string      `json:"title"`
	Host  sessions.ID `json:"host"`
	PIN   string      `json:"pin"`
	Key   string      `json:"key"`
	Solo  bool        `json:"solo,omitempty"`
}

type joined struct {
	renamed
	Holder   sessions.ID    `json:"holder"`
	Program  bool           `json:"program,omitempty"`
	Strength rules.Strength `json:"strength,omitempty"`
}

type renamed struct {
	Seat     rules.Seat `json:"seat"`
	Name     string     `json:"name"`
	Withheld string     `json:"withheld,omitempty"`
}

type someSeats struct {
	Seats []rules.Seat `json:"seats"`
}

// passed has the hash of a seat's pass when it is issued, and of the new
// holder's token when it is used.
type passed struct {
	Seat    rules.Seat  `json:"seat"`
	Hash    sessions.ID `json:"hash"`
	Program bool        `json:"program,omitempty"` // the new holder is no browser
	ByName  bool        `json:"by_name,omitempty"` // and has only tapped the name
}

type started struct {
	Round    int            `json:"round"`
	Game     string         `json:"game"`
	Setter   rules.Seat     `json:"setter"`
	Asked    string         `json:"asked"` // the setter as the host named them, such as "next"
	Settings rules.Settings `json:"settings"`
	Scoring  int            `json:"scoring,omitempty"` // which rules it is scored by
	Format   Format         `json:"format,omitempty"`
	Games    int            `json:"games,omitempty"` // at each table, or 0 for until the round ends
	Due      int64          `json:"due,omitempty"`   // in Unix milliseconds, as first set
}

type ofRound struct {
	Round int `json:"round"`
}

type extended struct {
	Seconds int `json:"seconds"`
	Round   int `json:"round,omitempty"` // or 0 for the one in class
}

func (s *state) applyOwn(record store.Record) error {
	e, at := record.Event, record.At
	if s.version == 0 && e.Kind != kindEntrySet {
		return fmt.Errorf("the log starts with a %q event", e.Kind)
	}
	switch e.Kind {
	case kindEntrySet:
		return rules.Decode(e, s.applyEntrySet)
	case kindSwitched:
		return rules.Decode(e, s.applySwitched)
	case kindFinished:
		s.finished, s.switches.subject = true, subject{}
		if s.front.live() && s.round != nil { // the homework gives way
			s.front = s.round
		}
	case kindClosed:
		s.finished, s.closed, s.switches.subject = true, true, subject{}
	case kindKept:
	case kindLessonBegan:
		s.applyLessonBegan()
	case kindEnlisted:
		return rules.Decode(e, s.applyEnlisted)
	case kindJoined:
		return rules.Decode(e, func(e joined) error { return s.applyJoined(e, at) })
	case kindRenamed:
		return rules.Decode(e, s.applyRenamed)
	case kindSeated:
		return s.applyStanding(record, inPlay)
	case kindSatOut:
		return s.applyStanding(record, hostOnly)
	case kindLeft:
		return s.applyStanding(record, departed)
	case kindRemoved:
		return s.applyStanding(record, removed)
	case kindTeamed:
		return rules.Decode(e, s.applyTeamed)
	case kindPassIssued:
		return rules.Decode(e, func(e passed) error { return s.withSeat(e.Seat, func(seat *seat) { seat.pass = e.Hash }) })
	case kindPassUsed:
		return rules.Decode(e, s.applyPassUsed)
	case kindAsked:
		return rules.Decode(e, s.applyAsked)
	case kindDeclined:
		return rules.Decode(e, s.applyDeclined)
	case kindStarted:
		return rules.Decode(e, func(e started) error { return s.applyStarted(e, at) })
	case kindSat:
		return rules.Decode(e, s.applySat)
	case kindOpened:
		return rules.Decode(e, func(e opened) error { return s.applyOpened(e, at) })
	case kindEnded:
		return rules.Decode(e, func(e ofRound) error { return s.applyEnded(e, at) })
	case kindRescheduled:
		return rules.Decode(e, s.applyRescheduled)
	case kindBefriended:
		return rules.Decode(e, s.applyBefriended)
	case kindPaused:
		s.stopwatch.stopped = at
	case kindResumed:
		s.stopwatch.start(at)
	case kindExtended:
		return rules.Decode(e, s.applyExtended)
	case kindTimedOut:
		return rules.Decode(e, s.applyTimedOut)
	case kindAbsent, kindCame:
		return rules.Decode(e, func(seats attended) error { return s.applyAttendance(seats, e.Kind == kindAbsent) })
	case kindNudged:
		return rules.Decode(e, s.applyNudged)
	case kindThought:
		return rules.Decode(e, s.applyThought)
	default:
		return fmt.Errorf("unknown event kind %q", e.Kind)
	}
	return nil
}

func (s *state) withSeat(n rules.Seat, change func(*seat)) error {
	if !s.has(n) {
		return fmt.Errorf("there is no seat %d", n)
	}
	change(s.seat(n))
	return nil
}

func (s *state) applyPassUsed(e passed) error {
	return s.withSeat(e.Seat, func(seat *seat) {
		seat.pass, seat.unproven = "", e.ByName && seat.played
		if seat.code != "" { // its pupil may play by hand one week, and by program the next
			seat.program = e.Program
		}
		s.setHolder(e.Seat, e.Hash)
	})
}

// setHolder gives a seat to a holder, or to nobody, in place of its last. Nobody
// holds two.
func (s *state) setHolder(n rules.Seat, holder sessions.ID) {
	if other, ok := s.holders[holder]; ok {
		s.seat(other).holder = ""
	}
	if holder == s.oldHost {
		s.oldHost = ""
	}
	s.dropAsk(holder)
	delete(s.holders, s.seat(n).holder)
	s.seat(n).holder = holder
	if holder != "" {
		s.holders[holder] = n
	}
}

func (s *state) applyEntrySet(e entrySet) error {
	if s.version == 0 {
		s.seats = []seat{{name: HostName, key: names.Key(HostName), standing: hostOnly, since: 1}}
		s.lessons = []Lesson{{Lesson: view.Lesson{Number: 1}}}
		s.holders, s.settings = map[sessions.ID]rules.Seat{}, map[string]Chosen{}
	}
	if e.PIN != s.entry.PIN || e.Host != s.entry.Host {
		s.joinChanges++
	}
	if e.PIN != s.entry.PIN {
		s.forgiven = len(s.where(func(seat *seat) bool { return !seat.played && !seat.occupies() && seat.standing != hostOnly }))
	}
	if e.Host != s.entry.Host && s.oldHost == "" {
		s.oldHost = s.entry.Host
	}
	s.entry = store.Entry(e)
	s.setHolder(Host, e.Host)
	return nil
}

func (s *state) applySwitched(e switches) error {
	if e.Locked != s.switches.Locked {
		s.joinChanges++
	}
	s.switches = e
	return nil
}

func (s *state) applyJoined(e joined, at time.Time) error {
	if e.Seat != s.nextSeat() {
		return fmt.Errorf("seat %d is not the next", e.Seat)
	}
	s.seats = append(s.seats, seat{seated: at, since: len(s.lessons), program: e.Program, strength: e.Strength})
	s.setHolder(e.Seat, e.Holder)
	return s.applyRenamed(e.renamed)
}

func (s *state) applyRenamed(e renamed) error {
	return s.withSeat(e.Seat, func(seat *seat) { seat.name, seat.key, seat.withheld = e.Name, names.Key(e.Name), e.Withheld })
}

func (s *state) applyStanding(record store.Record, to standing) error {
	return rules.Decode(record.Event, func(e someSeats) error {
		for _, n := range e.Seats {
			if err := s.withSeat(n, func(seat *seat) { seat.standing, seat.seated = to, record.At }); err != nil {
				return err
			}
			if to == inPlay {
				s.dropAsk(s.seat(n).holder)
			}
			if to != departed {
				continue
			}
			if t := s.round.liveTableOf(n); t != nil && t.Informed(n) {
				t.Bar(s.seat(n).holder)
			}
			s.setHolder(n, "")
		}
		return nil
	})
}

func (s *state) applyStarted(e started, at time.Time) error {
	book, ok := s.book(e.Game)
	if !ok {
		return fmt.Errorf("unknown game %q", e.Game)
	}
	if _, err := book.Settle(e.Settings); err != nil { // what a release has taken, all later ones take
		return fmt.Errorf("its settings: %s", err.Error())
	}
	if e.Setter != rules.Nobody && !s.has(e.Setter) {
		return fmt.Errorf("there is no seat %d", e.Setter)
	}
	latest := &s.homework
	if e.Due == 0 {
		latest = &s.round
		s.stopwatch.start(at)
	}
	rd := newRound(book, e, s.version, s.stopwatch.read(at))
	*latest = rd
	if rd == s.round || !s.live() {
		s.front, s.finished, s.switches.subject = rd, false, subject{}
	}
	s.dateLesson(at)
	s.rounds, rd.teams = e.Round, s.teams
	s.settings[e.Game] = Chosen{Setter: e.Asked, Settings: e.Settings, Format: rd.Format}
	if e.Setter != rules.Nobody && e.Asked != setterHost {
		s.lastSetter = e.Setter
	}
	return nil
}

func (s *state) applyExtended(e extended) error {
	if e.Round == 0 && s.round != nil {
		e.Round = s.round.Round
	}
	rd, err := s.liveRound(e.Round)
	if err != nil {
		return err
	}
	for _, t := range rd.liveTables() {
		t.AddTime(time.Duration(e.Seconds) * time.Second)
	}
	return nil
}

func (s *state) applyTimedOut(e atTable) error {
	rd := s.roundNumbered(e.Round)
	if rd == nil || !rd.hasGame(rd.places[e.Table]) {
		return fmt.Errorf("round %d has no table %d", e.Round, e.Table)
	}
	rd.places[e.Table].MarkTimedOut()
	return nil
}

func (s *state) book(name string) (rules.Rulebook, bool) {
	i := slices.IndexFunc(s.books, func(b rules.Rulebook) bool { return b.Name == name })
	if i < 0 {
		return rules.Rulebook{}, false
	}
	return s.books[i], true
}
