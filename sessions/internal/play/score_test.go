package play

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// race has the host set a code, which each of some people cracks in so many guesses.
func (c *class) race(o options, guesses map[sessions.ID]int) {
	c.Helper()
	c.start("mastermind", "host", o)
	c.move("host", "set", "5555")
	for who, n := range guesses {
		c.solve(who, n)
	}
}

func (c *class) wantTeams(want ...int) {
	c.Helper()
	var got []int
	for _, team := range c.watch().Teams {
		got = append(got, team.Points)
	}
	if !slices.Equal(got, want) {
		c.Fatalf("the teams have %v, want %v", got, want)
	}
}

// rightCall looks at the top of the deck, as only the log can.
func (c *class) rightCall() string {
	c.Helper()
	seen := c.table().Board.(highlow.Board).Seen
	return string(highlow.RightCall(seen[len(seen)-1], c.deck()[len(seen)]))
}

func (c *class) wrongCall() string {
	if c.rightCall() == "equal" {
		return "lower"
	}
	return "equal"
}

func TestAPupilWhoIsAwayForARoundDidNotPlay(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.race(nil, map[sessions.ID]int{"ada": 1, "ben": 2})
	c.start("mastermind", "2", nil)
	c.move("ada", "set", "5555")
	c.solve("ben", 2)

	c.restart(7 * 24 * time.Hour) // in the first 30 s, steps would wait for Ada
	c.view("ben")
	c.race(nil, map[sessions.ID]int{"ben": 2})
	if round := c.results().Rounds[2]; !round.Over || len(round.Lines) != 2 || round.Lines[3].Points != 90 {
		c.Fatalf("the third round is %+v, want it over, with the host and Ben", round)
	}
	c.wantScores([2]int{200, 2}, [2]int{270, 1})
}

func TestAPupilWhoComesBackJoinsTheirOwnTeamAsALatecomer(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.only("ada", "ben")
	c.ok(c.control(Order{Action: "teams", Number: 3}))
	c.putInTeam(1, "2,4")
	c.putInTeam(2, "3")
	c.race(options{"sides": "teams"}, nil)
	c.restart(0)
	if state := c.view("host").You.Desk.Pupils[2].State; state != view.Away {
		c.Errorf("the desk has Cem as %s", state)
	}
	if side := c.view("cem").You.Side; side != 1 {
		c.Errorf("Cem is on side %d", side)
	}
}

func TestASetterWhoNeverComesGetsNoCredit(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.race(nil, map[sessions.ID]int{"ada": 1, "ben": 1})
	c.only("ben")
	c.start("mastermind", "2", nil)
	c.onSeats("hand_over", "host")
	c.move("host", "set", "5555")
	c.solve("ben", 1)
	c.wantScores([2]int{100, 2}, [2]int{200, 1})
}

func TestAHeistIsSharedOnlyAmongThoseWhoAreThere(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.only("ada", "ben")
	c.start("bikelock", "host", options{"mode": "heist"})
	c.move("host", "set", "0042")
	c.order("advance", "")
	c.move("ada", "unlock", "0042")
	if b := c.table().Board.(bikelock.Board); len(b.Sides) != 2 || b.Search.Share != 50 {
		c.Errorf("%d searchers, with %d blocks each", len(b.Sides), b.Search.Share)
	}
	c.wantScores([2]int{100, 1}, [2]int{100, 1}, [2]int{0, 3})
}

func TestTeamsAreDealtAmongThosePresent(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev")
	c.restart(time.Hour)
	c.connect("ada", "dev")
	for range 20 {
		c.ok(c.control(Order{Action: "teams", Number: 2}))
		if players := c.watch().Players; players[0].Team == players[3].Team {
			c.Fatal("the two who are present are in one team")
		}
		c.wantSizes(2, 2)
	}
}

func TestATeamLosesNothingByItsOnlyMemberSettingOrLeaving(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.only("ada", "ben")
	c.ok(c.control(Order{Action: "teams", Number: 2}))
	c.putInTeam(1, "2,4") // and Cem is away
	c.putInTeam(2, "3")
	c.race(nil, map[sessions.ID]int{"ada": 1, "ben": 2})
	c.wantTeams(100, 90)

	c.start("mastermind", "2", nil)
	c.move("ada", "set", "5555")
	c.solve("ben", 2)
	c.wantTeams(200, 180)

	c.race(nil, map[sessions.ID]int{"ada": 1})
	c.ok(c.do("ada", Leave{}))
	c.solve("ben", 2)
	c.wantTeams(300, 270)

	c.ok(c.control(Order{Action: "teams", Number: 2}))
	c.wantTeams(0, 0)
	if got := fmt.Sprint(c.results().LineUps); got != "[{1 3 [{1 [2] 300 1 false } {2 [3] 270 2 false }]}]" {
		c.Errorf("the results keep %s", got)
	}
}

func TestAChangeOfRoleGetsTheBetterOfWhatWasEarnedAndTheCredit(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		guesses  int // that Ada's first round takes
		dealer   string
		change   func(*class)
		ada, ben int
	}{
		"the dealer is replaced":         {3, "2", func(c *class) { c.onSeats("hand_over", "host") }, 80 + 80, 200},
		"and her one call is worth more": {10, "2", func(c *class) { c.onSeats("hand_over", "host") }, 20 + 25, 200},
		"the dealer is readmitted":       {3, "2", func(c *class) { c.onSeats("remove", "2"); c.onSeats("readmit", "2") }, 80 + 80, 200},
		"a caller takes the deal":        {6, "host", func(c *class) { c.onSeats("hand_over", "2") }, 50 + 75, 200},
		"and her credit is worth more":   {1, "host", func(c *class) { c.onSeats("hand_over", "2") }, 100 + 100, 200},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClass(t, "ada", "ben")
			c.race(nil, map[sessions.ID]int{"ada": test.guesses, "ben": 1})
			c.start("highlow", test.dealer, options{"calls": "4"})
			c.order("advance", "")
			for card := range 4 {
				if card == 3 {
					test.change(c)
				}
				call, dealing := c.rightCall(), c.table().Setter
				if dealing != 2 {
					c.move("ada", "call", call)
				}
				c.move("ben", "call", call)
				if dealing != rules.Nobody {
					c.order("advance", "")
				}
			}
			c.sleep(0)
			c.wantScores([2]int{test.ada, 1 + min(1, test.ben-test.ada)}, [2]int{test.ben, 1})
		})
	}
}

func TestARoundThatEndsBeforeAnyGuessDoesNotCount(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.race(nil, nil)
	c.order("end", "")
	if r := c.results(); r.RoundsPlayed != 0 || len(r.Counted()) != 0 || len(r.Rounds[0].Lines) != 0 {
		c.Errorf("%d played: %+v", r.RoundsPlayed, r.Rounds)
	}
}

func TestTimeAwayAndDowntimeAreNotThinking(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.connect("cem")
	leave := c.connect("ada")
	c.race(nil, nil)
	c.view("ben")
	c.sleep(55)
	leave() // which counts for 5 s more
	c.sleep(24 * 3600)
	c.connect("ada")
	c.sleep(10)
	c.solve("ada", 1)
	c.solve("cem", 1) // whose page was open all night

	c.restart(time.Hour)
	c.view("ben")
	c.sleep(7)
	c.solve("ben", 1)
	c.restart(0)
	lines := c.results().Rounds[0].Lines
	if lines[2].Time != 70*time.Second || lines[3].Time != 7*time.Second || lines[4].Time != longestThinking {
		c.Errorf("lines = %v", lines)
	}
}

func TestAHeistsTimeLeavesOutDowntime(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("bikelock", "host", options{"mode": "heist"})
	c.move("host", "set", "0042")
	c.order("advance", "")
	c.sleep(5)
	c.move("ada", "unlock", "0000")
	c.restart(time.Hour)
	c.view("ada")
	c.sleep(3)
	c.move("ada", "unlock", "0042")
	if got := c.table().Lasted; got != 8*time.Second {
		c.Errorf("it lasted %v", got)
	}
}

func TestAPupilWhoLeftJustBeforeARoundDidNotPlay(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.linger("cem")
	c.sleep(15)
	c.race(nil, map[sessions.ID]int{"ben": 2})
	c.sleep(31)
	if round := c.results().Rounds[0]; !round.Over || len(round.Lines) != 2 || round.Lines[3].Points != 90 {
		c.Errorf("the round is %+v, want it over, with the host and Ben", round)
	}
}

func TestTheSetterIsCreditedWithTheirOwnAverage(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	solve := func(who sessions.ID, guesses int) {
		for range guesses - 1 {
			c.move(who, "guess", "0000")
		}
		c.move(who, "guess", "5555")
	}
	c.start("mastermind", "next", nil)
	c.move("ada", "set", "5555")
	solve("ben", 2)
	c.wantScores([2]int{0, 2}, [2]int{90, 1}, [2]int{0, 2})
	solve("cem", 2)
	c.wantScores([2]int{0, 3}, [2]int{90, 1}, [2]int{90, 1})

	c.start("highlow", "host", nil) // a false start counts for nobody
	c.order("end", "")

	c.start("mastermind", "next", nil)
	c.move("ben", "set", "5555")
	solve("ada", 1)
	solve("cem", 4)
	c.wantScores([2]int{200, 1}, [2]int{180, 2}, [2]int{160, 3})
}

func TestARoundsPointsAreTheAverageOverTheGamesGuessedIn(t *testing.T) {
	t.Parallel()
	games := [][]table.Part{
		{{Seat: 2, Set: true, EverSet: true}, {Seat: 3, Guessed: true, Points: 100, Spent: 1, Thought: time.Second}, {Seat: 4, Set: true, EverSet: true, Guessed: true, Spent: 2}},
		{{Seat: 2, Guessed: true, Points: 70, Spent: 4}, {Seat: 3, Guessed: true, Points: 45, Spent: 6, Thought: time.Second}},
		{{Seat: 3, Set: true, EverSet: true}, {Seat: 5, Set: true, EverSet: true, Guessed: true, Points: 90, Spent: 2}},
	}
	want := map[rules.Seat]view.Line{
		2: {Points: 70, Guesses: 4},
		3: {Points: 73, Guesses: 7, Time: 2 * time.Second},
		4: {Set: true},
		5: {Points: 90, Guesses: 2},
	}
	for _, scoring := range []int{firstScoring, currentScoring} {
		s := New("room", allBooks())
		s.seats.List = make([]seat, 5)
		rd, err := newRound(s.books, started{Game: "mastermind", Scoring: scoring}, 0, table.When{})
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range slices.Concat(games...) {
			rd.Sheet[part.Seat] = rd.sumWith(rd.Sheet[part.Seat], part)
		}
		if got := s.played(rd).Lines; !maps.Equal(got, want) {
			t.Errorf("scoring %d: lines = %v, want %v", scoring, got, want)
		}
		want[4], want[5] = view.Line{AlsoSet: true, Guesses: 2}, view.Line{AlsoSet: true, Points: 90, Guesses: 2}
	}
}
