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
		rd := newRound(mastermind.Rulebook(), started{Scoring: scoring}, table.When{})
		for _, game := range games {
			rd.finished = append(rd.finished, game)
			rd.addGame(game)
		}
		if got := rd.played().Lines; !maps.Equal(got, want) {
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

// openGame starts a game at a table of the live round. It is not stored.
func (c *class) openGame(number int, setter rules.Seat, seats ...rules.Seat) {
	c.Helper()
	r := c.room()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.round.openGame(number, setter, seats, r.stopwatch.read(time.Now()))
	c.ok(r.enact(Host, func(d *draft) error { return r.round.join(d, seats, nil, r.rng) }))
}

func TestEachTableHasItsOwnSecretClockAndGames(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		const ben, cem = 3, 4
		c.start("mastermind", "host", options{"seconds": "100"})
		c.move("host", "set", "0000")
		c.ok(c.room().Join("ben", Arrival{Name: "Ben"}))
		c.ok(c.room().Join("cem", Arrival{Name: "Cem"}))
		c.ok(c.control(Order{Action: "remove", Seat: "3,4"}))
		c.sleep(10)
		c.openGame(7, ben, ben, cem)
		c.ok(c.control(Order{Action: "readmit", Seat: "3,4"}))
		c.move("ben", "set", "1111")
		if ada, cem := c.view("ada"), c.view("cem"); ada.Round.Setter != Host || cem.Round.Setter != ben || cem.Timer().Due.Sub(ada.Timer().Due) != 10*time.Second {
			c.Errorf("Ada sees %+v, and Cem %+v", ada.Round, cem.Round)
		}

		firstTurn := c.view("cem").You.Turn
		c.move("cem", "guess", "0000")
		c.move("cem", "guess", "1111")
		if !c.view("cem").Round.Over || c.view("ada").Round.Over {
			c.Error("the end of one table's game is not its own")
		}
		c.openGame(7, ben, ben, cem)
		c.move("ben", "set", "2222")
		c.refused("stale_turn", c.room().Move("cem", "guess", "2222", firstTurn))
		c.move("cem", "guess", "2222")
		if me, _ := c.view("cem").Player(cem); me.Gained != 95 {
			c.Errorf("90 and 100 points make %d", me.Gained)
		}

		c.sleep(90)
		if results, err := c.room().Results("host"); err != nil || !results.Rounds[0].Over {
			c.Errorf("the round outlasts its last table: %v", err)
		}
	})
}
