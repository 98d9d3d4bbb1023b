package sessions

import (
	"time"

	"guessroom/rules"
)

// An Entry is an event in a room's log, with when and where it happened.
type Entry struct {
	rules.Event
	// Version is the room's after the event. Only an entry that has been read from the store has it.
	Version int
	At      time.Time
	Seat    rules.Seat // whose move or request it was
	Round   int        // the round whose game the event belongs to; 0 for an event of the room's own
	Table   int        // the table of that round
	// Request is a hash of the key that the seat's request came with, or 0.
	Request int64
}

// A Filing is what a room is found and listed by. An empty PIN or Key finds nothing. The
// log stores a Filing as it is.
type Filing struct {
	Title string `json:"title"`
	Host  ID     `json:"host"`
	PIN   string `json:"pin"`
	Key   string `json:"key"`
	Solo  bool   `json:"solo,omitempty"` // the room is for practice, and never has a PIN
	// Archived is set while the room's host has put it away.
	Archived bool `json:"archived,omitempty"`
}

// A Commit is one change to a room, which is stored whole or not at all.
type Commit struct {
	Room    string
	After   int // how many entries the room's log has before the change
	Entries []Entry
	Filing  *Filing // for a new room, and whenever it changes
	Passes  []ID    // the hashes of codes by which the room can now be found too
	Class   bool    // the room has a class list from now on
	Mends   Mends
	// Due, unless it is zero, is the time until which the room now counts as used.
	Due time.Time
}
