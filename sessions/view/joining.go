package view

import (
	"time"

	"guessroom/rules"
)

// A Door is how to join a room. Both parts are empty once the room is closed.
type Door struct {
	PIN, Key string
}

// A Panel is what an order has asked to be shown, once. At most one of its parts is set.
type Panel struct {
	Pass *Pass
	Taps *Taps
}

// Taps are the devices that have taken a seat by its name alone, the latest first.
type Taps struct {
	Seat rules.Seat
	Name string
	List []Tap
}

// A Tap is one such device.
type Tap struct {
	Number  int
	At      time.Time
	Rounds  int  // how many it has had a part in
	Dropped bool // the host has said that it was nobody's
}

// A Pass is a code that the host has asked for, with which a device can take a seat.
type Pass struct {
	Sort     PassSort
	Code     string
	Seat     rules.Seat
	Name     string
	Replaces bool      // the seat had an earlier code of this sort, which no longer works
	Until    time.Time // when a Cover ends
}

// A PassSort says what a code does.
type PassSort int

// The sorts of pass. Only a PersonalCode is stored as it is, so the host sees the others only once.
const (
	OneTime      PassSort = iota // moves the seat from all its devices to one, and a seat has at most one
	PersonalCode                 // adds a device to the seat, as often as it is needed
	Cover                        // gives a device the desk for some hours
)

// A Slip has a pupil's personal code. It is stored as it is, since the host and the pupil can look the code up.
type Slip struct {
	Seat rules.Seat `json:"seat"`
	Name string     `json:"name"`
	Code string     `json:"code"`
}

// A ClassList is the names that somebody who is joining can tap. Their order would give surnames away, so a page sorts them.
type ClassList struct{ Names []ListedName }

// A ListedName is Free unless its pupil is here.
type ListedName struct {
	Name string
	Free bool
}

// Pasted is what the room has made of a class list that the host pasted.
type Pasted struct {
	Rows    []PastedRow // every line that says anything
	Names   []string
	Known   int    // how many of the Names have a seat already
	Removed int    // how many more were left out, since the host has removed them
	Slips   []Slip // nil for a preview

	// Columns are those of a pasted table that could hold names, for the host to choose from.
	Columns []Column
	Chosen  ColumnChoice // the columns that gave the Names
}

// LeftOut returns the lines that have given no name.
func (p Pasted) LeftOut() []string {
	lines := []string{}
	for _, row := range p.Rows {
		if !row.Counts() {
			lines = append(lines, row.Line)
		}
	}
	return lines
}

// A PastedRow is one line of a class list, and the name that has been read from it.
type PastedRow struct {
	Line   string
	Cells  []string
	Name   string
	Remark string // what stood beside the name, and is not kept
	Turned bool   // the name's words have changed places, or may need to
	Doubt  Doubt
}

// Counts reports whether the row gives a name when nobody is there to ask.
func (r PastedRow) Counts() bool { return r.Doubt == NoDoubt || r.Doubt == Namesake || r.Doubt == Odd }

// A Doubt is why a row may not be a pupil's.
type Doubt int

// The doubts.
const (
	NoDoubt   Doubt = iota
	NoName          // the chosen columns have none
	Heading         // or a title, or a foot
	Unlike          // it lacks the number or the address that the others have
	Odd             // it is written unlike the others, and may be a pupil all the same
	OtherRole       // such as a teacher's
	Repeat          // an earlier row has the same name, and the same number or address
	Namesake        // an earlier row has the same name, and nothing says whether it is the same pupil
)

// A Column of a pasted table is known by its Number, from 1, and its first few cells.
type Column struct {
	Number int
	Sample []string
}

// A ColumnChoice is the numbers of the columns that make up a name. The zero choice leaves
// them to be found.
type ColumnChoice struct {
	First, Last int // Last is 0 if First has the whole name
	// Every makes each cell of the Columns a name of its own.
	Every bool
}
