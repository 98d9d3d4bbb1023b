package view

import "guessroom/rules"

// A Door is how to join a room. Both parts are empty once the room is closed.
type Door struct {
	PIN, Key string
}

// A Pass moves a seat, or the host's role, to the device that presents it. It works once,
// and a seat has at most one. Only its hash is stored, so the host sees it only when it is issued.
type Pass struct {
	Code     string
	Seat     rules.Seat
	Name     string
	Replaces bool // the seat had an earlier pass, which no longer works
}

// A Slip has a listed pupil's personal code, which works as a Pass does, but as often as it
// is needed. A Slip is stored as it is, since the host and the pupil can look the code up.
type Slip struct {
	Seat rules.Seat `json:"seat"`
	Name string     `json:"name"`
	Code string     `json:"code"`
}

// A ClassList is the names that somebody who is joining can tap, in alphabetical order.
type ClassList struct{ Names []ListedName }

// A ListedName is Free unless a device has its seat.
type ListedName struct {
	Name string
	Free bool
}

// Pasted is what the room has made of a class list that the host pasted.
type Pasted struct {
	Names   []string
	Known   int    // how many of the Names have a seat already
	Removed int    // how many more were left out, since the host has removed them
	Slips   []Slip // nil for a preview

	// Columns are those of a pasted table that could hold names, for the host to choose from.
	Columns []Column
	Chosen  ColumnChoice // the columns that gave the Names
}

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
