package play

import (
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
)

// deck returns the latest that the log holds.
func (c *class) deck() (cards []highlow.Card) {
	c.Helper()
	var inOrder []highlow.Card
	for deck := highlow.NewDeck(); !deck.Empty(); {
		card, _ := deck.Draw()
		inOrder = append(inOrder, card)
	}
	for _, entry := range c.log {
		if entry.Kind != "stacked" {
			continue
		}
		c.ok(rules.Decode(entry.Event, func(e struct{ Cards []int }) error {
			cards = nil
			for _, position := range e.Cards {
				cards = append(cards, inOrder[position])
			}
			return nil
		}))
	}
	return cards
}

func TestTheComputerShowsCluesWhileOnlyAnAbsentLockIsShut(t *testing.T) {
	t.Parallel()
	for _, watching := range []bool{true, false} {
		c := newClass(t, "ada", "ben")
		if watching {
			c.connect("ada")
		}
		c.start("bikelock", "host", nil)
		c.move("host", "set", "0042")
		c.view("ben")
		c.onSeats("hand_over", "computer")
		c.move("ada", "unlock", "0042")
		c.sleep(31)
		if rd := c.table(); rd.Over != watching || !watching && len(rd.Board.(bikelock.Board).Clues) != 2 {
			c.Errorf("with Ada there: %v, the round is %+v", watching, rd)
		}
	}
}

func TestTheComputerDealsOnWhenTheOnlySurvivorLeaves(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.start("highlow", "computer", options{"lives": "1"})
	c.move("ada", "call", c.rightCall())
	c.move("ben", "call", c.wrongCall())
	c.ok(c.do("ada", Leave{}))
	c.wantCards(2)
	c.move("ben", "call", "lower")
	c.wantCards(3)
}

func TestALatecomerCannotBeTheLastOneStanding(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("highlow", "computer", options{"lives": "1", "calls": "2"})
	c.move("ada", "call", c.rightCall())
	c.ok(c.claim("late", Claim{Name: "Late"}))
	c.move("late", "call", c.rightCall())
	c.move("ada", "call", c.wrongCall())
	if got := c.table().Board.(highlow.Board).Guessers; got[0].Out || got[0].Late || !got[1].Late {
		c.Errorf("guessers = %+v", got)
	}
}

func TestTheLastCallerHasTimeToBeSure(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("highlow", "computer", options{"stakes": "on"})
	c.move("ada", "call", "higher")
	c.sleep(1)
	c.wantCards(1)
	c.move("ada", "sure", "higher")
	c.wantCards(2)
	c.move("ada", "call", "higher")
	c.sleep(2)
	c.wantCards(3)

	c.Log("a program has no second thoughts")
	c.ok(c.do("ada", Leave{}))
	c.ok(c.claim("bot", Claim{Name: "Bot", Program: true}))
	c.move("bot", "call", "higher")
	c.wantCards(4)
}

func TestTappingPullAgainCostsTheClassNothing(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("bikelock", "host", options{"mode": "heist"})
	c.move("host", "set", "0042")
	c.order("advance", "")
	c.move("ada", "unlock", "0001")
	c.sleep(2)
	c.refused("same_pull", c.try("ada", "unlock", "0001"))
	c.refused("same_pull", c.try("ada", "unlock", ""))
	c.move("ada", "unlock", "0042")
	c.wantScores([2]int{100, 1})
}

func TestAHeistGoesOnWhenTheClockIsSetBack(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("bikelock", "host", options{"mode": "heist"})
	c.move("host", "set", "0042")
	c.order("advance", "")
	c.move("ada", "unlock", "0001")
	c.restart(-time.Hour)
	c.move("ada", "unlock", "0002")
	c.refused("too_fast", c.try("ada", "unlock", "0042"))
	c.sleep(1)
	c.move("ada", "unlock", "0042")
	if got := c.table().Lasted; got < 0 {
		c.Errorf("it lasted %v", got)
	}
}

func TestAPageWithoutScriptsIsWaitedForUntilASocketSpeaksForIt(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.start("highlow", "computer", nil)
	c.view("ada")
	c.linger("ada")
	c.move("ben", "call", "lower")
	c.sleep(200)
	c.wantCards(1)
	c.connect("ada")()
	c.sleep(31)
	c.wantCards(2)
}

func TestSittingOutTheMiddleCardsIsNoWayToBeLastStanding(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.start("highlow", "host", options{"lives": "2"})
	for card := range 3 {
		c.move("host", "flip", "")
		if card == 1 {
			c.onSeats("remove", "2")
		}
	}
	c.onSeats("readmit", "2")
	if got := c.table().Board.(highlow.Board).Guessers; !got[0].Late || got[1].Late {
		c.Errorf("guessers = %+v", got)
	}
}
