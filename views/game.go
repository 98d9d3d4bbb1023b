// Package views draws the pages that belong to no game, from plain snapshots. Each
// game's views are a package under it.
package views

import (
	"slices"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// A Game draws the rounds of one rulebook, as kit.Game describes. Its methods that
// take a Scene are called only while the room's latest round is of this game.
type Game interface {
	Rulebook() rules.Rulebook
	About() About

	Progress(Scene) string
	Table(Scene) (templ.Component, []Region)
	Tiles(Scene) map[int]Tile

	Prompt(Scene) Prompt
	Hand(Scene) templ.Component
	Controls(Scene) templ.Component
	Apart(Scene) bool

	ReviewClass(Review) templ.Component
	ReviewSeat(Review) templ.Component
}

// About introduces a game, in English.
type About struct {
	Pitch   string // one line, for the host who is choosing
	Setter  string // the label of the choice of setter
	Setting string // the setter's title, for their line of the scoreboard
	Guess   string // what a guesser spends, such as "call"
	Emblem  templ.Component
	Rules   templ.Component // two sentences and an example
}

type (
	// A Site is the server as one viewer reaches it.
	Site = kit.Site
	// A Picker leads to the same page in other languages.
	Picker = kit.Picker
	// A Region is one element of a room's page, which can be sent on its own.
	Region = kit.Region
	// A Plain component draws the same whenever it is equal.
	Plain = kit.Plain
	// A Prompt tells one viewer where they stand.
	Prompt = kit.Prompt
	// A Tile is one guesser's or team's progress.
	Tile = kit.Tile
)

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
func (games Games) of(p *view.Public) Game {
	if p.Round == nil {
		return nil
	}
	return games.named(p.Round.Game)
}

func (games Games) named(name string) Game {
	if i := games.index(name); i >= 0 {
		return games[i]
	}
	return nil
}

func (games Games) index(name string) int {
	return slices.IndexFunc(games, func(g Game) bool { return g.Rulebook().Name == name })
}

func titleOf(g Game, l *locale.Language) string { return l.Label(g.Rulebook().Title) }
