package room

import (
	"testing"
	"time"

	"guessroom/rules/mastermind"
)

func TestTheComputerTurnsOnceAllPresentHaveCalled(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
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
	})
}

func TestNoStepAdvancesByItselfWithoutAnAnswer(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("highlow", "computer", nil)
		c.sleep(300)
		c.wantCards(1)
	})
}

func TestASeatIsPresentWhileAnyOfItsTabsIsOpen(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		present := func() bool { return c.watch().Players[0].Present }
		first, second := c.connect("ada"), c.connect("ada")
		first()
		first()
		c.sleep(60)
		if !present() {
			c.Fatal("away with one tab open")
		}
		second()
		c.sleep(4)
		if !present() {
			c.Fatal("away before the page had time to reconnect")
		}
		c.sleep(1)
		if present() {
			c.Fatal("present with no tab open")
		}
	})
}

func TestADealerWaitsForCallsOrFifteenSeconds(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"noor", "ada", "ben"}, func(c *class) {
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
	})
}

func TestTheComputerPausesBetweenPairs(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("highlow", "computer", options{"deal": "pairs"})
		c.move("ada", "call", "lower")
		c.wantCards(2)
		c.sleep(2)
		c.wantCards(3)
	})
}

func TestTimersChooseTheCodeAndEndTheRace(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"noor", "ada"}, func(c *class) {
		c.start("mastermind", "2", options{"seconds": "30"})
		c.sleep(30)
		if !c.table().Board.(mastermind.Board).CodeSet {
			c.Fatal("the computer did not choose")
		}
		c.sleep(10)
		c.move("ada", "guess", map[bool]string{true: "1111", false: "0000"}[c.view("noor").You.Hand.(mastermind.Hand).Code == "0000"])
		if left := time.Until(c.table().Timer.Due); left != 20*time.Second {
			c.Fatalf("%v left, want 20s", left)
		}
		c.sleep(20)
		if !c.table().Over {
			c.Fatal("the race went on")
		}
	})
}

func TestAVoteWithoutAMajorityWaitsTenSeconds(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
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
	})
}

func TestATimedVoteWithNoProposalWaits(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		c.connect("ada", "ben")
		c.start("mastermind", "computer", options{"sides": "all", "seconds": "20"})
		c.sleep(45)
		c.wantRows(0)
		c.move("ada", "guess", "0000")
		c.wantRows(0)
		c.sleep(15)
		c.wantRows(1)
	})
}

func TestDowntimeCostsNoTurn(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben"}, func(c *class) {
		c.start("highlow", "computer", options{"seconds": "40"})
		c.move("ada", "call", "lower")
		c.sleep(25)
		c.restart(time.Hour)
		if left := time.Until(c.table().Timer.Due); left != 40*time.Second {
			c.Fatalf("%v left, want 40s", left)
		}
		c.sleep(29) // Ben has 30 s to come back
		c.wantCards(1)
		c.sleep(1)
		c.wantCards(2)
	})
}

func TestAnIdleRoomLeavesMemoryAndComesBack(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "computer", nil)
		c.move("ada", "guess", "0123")
		leave := c.connect("a spectator")
		c.sleep(3600)
		if len(c.registry.open()) != 1 {
			c.Fatal("a watched room left memory")
		}
		old := c.room()
		leave()
		c.sleep(idleTime.Seconds())
		if len(c.registry.open()) != 0 {
			c.Fatal("an idle room stayed in memory")
		}
		c.refused("not_stored", old.Join("ben", Arrival{Name: "Ben"}))
		if got := c.view("ada").You.Hand.(mastermind.Hand).Guesses; len(got) != 1 || c.view("host").You.Desk == nil {
			c.Fatalf("guesses = %v", got)
		}
	})
}
