package browsertest

import (
	"fmt"
	"testing"

	"guessroom/handlers/webtest"
)

func TestScreensClues(t *testing.T) { onTour(t, tourClues) }

func tourClues(tr *tour) {
	tr.seat(webtest.ClassNames())
	tr.start("bikelock")
	tr.stop("choosing", "setter screen")
	tr.setter().Move("set", "0429")
	for clue := range 5 {
		tr.host.Control("advance", "")
		for i, player := range tr.guessers()[1 : 25-4*clue] {
			player.Move("unlock", fmt.Sprintf("%04d", 429*min(1, i/(20-4*clue))))
		}
	}
	tr.stop("clues", "screen pupil setter")
	tr.class[0].Move("unlock", "0429")
	tr.stop("open", "pupil")
	tr.host.Control("end", "")
	tr.stop("over", "screen pupil")
}

func TestScreensHeist(t *testing.T) { onTour(t, tourHeist) }

func tourHeist(tr *tour) {
	tr.seat(webtest.ClassNames())
	tr.start("bikelock", "mode", "heist")
	tr.setter().Move("set", "4827")
	for i, player := range tr.guessers()[:25] {
		player.Move("claim", fmt.Sprint(3*i))
		player.Move("claim", "")
	}
	tr.stop("planning", "screen pupil")
	tr.host.Control("advance", "")
	for i, player := range tr.guessers()[:28] {
		player.Move("unlock", fmt.Sprint(4000+i*i%90))
	}
	tr.stop("searching", "screen pupil watch")
	tr.class[28].Move("unlock", "4827")
	tr.stop("over", "screen pupil")
}

func TestScreensTeams(t *testing.T) { onTour(t, tourTeams) }

func tourTeams(tr *tour) {
	tr.seat(webtest.ClassNames())
	tr.host.Control("teams", "6")
	tr.stop("lobby", "screen")
	tr.start("mastermind", "sides", "teams")
	tr.setter().Move("set", "2521")
	for _, guesses := range [][]string{{"0011"}, {"2521", "0233", "0233"}, {"2415", "1234"}} {
		tr.host.Control("advance", "")
		for i, player := range tr.guessers()[1:15] {
			player.Post("moves", fields{"move": "guess", "value": guesses[i%len(guesses)]}) // some teams have solved it
		}
	}
	tr.stop("race", "screen pupil")
	tr.host.Control("end", "")
	tr.stop("over", "screen host")
	tr.start("bikelock", "sides", "teams")
	tr.setter().Move("set", "0429")
	tr.setter().Move("clue", "")
	tr.class[0].Move("unlock", "1234")
	tr.stop("lock", "screen pupil")
	tr.host.Control("end", "")
	tr.start("highlow", "stakes", "on", "lives", "2")
	tr.setter().Move("flip", "")
	tr.call(tr.guessers(), 2)
	tr.class[0].Move("sure", "lower")
	tr.stop("stakes", "screen pupil")
}
