package views

import (
	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/room"
)

// A Game draws the rounds of one rulebook. Its methods that take a Scene are
// called only while the room's latest round is of this game.
type Game interface {
	Rulebook() rules.Rulebook
	About() About

	// These draw what everybody shares, and are given a Scene without a You.

	// Progress says in a few words how the class is getting on.
	Progress(Scene) string
	// Table returns what lies before everybody, and after it any regions that
	// change too often to be sent with the rest.
	Table(Scene) (templ.Component, []Region)
	// Tiles returns a tile for each guesser by seat or, in a round of teams, for
	// each team by number.
	Tiles(Scene) map[int]Tile

	// These draw one viewer's own regions. A spectator has no You.

	Prompt(Scene) Prompt
	Hand(Scene) templ.Component
	// Controls are the seat's forms while the round is live, or nil.
	Controls(Scene) templ.Component
	// Apart reports whether no other seat's move can change those three within this
	// step of a live round. False is always safe, and true saves drawing them again.
	Apart(Scene) bool

	// These draw a finished round's review.

	// ReviewClass returns panels that fit the projector together.
	ReviewClass(Review) templ.Component
	// ReviewSeat returns one guesser's reasoning.
	ReviewSeat(Review) templ.Component
}

// About introduces a game.
type About struct {
	Pitch   string // one line, for the host who is choosing
	Setter  string // the label of the choice of setter
	Setting string // the setter's title, for their line of the scoreboard
	Guess   string // what a guesser spends, such as "call"
	Emblem  templ.Component
	Rules   templ.Component // two sentences and an example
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

// Games are the games that a server offers, in the order that hosts see them.
type Games []Game

// Rulebooks returns the games' rules.
func (games Games) Rulebooks() []rules.Rulebook {
	books := make([]rules.Rulebook, len(games))
	for i, g := range games {
		books[i] = g.Rulebook()
	}
	return books
}

// of returns the game of a room's latest round, or nil before the first.
func (games Games) of(p *room.Public) Game {
	if p.Round == nil {
		return nil
	}
	return games.named(p.Round.Game)
}

func (games Games) named(name string) Game {
	for _, g := range games {
		if g.Rulebook().Name == name {
			return g
		}
	}
	return nil
}
