package record

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

func TestTwoCopiesOfAStrategyAreTooCloseToCallAbout19TimesIn20(t *testing.T) {
	t.Parallel()
	book, rng := mastermind.Rulebook(), rand.New(rand.NewPCG(7, 7))
	settings, _ := book.Settle(nil)
	pools := map[rules.Strength][]float64{}
	for _, strength := range []rules.Strength{rules.Easy, rules.Medium} {
		games, err := playAlone(t.Context(), book, settings, strength, 300, rng)
		if err != nil {
			t.Fatal(err)
		}
		pools[strength] = games
	}
	// A contest's games are drawn from those, which is as fair and far quicker than playing them.
	closeCalls := func(a, b rules.Strength) (n int) {
		play := func(strength rules.Strength) view.Standing {
			games := make([]float64, 100)
			for i := range games {
				games[i] = pools[strength][rng.IntN(300)]
			}
			return standingOf(2, games, len(games))
		}
		for range 1000 {
			if tooClose(play(a), play(b)) {
				n++
			}
		}
		return n
	}
	if same, different := closeCalls(rules.Medium, rules.Medium), closeCalls(rules.Medium, rules.Easy); same < 930 || same > 970 || different > 200 {
		t.Errorf("of 1,000 contests, %d between copies and %d between strengths were too close", same, different)
	}
}

func TestAStandingCountsUnplayedGamesAsZero(t *testing.T) {
	s := standingOf(2, []float64{90, 90, 70, 70, 80, 80, 0, 60}, 10)
	if s.Mean != 54 || math.Abs(s.Margin-27.4) > 0.1 || s.Worst != 0 || s.Failures != 1 || s.Unplayed != 2 {
		t.Errorf("%+v", s)
	}
}

// playHighLow calls each card of so many games, by the odds or against them.
func (c *class) playHighLow(who sessions.ID, games int, wisely bool) {
	for game := range games {
		if game > 0 {
			c.move(who, "next", "")
		}
		for seen := c.view(who); !seen.Table.Over; seen = c.view(who) {
			call := highlow.Equal
			if wisely {
				call = new(highlow.Odds(seen.Table.Board.(highlow.Board).Seen)).Likeliest()
			}
			c.move(who, "call", string(call))
		}
	}
}

func TestAContestEndsWithoutItsCrashedProgramAndRanksCardsBySkill(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		for _, name := range []string{"wise", "rash", "crashed"} {
			c.join(room.Claim{Name: name, Program: true})
		}
		c.start("highlow", "", options{"format": "own_pace", "games": "10", "calls": "3", "seconds": "5"})
		c.playHighLow("wise", 10, true)
		c.playHighLow("crashed", 4, true)
		c.playHighLow("rash", 9, false)
		c.restart(time.Hour)
		c.move("rash", "next", "") // downtime has cost it nothing
		c.playHighLow("rash", 1, false)
		_, err := c.archive.Standings(c.Context(), c.round(1))
		if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || refusal.Code != "round_live" {
			t.Fatalf("got %v while the crashed program had time", err)
		}
		c.sleep(10)

		standings, err := c.archive.Standings(c.Context(), c.round(1))
		c.ok(err)
		lines := standings.Lines
		if !standings.BySkill || len(lines) != 4 {
			t.Fatalf("%+v", standings)
		}
		wise, computer, crashed, rash := lines[0], lines[1], lines[2], lines[3]
		if wise.Mean != 100 || computer.Seat != rules.Nobody || computer.Mean != 100 || crashed.Mean != 40 || crashed.Unplayed != 6 || crashed.Close || rash.Rank != 3 || rash.Unplayed != 0 {
			t.Errorf("%+v", lines)
		}
	})
}

func TestTheHardComputerPlaysEveryGameAlone(t *testing.T) {
	t.Parallel()
	books := allBooks()
	for i, book := range append(books, books[1], books[2]) {
		settings, _ := book.Settle(map[int]options{3: {"deal": "pairs", "lives": "3"}, 4: {"mode": "heist", "known": "2"}}[i])
		if games, err := playAlone(t.Context(), book, settings, rules.Hard, 3, rand.New(rand.NewPCG(1, 1))); err != nil || standingOf(0, games, 3).Mean == 0 {
			t.Errorf("%s: %v, %v", book.Name, games, err)
		}
	}
}
