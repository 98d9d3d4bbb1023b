package room

import (
	"fmt"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/sessions"
)

func (c *class) tables() (seats [][]rules.Seat) {
	for _, t := range c.watch().Tables {
		seats = append(seats, slices.Sorted(slices.Values(t.Seats)))
	}
	return seats
}

func TestTablesOfAboutFourAreDealtAmongThosePresent(t *testing.T) {
	t.Parallel()
	for players, want := range map[int][]int{1: {1}, 5: {5}, 6: {3, 3}, 9: {4, 5}, 10: {3, 3, 4}} {
		inClass(t, append(pupils(players), "away"), func(c *class) {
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
		})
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
	inClass(t, pupils(3), func(c *class) {
		arrive := func(from, to int) {
			for _, p := range pupils(to)[from:] {
				c.ok(c.room().Join(sessions.ID(p), Arrival{Name: p}))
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
	})
}

func TestNobodyIsLeftWithNothingToPlayByAChangeOfTable(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben", "cem"}, func(c *class) {
		c.connect("ada", "ben", "cem")
		c.ok(c.control(Order{Action: "choose_teams", Number: 3}))
		for who, table := range map[sessions.ID]int{"ada": 1, "ben": 1, "cem": 2} {
			c.ok(c.room().Request(who, "").ChooseTeam(table))
		}
		c.start("mastermind", "", options{"format": "tables", "games": "1"})
		c.crack("cem", 1)
		c.refused("no_next", c.room().Request("ben", "").ChooseTeam(2))
		c.ok(c.room().Request("ben", "").ChooseTeam(3))
		c.sleep(1)
		c.crack("ada", 2) // the computer has taken over from her
	})
}

func TestTheTurnGoesOnFromWhoeverTookOver(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada", "ben", "cem"}, func(c *class) {
		c.connect("ada", "ben", "cem")
		c.start("mastermind", "", options{"format": "tables"})
		c.ok(c.control(Order{Action: "hand_over", Seat: "3"}))
		c.move("ben", "set", "5555")
		c.solve("ada", 1)
		c.solve("cem", 2)
		if view := c.view("cem"); view.You.Next.Setter != 4 || fmt.Sprint(view.Table.Earned) != "map[2:100 4:90]" {
			c.Errorf("seat %d sets next, and the game earned %v", view.You.Next.Setter, view.Table.Earned)
		}
	})
}
