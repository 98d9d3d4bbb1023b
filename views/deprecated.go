package views

import (
	bikelockrules "guessroom/rules/bikelock"
	highlowrules "guessroom/rules/highlow"
	mastermindrules "guessroom/rules/mastermind"
	"guessroom/sessions/room"
	"guessroom/views/bikelock"
	"guessroom/views/highlow"
	"guessroom/views/mastermind"
)

// MasterMind draws rounds of MasterMind.
//
// Deprecated: take it from AllGames.
type MasterMind = adapter[mastermind.Game, mastermindrules.Board, mastermindrules.Hand, mastermindrules.Review]

// HighLow draws rounds of High-Low.
//
// Deprecated: take it from AllGames.
type HighLow = adapter[highlow.Game, highlowrules.Board, highlowrules.Hand, highlowrules.Review]

// BikeLock draws rounds of the bike lock.
//
// Deprecated: take it from AllGames.
type BikeLock = adapter[bikelock.Game, bikelockrules.Board, bikelockrules.Hand, bikelockrules.Review]

// Extra returns the regions that answer a request made on a turn, besides the
// viewer's Own: the table if the step has changed since, and any pass.
//
// Deprecated: the table comes in frames, and the pass is the scene's PassRegion.
func (s Scene) Extra(turn string) (regions []Region) {
	if turn != "" && !room.SameStep(turn, s.You.Turn) {
		regions = append(regions, s.public().page().table())
	}
	if s.Pass != nil {
		regions = append(regions, s.PassRegion())
	}
	return regions
}
