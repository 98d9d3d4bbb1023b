// Package views has the one list of games, and picks the page of a room that a viewer
// reads. The packages under it draw the pages, from plain snapshots: one package for each
// kind of reader, and one for each game.
package views

import (
	"guessroom/views/bikelock"
	"guessroom/views/highlow"
	"guessroom/views/mastermind"
)

// AllGames returns the one list of Guessroom's games, in the order that hosts see them.
func AllGames() Games {
	return Games{
		mastermind.Game(),
		highlow.Game(),
		bikelock.Game(),
	}
}
