package room

import (
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// state is all of a room that follows from its log. Only apply changes it.
type state struct {
	books []rules.Rulebook

	version     int
	logBytes    int       // roughly
	pastParts   int       // how many the finished games have, and the finished rounds' lines
	forgiven    int       // seats that had been left unplayed when the PIN last changed
	updated     time.Time // the last event's
	entry       store.Entry
	switches    switches
	joinChanges int  // how often the way to join has changed
	lastOrder   int  // the version after the host's latest order
	finished    bool // the host has called the final scores
	closed      bool
	friendsGame string // empty unless the room is for friends

	seats     []seat     // seats[0] is the Host's
	teams     int        // how many; 0 for none
	choosing  bool       // the players choose their teams
	unasked   bool       // the room dealt them by itself, as tables
	teamScore *teamScore // nil until the teams have finished a round
	pastTeams []LineUp   // those before the latest deal; only ever appended to
	holders   map[sessions.ID]rules.Seat
	asks      []waitingAsk // at most one a device
	// oldHost is the device that the host first moved from, until it takes a seat. It
	// can still show the projector, so that a teacher can walk the room with a phone.
	oldHost sessions.ID

	rounds        int      // how many have been started
	round         *round   // the latest in class, or nil
	homework      *round   // the latest, or nil
	front         *round   // the one of them that a page shows unless it names the other
	behind        []*place // those with events since their last Update
	phases        int      // counts the changes that the whole class must see at once
	tablePhases   int      // and the same at any of many tables
	history       []Played // the finished rounds, as they ended; only ever appended to
	lessons       []Lesson // replaced, never changed
	roundsCounted int      // the present lesson's finished rounds, without false starts
	stopwatch     stopwatch
	lastSetter    rules.Seat        // the last player to have been the setter
	settings      map[string]Chosen // what each game was last played with
}

// switches are the host's choices that are on or off.
type switches struct {
	Listed      bool `json:"listed"`
	Locked      bool `json:"locked"`
	PickedNames bool `json:"picked_names"`           // players cannot type their own
	WatchingOff bool `json:"watching_off,omitempty"` // only those who have a seat may look
	NamesHidden bool `json:"names_hidden,omitempty"` // the projector and spectators get no names
	subject
}

// A subject is what the host has put on the projector in place of the room.
type subject struct {
	Reviewing  bool       `json:"reviewing"` // the latest round's review
	ReviewStep ReviewStep `json:"review_step,omitzero"`
	Explaining string     `json:"explaining,omitempty"` // a game's rules
}

type seat struct {
	name        string
	key         string // names.Key of name
	withheld    string // the name that was typed, while it waits for the host
	holder      sessions.ID
	pass        sessions.ID // the code that moves the seat to another device
	code        string      // its personal one, if it is on the class list
	listedAs    string      // names.Key of the name that it was listed under
	since       int         // the lesson in which it joined or was listed
	standing    standing
	strength    rules.Strength // of a computer player, which has no holder
	unproven    bool           // it had a past, and was taken by its name alone
	program     bool
	team        int       // from 1; 0 for none
	seated      time.Time // when it joined, or its standing last changed
	requests    []int64   // the keys of its last changes
	tally       tally     // of the finished rounds
	lessonTally tally     // of those of the present lesson
	played      bool      // it has made a guess, or been there for a whole round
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

// occupies reports whether the seat counts towards the limit on players.
func (s *seat) occupies() bool { return s.standing == inPlay || s.expected() }

// scored reports whether the seat has a line on the scoreboard.
func (s *seat) scored() bool {
	return s.standing == inPlay || (s.standing == departed && s.played)
}

// live reports whether a round is being played in class.
func (s *state) live() bool { return s.round.live() }

// timed reports whether a round is live and has a timer.
func (rd *round) timed() bool { return rd.live() && rd.Settings.Seconds() > 0 }
