package play

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"guessroom/rules/bikelock"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
)

func (c *class) wantSizes(want ...int) {
	c.Helper()
	var got []int
	for _, team := range c.watch().Teams {
		got = append(got, len(team.Seats))
	}
	if !slices.Equal(got, want) {
		c.Fatalf("team sizes %v, want %v", got, want)
	}
}

func (c *class) putInTeam(team int, seats string) {
	c.Helper()
	c.ok(c.control(Order{Action: "team", Seat: seats, Number: team}))
}

func TestTeamsAreBalancedAndLateJoinersGoToTheSmallest(t *testing.T) {
	t.Parallel()
	c := newClass(t, "a", "b", "c", "d", "e", "f")
	c.start("mastermind", "host", nil)
	c.move("host", "set", "5555")
	for i, who := range []sessions.ID{"a", "b", "c", "d", "e", "f"} {
		for range i {
			c.move(who, "guess", "0000")
		}
		c.move(who, "guess", "5555")
	}
	c.refused("bad_teams", c.control(Order{Action: "teams", Value: "101", Number: 101}))
	c.ok(c.control(Order{Action: "teams", Number: 3}))
	if got := fmt.Sprint(c.watch().Teams); got != "[{1 [2 7] 0 1 false } {2 [3 6] 0 1 false } {3 [4 5] 0 1 false }]" { // 150 each
		c.Fatalf("teams = %s", got)
	}
	c.putInTeam(1, "3")
	c.ok(c.claim("late", Claim{Name: "Late"}))
	c.wantSizes(3, 2, 2)
	c.ok(c.control(Order{Action: "teams", Value: "0"}))
	c.wantSizes()
	c.start("mastermind", "host", options{"sides": "teams"})
	c.wantSizes(3, 4)
}

func TestEachTeamHasItsOwnClockAndKeepsItsPlayersForTheRound(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev")
	c.connect("ada", "ben", "cem", "dev")
	c.ok(c.control(Order{Action: "teams", Number: 2}))
	c.putInTeam(1, "2,3")
	c.putInTeam(2, "4,5")
	c.start("mastermind", "host", options{"sides": "teams", "seconds": "60"})
	c.move("host", "set", "5555")
	c.putInTeam(2, "2")
	rows := func(who sessions.ID) int { return len(c.view(who).You.Hand.(mastermind.Hand).Guesses) }
	rivals := c.view("cem").You.Turn
	c.move("cem", "guess", "3333")
	c.move("ada", "guess", "0000")
	c.move("ben", "guess", "1111")
	if ours, theirs := c.until(c.view("ada").Timer().Due), c.until(c.view("cem").Timer().Due); ours != 10*time.Second || theirs != time.Minute || !c.table().Timer.Due.IsZero() {
		c.Fatalf("%v and %v left", ours, theirs)
	}
	c.sleep(10)
	if rows("ada") != 1 || rows("ben") != 1 || rows("cem") != 0 || c.view("cem").You.Turn != rivals {
		c.Fatal("the split vote was not played for its team alone")
	}
	c.sleep(50)
	if rows("dev") != 1 || rows("ada") != 1 {
		c.Fatal("the timeout was not played for its team alone")
	}
	c.order("end", "")
	c.start("mastermind", "computer", options{"sides": "teams"})
	if got := c.view("ada").You.Side; got != 2 {
		c.Fatalf("Ada is on side %d in the next round", got)
	}
}

func TestAHeistTakesOnePullASecondFromEachPlayer(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.start("bikelock", "host", options{"mode": "heist"})
	c.move("host", "set", "0042")
	c.sleep(40)
	c.order("advance", "")
	c.move("ada", "unlock", "0000")
	c.move("ben", "unlock", "0001")
	c.sleep(0.99)
	c.move("ada", "spin", "0042")
	c.refused("too_fast", c.try("ada", "unlock", ""))
	c.sleep(0.01)
	c.move("ada", "unlock", "")
	if rd := c.table(); !rd.Over || rd.Lasted != time.Second || rd.Board.(bikelock.Board).Combination != "0042" {
		c.Fatalf("round = %+v", rd)
	}
}

func TestOnlyThoseWhoPlayedForATeamShareItsPoints(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev", "eli")
	c.ok(c.control(Order{Action: "teams", Number: 2}))
	c.putInTeam(1, "2,3")
	c.putInTeam(2, "4,5,6")
	c.start("mastermind", "host", options{"sides": "teams"})
	c.move("host", "set", "5555")
	c.ok(c.control(Order{Action: "hand_over", Seat: "3"}))
	c.putInTeam(2, "2")
	c.move("ada", "guess", "5555")
	c.order("advance", "")
	c.ok(c.claim("late", Claim{Name: "Late"}))
	c.ok(c.claim("cem", Claim{Name: "Spy", Instead: 4}))
	if late, spy := c.view("late").You.Side, c.view("cem").You.Side; late != 2 || spy != 0 {
		c.Fatalf("a late joiner is on side %d, and a swapped seat on %d", late, spy)
	}
	c.order("end", "")
	c.ok(c.claim("later", Claim{Name: "Later"}))
	seen := c.watch()
	if ada, ben := seen.Players[0], seen.Players[1]; ada.Gained != 100 || ben.Gained != 0 || seen.Teams[0].Points != 100 || seen.Teams[1].Points != 0 {
		c.Fatalf("%+v, %+v, %+v", ada, ben, seen.Teams)
	}

	c.start("mastermind", "host", options{"sides": "teams"})
	c.ok(c.control(Order{Action: "teams", Value: "0"}))
	c.ok(c.claim("last", Claim{Name: "Last"}))
	c.wantSizes()
}
