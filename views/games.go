package views

import (
	"guessroom/views/bikelock"
	"guessroom/views/highlow"
	"guessroom/views/mastermind"
)

// AllGames is the one list of Guessroom's games, in the order that hosts see them.
func AllGames() Games {
	return Games{
		adapt(mastermind.Game{}),
		adapt(highlow.Game{}),
		adapt(bikelock.Game{}),
	}
}
