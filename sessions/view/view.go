// Package view holds the snapshots that pages, frames and JSON are made from. A snapshot
// is plain data: it has no way back to its room, and nothing in it changes afterwards.
package view

import (
	"slices"

	"guessroom/rules"
)

// Host is the host's seat. It counts as a player's only once the host plays.
const Host rules.Seat = 1

// These names are stored in English, and pages translate them.
const (
	// HostName is the host's name until they give one.
	HostName = "Host"
	// PracticeTitle is the title of every practice room.
	PracticeTitle = "Practice"
)

// A View is what one viewer may know of a room at one moment.
type View struct {
	*Public
	You *You // nil for a spectator
	// Homework is the open homework that the viewer may know of, the first set first.
	Homework []Homework
}

// Spectator returns the view without what only its seat may know.
func (v View) Spectator() View { return View{Public: v.Public} }

// Timer returns the timer that this viewer should see.
func (v View) Timer() Timer {
	switch {
	case v.You != nil:
		return v.You.Timer
	case v.Table != nil:
		return v.Table.Timer
	}
	return Timer{}
}

// A Focus says which round and table a viewer asks to see. The zero Focus is their own
// table, in the round that is open in class, or else in the homework.
type Focus struct {
	Round int // a round that the room still holds, or 0
	Table int // a table of that round, or 0
	// Pupil is the guesser at that table whose board the host has opened, or Nobody.
	Pupil rules.Seat
	// Page keeps to a round in class that has just ended, though homework is open.
	Page bool
	// Lean asks for no more than a page shows while its round is live. In the class's game, Players has no figures, and for a
	// pupil who has a move to make it has no classmates. For a pupil at one of many tables, it has only that table's players, without
	// ranks. In both, Teams have no Seats and You.Lines has only the viewer's own. A cup's view is never lean.
	Lean bool
}

// Public is what anyone may know of a room.
type Public struct {
	ID      string
	Version int // how many events the room has stored
	Title   string
	Solo    bool   // the room is for its host to practise in
	Friends string // the game that a room for friends was made for, or else empty

	// Class is set if the room has a class list. Its Players then have their short names, and only the leaders have their points.
	Class bool
	// Shut is set while only a personal code opens the room: it is a class outside a lesson, or is Archived.
	Shut, Archived bool

	Finished    bool // the host has called the final scores
	Closed      bool
	Paused      bool
	Locked      bool
	PickedNames bool // players cannot type their own names
	WatchingOff bool // the host has shut spectators out
	NamesHidden bool // the projector and spectators are not to be told who is who
	// DoorChanges counts the changes in the way to join, and says nothing else about it.
	DoorChanges int

	Reviewing  bool       // the projector shows the latest round's review
	ReviewStep ReviewStep // the one board of that review that it shows, if any
	Explaining string     // the game whose rules the projector shows, if any
	Talk       string     // the question that the class is talking over, if any
	Plenary    PlenaryChoice

	Players  []Player // in the order of their seats; see Focus.Lean
	Teams    []Team   // in the order of their numbers
	NewTeams bool     // the teams have not finished a round yet

	Lesson       int // the present lesson's number, from 1
	RoundsPlayed int // how many of its rounds are over, and count
	InClass      int // the number of the round that is live in class, or 0

	// Round and Table are those in Focus. Both are nil before the first round.
	Round *Round
	Table *Table
	Front bool // the Round is the one that a page shows unless it names another
	// Cup is nil unless the round is a cup, or the ladder beside a cup. Featured is then the table that the wall shows, or 0.
	Cup      *Bracket
	Featured int
	// Tables are all of a Round that has many. Only the host and spectators get them.
	Tables []*Table
}

// Overview reports whether the round has many tables, and none of them is in focus.
func (p *Public) Overview() bool { return p.Round.ManyTables() && p.Table.Number == ClassTable }

// Player returns the seat's line of the scoreboard, if it has one.
func (p *Public) Player(s rules.Seat) (Player, bool) { return lineOf(p.Players, s) }

// Line is Player with all that the viewer may know of that seat.
func (v View) Line(s rules.Seat) (Player, bool) {
	if v.You != nil {
		if line, ok := lineOf(v.You.Lines, s); ok {
			return line, true
		}
	}
	return v.Player(s)
}

func lineOf(lines []Player, s rules.Seat) (Player, bool) {
	i, ok := slices.BinarySearchFunc(lines, s, func(p Player, s rules.Seat) int { return int(p.Seat - s) })
	if !ok {
		return Player{}, false
	}
	return lines[i], true
}

// You is what only one seat may know.
type You struct {
	Seat rules.Seat
	Name string // as the others see it
	// Unproven is set, in place of the WholeName and the personal Code, for a device that has only tapped the name.
	Unproven        bool
	WholeName, Code string
	// Lines are those of the scoreboard that the viewer may know more of than Players has, in the order of their seats.
	Lines []Player
	// Unheard is set if the seat would enter a round as soon as this device made a request.
	Unheard bool
	// Withheld is set while a picked name stands in for the name that was typed.
	Withheld  bool
	MayChoose bool // the seat may choose its team now

	Turn  string // the token that the seat's next move must carry
	Side  int    // the seat's side in the game in focus, or 0
	Hand  any    // the game's Hand for this seat
	Timer Timer  // the sooner of everybody's timer and the side's
	Early bool   // see rules.Move
	// MaySkip are the friends who have kept the seat waiting long enough for it to go on without them.
	MaySkip []rules.Seat
	Next    *Next  // nil unless the game at the seat's table is over and another follows, or the seat waits for a match
	Nudge   *Nudge // the nudge that the seat has had since its last move, or nil

	// Rungs have the seat's place on every ladder, by game.
	Rungs map[string]rules.Rung
	// MayClimb is set while the seat has finished a race that goes on, and could climb its ladder meanwhile.
	MayClimb bool
	Daily    Daily

	Desk *Desk // nil for all but the host
}

// Daily is how a seat first answered the latest puzzle of the day that it has tried.
type Daily struct {
	Day    string `json:"day"` // as time.DateOnly writes it
	Right  bool   `json:"right,omitempty"`
	Hinted bool   `json:"hinted,omitempty"`
	Streak int    `json:"streak,omitempty"` // how many days in a row have been Right, up to this one
}
