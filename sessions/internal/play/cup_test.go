package play

import (
	"slices"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A cup has a semi-final at each of two tables, and then a final for everybody at the table whose
// number is finalAt. It turns latecomers away.
type cup struct {
	manyTables
	finalAt   int
	timeToAsk time.Duration
}

func (cup) name() view.Format { return "cup" }

func (cup) tablesFor(*draft, *round, []rules.Seat, teamsOf) map[rules.Seat]int { return nil }

func (f cup) hasNext(rd *round, t *table.Table) bool {
	final := rd.Tables[f.finalAt]
	return t.Number() == 2 && (final == nil || final.Number() == 2 && final.Setup().Game == 1)
}

func (cup) ready(rd *round, _ *table.Table) bool { return rd.Playing == 0 }

func (f cup) startNext(d *draft, rd *round, _ *table.Table) error {
	finalists := slices.Concat(d.seatedAt(rd, 2), d.seatedAt(rd, 3))
	sitDown(d, rd, f.finalAt, finalists)
	return openGame(d, rd, f.finalAt, finalists)
}

func (f cup) timeToAskForNext(*State, *round, *table.Table) time.Duration { return f.timeToAsk }

// startCup seats the two players at tables 2 and 3. A cup is not in tableFormats, so it takes over
// a round that has started at own pace.
func (c *class) startCup(f cup, seconds string) {
	c.Helper()
	c.start("mastermind", "computer", options{"format": "own_pace", "seconds": seconds})
	c.state.rounds.inClass().format = f
}

func TestAFinalWaitsForBothSemiFinals(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("host", "ada", "ben")
	c.startCup(cup{finalAt: 2}, "0")
	c.crack("ada", 1)
	c.sleep(60)
	if next := c.view("ada").You.Next; next == nil || next.Allowed {
		t.Errorf("Ada's next game is %+v, want one that is not yet allowed", next)
	}
	c.refused("too_early", c.try("ada", "next", ""))
	c.refused("too_early", c.control(Order{Action: "advance", Table: 2}))

	d, err := c.carryOut(Sender{Who: "ben"}, Move{Name: "guess", Value: c.code("ben", 1)})
	c.ok(err)
	if changed := Run(c.state, c.moment, d.Scope, c.doOwn).Changed; d.Scope.Whole() || !slices.Contains(changed, table.ID{Round: 1, Number: 2}) {
		t.Errorf("the end of Ben's game changes %v, and not Ada's table", changed)
	}
	c.move("ada", "next", "")
	if got := c.json(c.tables()); got != "[[2,3],null]" {
		t.Errorf("the final is seated as %s", got)
	}
	c.crack("ada", 1)
	c.crack("ben", 2)
	if !c.round().Ended {
		t.Error("the round outlasts its final")
	}
}

func TestTheTimeToAskForAGameRunsOnlyOnceItIsReady(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("ada", "ben")
	c.startCup(cup{finalAt: 2, timeToAsk: 10 * time.Second}, "60")
	c.crack("ada", 1)
	c.sleep(69.9) // Ben's game times out after 60 s, in a Run that has already been to Ada's table.
	if c.round().Ended {
		t.Fatal("Ada's table has lapsed while it had to wait")
	}
	c.sleep(0.1)
	if !c.round().Ended {
		t.Error("Ada's table has not lapsed")
	}
}

func TestComputerPlayersWaitForAGameToBeReadyAndThenStartIt(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.order("add_computer", "hard")
	c.ok(c.claim("ben", Claim{Name: "ben"}))
	c.connect("ben")
	c.startCup(cup{finalAt: 1}, "600")
	c.sleep(200)
	rd := c.state.rounds.inClass()
	if !rd.Tables[2].Over() || rd.Tables[1] != nil {
		t.Fatalf("the computer's game is over: %t; the final has started: %t", rd.Tables[2].Over(), rd.Tables[1] != nil)
	}
	c.crack("ben", 1)
	c.sleep(0)
	if final := c.watch().Tables[0]; final.Number != 1 || c.until(final.Timer.Due) != 600*time.Second {
		t.Errorf("the first table is %d, with the timer %+v", final.Number, final.Timer)
	}
}

func TestASeatThatTheFormatGivesNoTableOnlyWatches(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.startCup(cup{finalAt: 2}, "0")
	c.ok(c.claim("cy", Claim{Name: "cy"}))
	c.refused("not_guesser", c.try("cy", "guess", "0000"))
	if got := c.json(c.tables()); got != "[[2],[3]]" {
		t.Errorf("the tables are %s", got)
	}
}

// tableZero is a format with a mistake in it.
type tableZero struct{ cup }

func (tableZero) tablesFor(_ *draft, _ *round, arriving []rules.Seat, _ teamsOf) map[rules.Seat]int {
	return map[rules.Seat]int{arriving[0]: 0}
}

func TestAFormatThatChoosesTableZeroStoresNothing(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.startCup(cup{}, "0")
	c.state.rounds.inClass().format = tableZero{}
	before := len(c.log)
	if err := c.claim("cy", Claim{Name: "cy"}); err == nil || len(c.log) != before {
		t.Errorf("the claim gives %v, and %d entries", err, len(c.log)-before)
	}
}
