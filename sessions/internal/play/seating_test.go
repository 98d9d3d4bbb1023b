package play

import (
	"fmt"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/sessions"
)

func TestTablesOfAboutFourAreDealtAmongThosePresent(t *testing.T) {
	t.Parallel()
	for players, want := range map[int][]int{1: {1}, 5: {5}, 6: {3, 3}, 9: {4, 5}, 10: {3, 3, 4}} {
		c := newClass(t, append(pupils(players), "away")...)
		for _, p := range pupils(players) {
			c.connect(sessions.ID(p))
		}
		c.only()
		c.start("highlow", "", options{"format": "tables"})
		var sizes []int
		for _, seats := range c.tables() {
			sizes = append(sizes, len(seats))
		}
		slices.Sort(sizes)
		if !slices.Equal(sizes, want) || (c.view("p0").Table.Setter == rules.Nobody) != (players == 1) {
			c.Errorf("%d players sit %v, and seat %d sets", players, sizes, c.view("p0").Table.Setter)
		}
	}
}

func (c *class) tableSizes() string {
	var sizes []int
	for _, seats := range c.tables() {
		sizes = append(sizes, len(seats))
	}
	return fmt.Sprint(sizes)
}

func TestTablesThatTheRoomDealtFollowTheClass(t *testing.T) {
	t.Parallel()
	c := newClass(t, pupils(3)...)
	arrive := func(from, to int) {
		for _, p := range pupils(to)[from:] {
			c.ok(c.claim(sessions.ID(p), Claim{Name: p}))
			c.connect(sessions.ID(p))
		}
	}
	atTables := options{"format": "tables"}
	c.start("highlow", "computer", atTables)
	arrive(3, 12)
	c.restart(0)
	for _, p := range pupils(12) {
		c.connect(sessions.ID(p))
	}
	if got := c.tableSizes(); got != "[5 5 2]" {
		c.Errorf("latecomers sit %s", got)
	}
	c.order("end", "")
	arrive(12, 13)
	c.start("highlow", "computer", atTables)
	if got := c.tableSizes(); got != "[5 5 3]" {
		c.Errorf("one pupil more has broken up the groups: %s", got)
	}
	c.order("end", "")
	arrive(13, 24)
	c.start("highlow", "computer", atTables)
	if got := c.tableSizes(); got != "[4 4 4 4 4 4]" {
		c.Errorf("a class twice the size sits %s", got)
	}
	c.order("end", "")
	c.ok(c.control(Order{Action: "teams", Number: 2}))
	c.start("highlow", "computer", atTables)
	arrive(24, 25)
	if got := c.tableSizes(); got != "[13 12]" {
		c.Errorf("the host's own two tables have become %s", got)
	}
}

func TestNobodyIsLeftWithNothingToPlayByAChangeOfTable(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem", "dev")
	c.connect("ada", "ben", "cem", "dev")
	c.ok(c.control(Order{Action: "choose_teams", Number: 3}))
	for who, table := range map[sessions.ID]int{"ada": 1, "ben": 1, "cem": 2, "dev": 2} {
		c.ok(c.do(who, ChooseTeam{table}))
	}
	c.start("mastermind", "", options{"format": "tables", "games": "1"})
	c.move("cem", "set", "5555")
	c.solve("dev", 1)
	c.refused("no_next", c.do("ben", ChooseTeam{2}))
	c.ok(c.do("ben", ChooseTeam{3}))
	c.sleep(1)
	c.crack("ada", 2) // the computer has taken over from her
}

func TestTheTurnGoesOnFromWhoeverTookOver(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.connect("ada", "ben", "cem")
	c.start("mastermind", "", options{"format": "tables"})
	c.ok(c.control(Order{Action: "hand_over", Seat: "3"}))
	c.move("ben", "set", "5555")
	c.solve("ada", 1)
	c.solve("cem", 2)
	if seen := c.view("cem"); seen.You.Next.Setter != 4 || fmt.Sprint(seen.Table.Earned) != "map[2:100 4:90]" {
		c.Errorf("seat %d sets next, and the game earned %v", seen.You.Next.Setter, seen.Table.Earned)
	}
}

func TestTheRotationSkipsThoseWhoAreAway(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cem")
	c.connect("ada", "cem")
	c.sleep(31)
	for _, want := range []rules.Seat{2, 4, 2} {
		c.start("highlow", "next", nil)
		if got := c.table().Setter; got != want {
			c.Fatalf("setter %d, want %d", got, want)
		}
		c.order("end", "")
	}
}

func TestAHostWhoSetTheCodeCannotJoinInToGuessIt(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("mastermind", "host", nil)
	c.move("host", "set", "0123")
	c.order("play", "Ms Okoro")
	c.refused("not_guesser", c.try("host", "guess", "0123"))
	c.move("ada", "guess", "0123")
	c.start("mastermind", "2", nil)
	c.move("ada", "set", "4444")
	c.move("host", "guess", "4444")
	c.wantScores([2]int{200, 1}, [2]int{200, 1})
}

func TestANewPINForgivesThoseWhoCameAndWent(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.limits.Players = 3
	c.restart(0)
	c.order("class_list", "Ada")
	comeAndGo := func() (times int) {
		for c.claim("eve", Claim{Name: "Eve"}) == nil {
			c.ok(c.do("eve", Leave{}))
			times++
		}
		return times
	}
	if times := comeAndGo(); times != 14 {
		t.Errorf("she came %d times", times)
	}
	c.ok(c.claim("ada", Claim{Name: "Ada"}))
	c.order("new_pin", "")
	c.restart(0)
	c.ok(c.claim("ben", Claim{Name: "Ben"}))
	for range 9 {
		c.order("new_pin", "")
		comeAndGo()
	}
	if seats := len(c.state.seats.List); seats > 61 {
		t.Errorf("the room has %d seats", seats)
	}
}
