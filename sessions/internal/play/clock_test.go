package play

import (
	"testing"
	"time"

	"guessroom/rules/mastermind"
)

func TestTheComputerTurnsOnceAllPresentHaveCalled(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	leave := c.connect("ada", "ben")
	c.start("highlow", "computer", nil)
	c.wantCards(1)
	for _, call := range []string{"lower", "equal", "higher"} {
		c.move("ada", "call", call)
	}
	c.sleep(300)
	c.wantCards(1)
	c.move("ben", "call", "lower")
	c.wantCards(2)

	c.move("ada", "call", "lower")
	leave() // Ben's last request was just now
	c.sleep(29.9)
	c.wantCards(2)
	c.sleep(0.1)
	c.wantCards(3)
}

func TestNoStepAdvancesByItselfWithoutAnAnswer(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("highlow", "computer", nil)
	c.sleep(300)
	c.wantCards(1)
}

func TestADealerWaitsForCallsOrFifteenSeconds(t *testing.T) {
	t.Parallel()
	c := newClass(t, "noor", "ada", "ben")
	c.connect("noor", "ada", "ben")
	c.start("highlow", "2", nil)
	c.move("noor", "flip", "")
	c.move("ada", "call", "lower")
	c.sleep(14.9)
	c.refused("too_early", c.try("noor", "flip", ""))
	c.sleep(0.1)
	c.move("noor", "flip", "")

	c.move("ada", "call", "lower")
	c.move("ben", "call", "lower")
	c.wantCards(2)
	c.move("noor", "flip", "")
	c.order("advance", "")
	c.wantCards(4)

	c.order("end", "")
	c.start("highlow", "host", nil)
	c.move("host", "flip", "")
	c.move("host", "flip", "")
	c.wantCards(2)
}

func TestTheComputerPausesBetweenPairs(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("highlow", "computer", options{"deal": "pairs"})
	c.move("ada", "call", "lower")
	c.wantCards(2)
	c.sleep(2)
	c.wantCards(3)
}

func TestTimersChooseTheCodeAndEndTheRace(t *testing.T) {
	t.Parallel()
	c := newClass(t, "noor", "ada")
	c.start("mastermind", "2", options{"seconds": "30"})
	c.sleep(30)
	if !c.table().Board.(mastermind.Board).CodeSet {
		c.Fatal("the computer did not choose")
	}
	c.sleep(10)
	c.move("ada", "guess", map[bool]string{true: "1111", false: "0000"}[c.view("noor").You.Hand.(mastermind.Hand).Code == "0000"])
	if left := c.until(c.table().Timer.Due); left != 20*time.Second {
		c.Fatalf("%v left, want 20s", left)
	}
	c.sleep(20)
	if !c.table().Over {
		c.Fatal("the race went on")
	}
}

func TestAVoteWithoutAMajorityWaitsTenSeconds(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("ada", "ben")
	c.start("mastermind", "host", options{"sides": "all"})
	c.move("host", "set", "5555")
	c.move("ada", "guess", "0000")
	c.move("ben", "guess", "0000")
	c.wantRows(1)

	c.move("ada", "guess", "1111")
	c.sleep(60)
	c.move("ben", "guess", "2222")
	c.sleep(5)
	c.move("ben", "guess", "3333")
	c.sleep(4.9)
	c.wantRows(1)
	c.sleep(0.1)
	c.wantRows(2)
}

func TestATimedVoteWithNoProposalWaits(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("ada", "ben")
	c.start("mastermind", "computer", options{"sides": "all", "seconds": "20"})
	c.sleep(45)
	c.wantRows(0)
	c.move("ada", "guess", "0000")
	c.wantRows(0)
	c.sleep(15)
	c.wantRows(1)
}

func TestDowntimeCostsNoTurn(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.start("highlow", "computer", options{"seconds": "40"})
	c.move("ada", "call", "lower")
	c.sleep(25)
	c.restart(time.Hour)
	if left := c.until(c.table().Timer.Due); left != 40*time.Second {
		c.Fatalf("%v left, want 40s", left)
	}
	c.sleep(29) // Ben has 30 s to come back
	c.wantCards(1)
	c.sleep(1)
	c.wantCards(2)
}

func TestNoTimerRunsOnAfterARoundOfTablesHasEnded(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.start("mastermind", "computer", options{"format": "tables", "seconds": "20"})
	c.order("end", "")
	if timer := c.view("ada").Timer(); !timer.Due.IsZero() {
		t.Errorf("Ada's page counts down from %v", c.until(timer.Due))
	}
}

// pauseWhileTheTimeOfDayJumps pauses for 5 s, in which the server sleeps or has its clock set.
func (c *class) pauseWhileTheTimeOfDayJumps(by time.Duration) {
	c.Helper()
	c.order("pause", "")
	c.sleep(5)
	c.drift += by
	c.order("resume", "")
}

func TestAJumpInTheTimeOfDayMovesNoTimer(t *testing.T) {
	t.Parallel()
	for _, jump := range []time.Duration{20 * time.Minute, -2 * time.Minute} {
		for _, format := range []string{"class", "own_pace"} {
			c := newClass(t, "ada", "ben")
			c.connect("host", "ada", "ben")
			c.start("mastermind", "computer", options{"seconds": "60", "format": format})
			c.sleep(10)
			c.pauseWhileTheTimeOfDayJumps(jump)
			c.sleep(10)
			c.drift += jump // and once more without a pause
			c.pauseWhileTheTimeOfDayJumps(0)
			if left := c.until(c.view("ben").Timer().Due); left != 40*time.Second {
				t.Errorf("%s: %v left after jumps of %v, want 40s", format, left, jump)
			}
		}
	}
}

func TestAJumpInTheTimeOfDayMovesNeitherGraceNorTheSettersWait(t *testing.T) {
	t.Parallel()
	for _, jump := range []time.Duration{20 * time.Minute, -2 * time.Minute} {
		c := newClass(t, "ada", "ben")
		c.connect("host", "ada", "ben")
		c.start("mastermind", "host", options{"sides": "all"})
		c.move("host", "set", "5555")
		c.move("ada", "guess", "1111")
		c.move("ben", "guess", "2222")
		c.sleep(4)
		c.pauseWhileTheTimeOfDayJumps(jump)
		c.sleep(5.9)
		c.wantRows(0)
		c.sleep(0.1)
		c.wantRows(1)

		c.order("end", "")
		c.start("highlow", "2", nil)
		c.move("ada", "flip", "")
		c.sleep(4)
		c.pauseWhileTheTimeOfDayJumps(jump)
		c.sleep(10.9)
		c.refused("too_early", c.try("ada", "flip", ""))
		c.sleep(0.1)
		c.move("ada", "flip", "")
	}
}

func TestARestartDuringAPauseLeavesTheStepItsWholeTime(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("mastermind", "computer", options{"seconds": "60"})
	c.sleep(10)
	c.order("pause", "")
	c.restart(time.Hour)
	c.sleep(100)
	c.order("resume", "")
	if left := c.until(c.table().Timer.Due); left != time.Minute {
		t.Errorf("%v left, want 1m", left)
	}
}
