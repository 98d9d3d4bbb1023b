package play

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These are the kinds of the room's own events. They and their fields are a stored format: add
// to them, but never change what one means. Each must be in a fixture.
const (
	kindFiled       = "filed"    // has a sessions.Filing, and is every log's first event
	kindSwitched    = "switched" // has all the switches
	kindBefriended  = "befriended"
	kindFinished    = "finished" // the host has called the final scores
	kindClosed      = "closed"
	kindKept        = "kept" // changes only when the room was last used
	kindLessonBegan = "lesson began"

	kindJoined     = "joined"
	kindRenamed    = "renamed"
	kindSeated     = "seated"  // the seats play: the host's too, or again after a time away
	kindSatOut     = "sat out" // the host no longer plays
	kindLeft       = "left"
	kindRemoved    = "removed"
	kindPassIssued = "pass issued"
	kindPassUsed   = "pass used" // a seat has moved to a device, by any proof
	kindAsked      = "asked"
	kindDeclined   = "declined"
	kindEnlisted   = "enlisted"
	kindTeamed     = "teamed"

	kindStarted     = "started"
	kindPaused      = "paused"
	kindResumed     = "resumed"
	kindSat         = "sat"
	kindOpened      = "opened" // one of many tables has its first game, or its next
	kindEnded       = "ended"  // goes before the events that end the games at a round's many tables
	kindRescheduled = "rescheduled"
	kindExtended    = "extended"
	kindTimedOut    = "timed out" // the host's timer has ended a table's game
	kindAbsent      = "absent"    // the seats have no part in the round, for now
	kindCame        = "came"      // the seats are no longer absent
	kindThought     = "thought"
	kindNudged      = "nudged"
)

// befriended makes a room one for friends, who all sit at one table. Its rounds are at
// tables, and of this game, unless its maker says otherwise.
type befriended struct {
	Game string `json:"game"`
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

// passed has the hash of a seat's pass when the pass is issued, and of the new holder's
// token when the seat moves.
type passed struct {
	Seat    rules.Seat  `json:"seat"`
	Hash    sessions.ID `json:"hash"`
	Program bool        `json:"program,omitempty"` // the new holder is no browser
	ByName  bool        `json:"by_name,omitempty"` // the new holder has only tapped the name
}

// asked is a device's request to the host: for a Seat, or else for a new seat under a Name.
type asked struct {
	Holder sessions.ID `json:"holder"`
	Seat   rules.Seat  `json:"seat,omitempty"`
	Name   string      `json:"name,omitempty"`
}

type declined struct {
	Number int `json:"number"`
}

// enlisted puts seats on the class list, and makes any that are not there yet.
type enlisted struct {
	Pupils []view.Slip `json:"pupils"`
}

// teamed gives the room a number of teams, 0 for none, and puts seats in them. A round that is
// being played keeps the sides that it has.
type teamed struct {
	Teams    int     `json:"teams"`
	Seats    teamsOf `json:"seats"`
	Fresh    bool    `json:"fresh,omitempty"`    // all other seats lose their team
	Choosing bool    `json:"choosing,omitempty"` // with Fresh: the players choose their teams
	Unasked  bool    `json:"unasked,omitempty"`  // with Fresh: the room needed tables, and may deal them again
}

type started struct {
	Round    int            `json:"round"`
	Game     string         `json:"game"`
	Setter   rules.Seat     `json:"setter"`
	Asked    string         `json:"asked"` // the setter as the host named them, such as "next"
	Settings rules.Settings `json:"settings"`
	Scoring  int            `json:"scoring,omitempty"` // which rules the round is scored by
	Format   view.Format    `json:"format,omitempty"`
	Games    int            `json:"games,omitempty"` // at each table, or 0 for until the round ends
	Due      int64          `json:"due,omitempty"`   // in Unix milliseconds, as first set
}

// inRound begins the events that are about one round.
type inRound struct {
	Round int `json:"round"`
}

// sat moves seats to a table, from any other.
type sat struct {
	table.ID
	Seats []rules.Seat `json:"seats"`
}

type opened struct {
	table.ID
	Setter rules.Seat `json:"setter"`
}

type rescheduled struct {
	inRound
	Due int64 `json:"due"` // in Unix milliseconds
}

type extended struct {
	Seconds int `json:"seconds"`
	Round   int `json:"round,omitempty"` // 0 for the round in class
}

// attended has seats that are absent from a round, or have come to it.
type attended struct {
	inRound
	Seats []rules.Seat `json:"seats"`
}

// thought says that a seat was there for only so much of the time before its next move.
type thought struct {
	inRound
	Seat         rules.Seat `json:"seat"`
	Milliseconds int64      `json:"ms"`
}

type nudged struct {
	table.ID
	view.Nudge
}
