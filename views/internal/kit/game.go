// Package kit is what a game's views are made from: the Game that they implement,
// the Scene that they draw, and the parts that games share.
package kit

import (
	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/views/locale"
)

// A Game draws the rounds of one rulebook. B is the type of its Board, H of its
// Hand and F of its review's Findings.
type Game[B, H, F any] interface {
	Rulebook() rules.Rulebook
	About(*locale.Language) About

	// These draw what everybody shares. They are given no You and the zero Hand.

	// Progress says in a few words how the class is getting on.
	Progress(*Play[B, H]) string
	// Table returns what lies before everybody, and after it any regions that
	// change too often to be sent with the rest.
	Table(*Play[B, H]) (templ.Component, []Region)
	// Tiles returns a tile for each guesser by seat or, in a round of teams, for
	// each team by number.
	Tiles(*Play[B, H]) map[int]Tile

	// These draw one viewer's own regions. A spectator has no You and the zero Hand.

	Prompt(*Play[B, H]) Prompt
	Hand(*Play[B, H]) templ.Component
	// Controls are a seat's forms while the round is live, or nil.
	Controls(*Play[B, H]) templ.Component
	// Apart reports whether no other seat's move can change those three within this
	// step of a live round. False is always safe, and true saves drawing them again.
	Apart(*Play[B, H]) bool

	// These draw a finished round's review.

	// ReviewClass returns panels that fit the projector together.
	ReviewClass(*Review[B, F]) templ.Component
	// ReviewSeat returns the reasoning of the review's Seat.
	ReviewSeat(*Review[B, F]) templ.Component
}

// A Play is a Scene of one game, with its Board and the viewer's Hand.
type Play[B, H any] struct {
	Scene
	Board B
	Hand  H
}

// A Review is a Scene of a finished round, with what its game found in it.
type Review[B, F any] struct {
	Scene
	Board    B
	Findings F
	Seat     rules.Seat // the guesser whom the viewer is following, or 0 for the class
}

// Pupil reports whether a seat's play can be praised: it is on the scoreboard,
// and not the computer's.
func (r *Review[B, F]) Pupil(seat rules.Seat) bool {
	p, ok := r.Player(seat)
	return ok && p.Kind != room.Computer
}

// About introduces a game, in one language.
type About struct {
	Pitch        string // one line, for the host who is choosing
	ChooseSetter string // the label of that choice: "Who deals?"
	Setter       string // their title on the scoreboard: "dealer"
	ChangeSetter string // opens the host's form for that: "Change dealer"
	MakeSetter   string // and sends it: "Make them the dealer"
	// Spent counts what a guesser uses up: "3 calls".
	Spent  func(n int) string
	Emblem templ.Component
	Rules  templ.Component // two sentences and an example
}

// A Prompt tells one viewer where they stand.
type Prompt struct {
	Title  string // what to do now
	Detail string
	Said   string // the result of their last move, for a screen reader
	// Advance labels the host's button. Without a label there is no button.
	Advance string
	// Typing keeps a page without scripts from reloading under a draft.
	Typing bool
}

// A Tile is one guesser's or team's progress.
type Tile struct {
	Seats []rules.Seat // a team's players
	State string       // "won", "ready", "out" or ""
	Note  string
	Marks Plain // may be nil
	// Board is the side to follow by opening the tile, or 0.
	Board int
}
