package room

import (
	"maps"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/sessions/internal/table"
)

func TestARoundsPointsAreTheAverageOverTheGamesGuessedIn(t *testing.T) {
	t.Parallel()
	games := []table.Summary{
		{{Seat: 2, Set: true, EverSet: true}, {Seat: 3, Guessed: true, Points: 100, Spent: 1, Thought: time.Second}, {Seat: 4, Set: true, EverSet: true, Guessed: true, Spent: 2}},
		{{Seat: 2, Guessed: true, Points: 70, Spent: 4}, {Seat: 3, Guessed: true, Points: 45, Spent: 6, Thought: time.Second}},
		{{Seat: 3, Set: true, EverSet: true}, {Seat: 5, Set: true, EverSet: true, Guessed: true, Points: 90, Spent: 2}},
	}
	want := map[rules.Seat]Line{
		2: {Points: 70, Guesses: 4},
		3: {Points: 73, Guesses: 7, Time: 2 * time.Second},
		4: {Set: true},
		5: {Points: 90, Guesses: 2},
	}
	for _, scoring := range []int{firstScoring, currentScoring} {
		s := state{seats: make([]seat, 5)}
		rd := newRound(mastermind.Rulebook(), started{Scoring: scoring}, 0, table.When{})
		for _, game := range games {
			rd.addGame(game)
		}
		if got := s.resultsOf(rd).Lines; !maps.Equal(got, want) {
			t.Errorf("scoring %d: lines = %v, want %v", scoring, got, want)
		}
		want[4], want[5] = Line{AlsoSet: true, Guesses: 2}, Line{AlsoSet: true, Points: 90, Guesses: 2}
	}
}

// watched is a game that counts how often it is asked for its Status.
type watched struct {
	rules.Game
	asked *int
}

func (w watched) Status() rules.Status {
	*w.asked++
	return w.Game.Status()
}

func TestLoadingAsksForAGamesStatusAsOftenAfterManyGuessesAsAfterFew(t *testing.T) {
	t.Parallel()
	askedAfter := func(guesses int) (asked int) {
		inClass(t, []string{"ada", "ben"}, func(c *class) {
			newGame := c.books[0].New
			c.books[0].New = func(s rules.Seat, o rules.Settings) rules.Game { return watched{newGame(s, o), &asked} }
			c.start("mastermind", "host", options{"guesses": "0"})
			c.move("host", "set", "5555")
			for range guesses {
				c.move("ada", "guess", "0123")
				c.move("ben", "guess", "0123")
			}
			c.restart(0)
			asked = 0
			c.room()
		})
		return asked
	}
	if few, many := askedAfter(1), askedAfter(40); few == 0 || many != few {
		t.Errorf("asked %d times after 2 guesses, and %d times after 80", few, many)
	}
}

func TestAPanicInAComputersMoveCostsOnlyAReload(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		newGame, broken := c.books[0].New, false
		c.books[0].New = func(s rules.Seat, o rules.Settings) rules.Game { return brittle{newGame(s, o), &broken} }
		c.order("add_computer", "easy")
		c.start("mastermind", "computer", nil)
		before := c.room()
		c.sleep(7)
		if !broken || c.room() == before {
			c.Fatalf("broken: %v; the room did not load afresh", broken)
		}
	})
}
