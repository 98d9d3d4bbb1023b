package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// code returns the one that the computer has set for a pupil at own pace.
func (c *class) code(who sessions.ID, round int) string {
	return c.state.rounds.numbered(round).tableOf(c.state.Seat(who)).Hand(rules.Nobody).(mastermind.Hand).Code
}

// crack plays a pupil's game in the first round, at own pace, in so many guesses.
func (c *class) crack(who sessions.ID, guesses int) {
	c.Helper()
	c.view(who)
	code := c.code(who, 1)
	for n := 1; n <= guesses; n++ {
		guess := code
		if n < guesses {
			guess = fmt.Sprint((code[0]-'0'+1)%6, code[1:])
		}
		c.ok(c.do(who, Move{Round: 1, Name: "guess", Value: guess}))
	}
}

func TestEachTableHasItsOwnSecretSetterAndPace(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev", "eli")
	c.connect("ada", "ben", "cem", "dev", "eli")
	c.ok(c.control(Order{Action: "choose_teams", Number: 2}))
	for who, table := range map[sessions.ID]int{"ada": 1, "ben": 1, "cem": 1, "dev": 2} {
		c.ok(c.do(who, ChooseTeam{table}))
	}
	c.start("mastermind", "", options{"format": "tables", "games": "2"})
	if got := fmt.Sprint(c.tables()); got != "[[2 3 4] [5 6]]" {
		c.Fatalf("the tables are %s", got)
	}
	c.move("ada", "set", "5555")
	c.move("dev", "set", "0000")
	c.solve("ben", 2)
	c.refused("not_choosing", c.do("ben", ChooseTeam{2}))
	c.refused("game_live", c.try("ben", "next", ""))
	c.solve("cem", 3)
	if !c.view("ada").Table.Over || c.view("eli").Table.Over || c.table().Over {
		c.Fatal("the end of one table's game is not its own")
	}
	firstTurn := c.view("cem").You.Turn
	c.refused("too_early", c.try("cem", "next", ""))
	c.restart(0)
	c.connect("ada", "ben", "cem", "dev", "eli")
	c.move("ben", "next", "")
	c.refused("stale_turn", c.do("cem", Move{Name: "next", Value: "", Turn: firstTurn}))
	c.move("ben", "set", "5555")
	c.solve("ada", 1)
	c.solve("cem", 1)
	c.refused("no_next", c.try("cem", "next", ""))

	c.move("eli", "guess", "0000")
	c.sleep(15)
	c.move("dev", "next", "")
	c.move("eli", "set", "5555")
	c.solve("dev", 5)
	if !c.round().Ended {
		c.Fatal("the round outlasts its last table")
	}
	c.wantScores([2]int{100, 1}, [2]int{90, 3}, [2]int{90, 3}, [2]int{60, 5}, [2]int{100, 1})
}

func TestAGameThatIsCutShortCountsOnlyForThoseWhoHadFinished(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev")
	c.start("mastermind", "", options{"format": "tables", "guesses": "2"})
	c.move("ada", "set", "5555")
	c.solve("ben", 2)
	c.move("cem", "guess", "0000")
	c.move("dev", "guess", "0000")
	c.move("dev", "guess", "0001")
	c.order("end", "")
	if got := fmt.Sprint(c.results().Rounds[0].Lines); got != "map[2:{true false 0 0 0s 0} 3:{false false 90 2 0s 0} 5:{false false 0 2 0s 0}]" {
		c.Errorf("lines = %s", got)
	}
}

// One pupil does all that she can, while the others at her table do nothing, and
// leave, come back and are removed at random.
func TestNoTableWaitsForEver(t *testing.T) {
	t.Parallel()
	for seed, round := range []options{
		{"game": "mastermind"}, {"game": "mastermind", "sides": "all"}, {"game": "mastermind", "sides": "all", "seconds": "30"},
		{"game": "highlow", "calls": "3"}, {"game": "highlow", "calls": "3", "deal": "pairs", "lives": "1"},
		{"game": "bikelock"}, {"game": "bikelock", "mode": "heist", "known": "2"},
	} {
		game := round["game"]
		delete(round, "game")
		round["format"], round["games"] = "tables", "3"
		for _, restless := range []bool{false, true} {
			c := newClass(t, "ada", "ben", "cem")
			rng, leave := rand.New(rand.NewPCG(uint64(seed), 0)), map[sessions.ID]func(){}
			c.connect("ada")
			leave["ben"], leave["cem"] = c.connect("ben"), c.connect("cem")
			c.start(game, "", round)
			for turn := 0; !c.round().Ended; turn++ {
				if turn == 400 {
					c.Fatalf("%s %v, restless %v: stuck at %s", game, round, restless, c.json(c.view("ada").Round))
				}
				c.playOn("ada", game)
				if who := []sessions.ID{"ben", "cem"}[rng.IntN(2)]; restless && rng.IntN(6) == 0 {
					c.fidget(who, leave, rng)
				}
				c.sleep(20)
			}
		}
	}
}

// playOn makes a move if there is one, but never one that only a setter could hurry with.
func (c *class) playOn(who sessions.ID, game string) {
	_ = c.try(who, "next", "")
	switch game {
	case "mastermind":
		_ = c.try(who, "set", "5555")
		_ = c.try(who, "guess", "0123")
	case "highlow":
		_ = c.try(who, "call", "lower")
	default:
		_ = c.try(who, "set", "0042")
		_ = c.try(who, "claim", "")
		if claims := c.view(who).You.Hand.(bikelock.Hand).Claims; len(claims) > 0 {
			_ = c.try(who, "unlock", claims[0].Next)
		}
		_ = c.try(who, "pass", "")
	}
}

func (c *class) fidget(who sessions.ID, leave map[sessions.ID]func(), rng *rand.Rand) {
	seat := map[sessions.ID]string{"ben": "3", "cem": "4"}[who]
	leave[who]()
	switch rng.IntN(3) {
	case 0:
		c.onSeats("remove", seat)
	case 1:
		c.onSeats("readmit", seat)
		leave[who] = c.connect(who)
	}
}

func TestAtOwnPaceAnUnplayedGameCountsZeroAndABadOneCannotBeDropped(t *testing.T) {
	t.Parallel()
	for games, want := range map[string]int{"": (80 + 0 + 0 + 1) / 3, "0": 40} {
		c := newClass(t, "ada", "ben")
		o := options{"format": "own_pace", "guesses": "3"}
		if games != "" {
			o["games"] = games
		}
		c.start("mastermind", "", o)
		c.crack("ada", 3)
		c.move("ada", "next", "")
		wrong := fmt.Sprint((c.code("ada", 1)[0]-'0'+1)%6, "000")
		c.move("ada", "guess", wrong)
		c.onSeats("remove", "2")
		c.onSeats("readmit", "2")
		c.restart(time.Minute)
		c.refused("game_live", c.try("ada", "next", ""))
		c.move("ada", "guess", wrong)
		c.move("ada", "guess", wrong)
		c.move("ada", "next", "")
		c.order("end", "")
		played := c.results().Rounds[0]
		if _, scored := played.Lines[3]; played.Lines[2].Points != want || scored || played.Efforts[2].Games != 2 {
			c.Errorf("games=%s: %+v, %+v", games, played.Lines, played.Efforts)
		}
	}
}

func TestComputersAndAProgramThatStallsFinishAContest(t *testing.T) {
	t.Parallel()
	c := newClass(t, "stalls")
	c.connect("host", "stalls")
	c.order("add_computer", "hard")
	c.start("mastermind", "", options{"format": "own_pace", "games": "2", "seconds": "100"})
	c.sleep(101)
	c.move("stalls", "next", "")
	c.sleep(101)
	played := c.results().Rounds[0]
	if stalled, computer := played.Efforts[2], played.Efforts[3]; !played.Over || stalled != (view.Effort{Done: true, Games: 2}) || computer.Solved != 2 {
		c.Errorf("%+v", played)
	}
}

func TestHomeworkStaysOpenBesideTheClassAndEndsOnItsDateEvenWhileDown(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	c := newClass(t, "ada", "ben", "cem")
	c.restart(time.Hour)
	c.start("mastermind", "", options{"format": "own_pace", "games": "2", "seconds": "600", "due": c.now.Add(3 * day).Format(time.RFC3339)})
	c.connect("cem")
	c.sleep(601) // his timer waits for his first move
	c.restart(2 * day)
	c.crack("ada", 1)

	c.view("ben")
	c.start("highlow", "computer", options{"calls": "1"})
	c.order("pause", "")
	c.crack("ben", 2)
	if v := c.view("ben"); v.Round.Number != 2 || !v.Paused || v.Homework[0].Effort.Games != 1 {
		c.Fatalf("Ben sees %+v", v.Round)
	}
	c.order("end", "")
	c.move("ada", "next", "")
	c.order("set_due", c.now.Add(5*day).Format(time.RFC3339))
	c.restart(5*day - time.Second)
	c.crack("ada", 3)
	c.move("ben", "next", "")
	c.restart(time.Second)
	c.refused("round_over", c.do("ben", Move{Round: 1, Name: "guess", Value: "0000"}))
	played := c.results().Rounds[0]
	if got := fmt.Sprint(played.Over, played.Efforts); got != "true map[2:{true 2 2 4 3} 3:{false 1 1 2 2}]" {
		c.Errorf("the homework is %s", got)
	}
	c.wantScores([2]int{90, 1}, [2]int{45, 2}, [2]int{0, 3})
}

func TestFieldsThatMakeNoSenseAreRefused(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	soon := c.now.Add(time.Hour).Format(time.RFC3339)
	for _, test := range []struct {
		code, game, setter string
		options            options
	}{
		{"bad_format", "mastermind", "", options{"format": "no_such_format"}},
		{"bad_games", "mastermind", "", options{"games": "2"}},
		{"bad_games", "mastermind", "", options{"format": "tables", "games": "501"}},
		{"bad_due", "mastermind", "", options{"format": "tables", "due": soon}},
		{"bad_due", "mastermind", "", options{"format": "own_pace", "due": "1999-01-01T00:00:00Z"}},
		{"bad_due", "mastermind", "", options{"format": "own_pace", "due": "2000-01-02T09:00"}},
		{"bad_due", "mastermind", "", options{"format": "own_pace", "due": "2020-01-01T00:00:00Z"}},
		{"bad_setter", "mastermind", "host", options{"format": "tables"}},
		{"bad_setter", "mastermind", "next", options{"format": "own_pace"}},
		{"bad_option", "mastermind", "", options{"format": "tables", "sides": "teams"}},
		{"bad_option", "mastermind", "", options{"codes": "scrambled", "sides": "all"}},
		{"bad_option", "highlow", "", options{"codes": "scrambled"}},
	} {
		c.refused(test.code, c.do("host", Start{Game: test.game, Setter: test.setter, Options: test.options}))
	}
}

func TestScrambledCodesKeepThePatternAndDifferBetweenBoards(t *testing.T) {
	t.Parallel()
	c := newClass(t, pupils(20)...)
	c.start("mastermind", "host", options{"codes": "scrambled", "length": "6", "colors": "8"})
	c.move("host", "set", "001112")
	c.move("p0", "guess", "012345")
	c.order("end", "")
	codes := map[string]bool{}
	for _, p := range pupils(20) {
		hand := c.view(sessions.ID(p)).You.Hand.(mastermind.Hand)
		codes[hand.Code] = true
		var repeats [10]int
		for _, peg := range hand.Code {
			repeats[peg-'0']++
		}
		slices.Sort(repeats[:])
		if repeats != [10]int{7: 1, 2, 3} {
			c.Errorf("%s's code is %s", p, hand.Code)
		}
		engine, err := mastermind.WithCode(hand.Code, 8)
		c.ok(err)
		for _, g := range hand.Guesses {
			if want, _ := engine.Guess(g.Code); g.Feedback != want {
				c.Errorf("%s got %v against %s", g.Code, g.Feedback, hand.Code)
			}
		}
	}
	if len(codes) < 15 { // of 20,160
		c.Errorf("20 boards have %d codes", len(codes))
	}
}

func TestOwnPaceWithoutAFinishedGameDoesNotCount(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("highlow", "", options{"format": "own_pace"})
	c.sleep(5)
	c.move("ada", "call", "higher")
	c.order("end", "")
	if !c.round().FalseStart {
		c.Error("she has been given a 0")
	}
}
