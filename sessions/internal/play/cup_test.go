package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

func (c *class) startCup(game string, o options) {
	c.Helper()
	o["format"] = "cup"
	c.start(game, "", o)
}

func (c *class) bracket() *view.Bracket { return c.state.rounds.inClass().Bracket }

func (c *class) matchOf(who sessions.ID) view.Match {
	m, _ := c.bracket().Furthest(c.bracket().SideOf(c.state.Seat(who)))
	return m
}

// playTurn makes a player's next move in a cup as a computer player would, and reports whether there was one.
func (c *class) playTurn(who sessions.ID, strength rules.Strength) bool {
	c.Helper()
	rd, n := c.state.rounds.inClass(), c.state.Seat(who)
	t := rd.liveTableOf(n)
	if t == nil {
		return false
	}
	if _, awaited := t.StepFor(n); !awaited {
		return false
	}
	m, err := t.Think(n, strength, c.chance)(c.Context())
	c.ok(err)
	return m.Name != "" && c.try(who, m.Name, m.Value) == nil
}

// win has a player crack their code.
func (c *class) win(who sessions.ID) {
	c.Helper()
	for c.playTurn(who, rules.Hard) {
	}
}

// missAll uses up a player's guesses with one that cannot be a code without repeats.
func (c *class) missAll(who sessions.ID) {
	c.Helper()
	for !c.view(who).You.Hand.(mastermind.Hand).Done {
		c.move(who, "guess", "0000")
	}
}

func newCupClass(t *testing.T, size int) (*class, []sessions.ID) {
	c := newClass(t)
	c.limits.Players = 2 * view.MostInCup
	var players []sessions.ID
	for _, name := range pupils(size) {
		players = append(players, sessions.ID(name))
		c.ok(c.claim(sessions.ID(name), Claim{Name: name}))
	}
	return c, players
}

func TestCupsOfEverySizeEndWithOneChampion(t *testing.T) {
	t.Parallel()
	for size := 2; size <= view.MostInCup; size++ {
		t.Run(strconv.Itoa(size), func(t *testing.T) {
			t.Parallel()
			c, players := newCupClass(t, size)
			c.chance = rand.New(rand.NewPCG(uint64(size), 0))
			game, o := "mastermind", options{"length": "3", "guesses": "3"}
			switch {
			case size%5 == 1:
				game, o = "highlow", options{"calls": "2"}
			case size%5 == 2 && size < 30:
				game, o = "bikelock", options{}
			case size%5 == 3:
				o["codes"] = "duel"
			}
			if size%7 == 6 {
				o["sides"] = "teams"
			}
			c.connect("host")
			c.startCup(game, o)
			c.playTroubledCup(players)
			c.wantOneChampion()
		})
	}
}

// playTroubledCup plays until the round ends, while players come, go and fall silent, and the server restarts.
func (c *class) playTroubledCup(players []sessions.ID) {
	c.Helper()
	for pass := 0; c.state.rounds.inClass().live(); pass++ {
		if pass > 2000 {
			c.Fatalf("the cup does not end: %s", c.json(c.bracket()))
		}
		moved := false
		for _, who := range players {
			moved = c.playTurn(who, rules.Medium) || moved
		}
		i := c.chance.IntN(max(1, len(players)))
		switch trouble := c.chance.IntN(30); {
		case pass == 3:
			c.restart(time.Hour)
			c.connect("host")
		case len(players) == 0:
		case trouble == 0:
			players = slices.Delete(players, i, i+1)
		case trouble == 1:
			c.okOrRefused(c.do(players[i], Leave{}))
		case trouble == 2:
			c.okOrRefused(c.control(Order{Action: "remove", Seat: fmt.Sprint(c.state.Seat(players[i]))}))
		case trouble == 3:
			late := fmt.Sprint("late", pass)
			c.okOrRefused(c.claim(sessions.ID(late), Claim{Name: late}))
			players = append(players, sessions.ID(late))
		case trouble < 15:
			c.okOrRefused(c.try(players[i], "next", ""))
		}
		if !moved {
			c.sleep(31)
		}
		if c.state.rounds.inClass().live() && c.bracket().Final().Waiting() {
			c.order("advance", "")
		}
	}
}

func (c *class) wantOneChampion() {
	c.Helper()
	b, losses := c.bracket(), map[int]int{}
	for _, m := range b.Pairings() {
		if m.IndexOf(m.Winner) < 0 || m.DecidedBy == "" || m.Games > 1+mostTies {
			c.Errorf("a match has ended as %+v", m)
			continue
		}
		losses[m.Sides[1-m.IndexOf(m.Winner)]]++
	}
	if len(b.Pairings()) != len(b.Sides)-1 || len(losses) != len(b.Sides)-1 || losses[b.Champion()] != 0 {
		c.Errorf("%d sides have played %d matches and %d have lost, and the champion is %d", len(b.Sides), len(b.Pairings()), len(losses), b.Champion())
	}
	for n, line := range c.past.Rounds[0].Lines {
		if (line.Points == 100) != (b.SideOf(n) == b.Champion()) || line.Points == 0 {
			c.Errorf("seat %d has %d points, and the champion is %d", n, line.Points, b.Champion())
		}
	}
}

func TestACupEndsThoughNobodyEverMoves(t *testing.T) {
	t.Parallel()
	for _, o := range []options{{}, {"codes": "duel"}, {"sides": "teams"}, {"game": "highlow"}, {"game": "bikelock"}} {
		c, players := newCupClass(t, 9)
		game := "mastermind"
		if o["game"] != "" {
			game, o = o["game"], options{}
		}
		c.connect(players[0]) // and the host goes away
		c.startCup(game, o)
		c.sleep(3600)
		c.wantOneChampion()
	}
}

func TestEqualPlayersWinEquallyOftenFromEitherCorner(t *testing.T) {
	t.Parallel()
	const cups = 300
	for game, o := range map[string]options{"mastermind": {"length": "3"}, "highlow": {"calls": "3"}} {
		firstCorner, firstSeat := 0, 0
		for seed := range cups {
			c, players := newCupClass(t, 2)
			c.chance = rand.New(rand.NewPCG(uint64(seed), 1))
			c.connect(players...)
			c.startCup(game, o)
			for c.bracket().Champion() == 0 {
				if !c.playTurn(players[0], rules.Easy) && !c.playTurn(players[1], rules.Easy) { // The first always finishes first.
					c.order("advance", "")
				}
			}
			firstCorner += 1 - c.bracket().Final().IndexOf(c.bracket().Champion())
			firstSeat += 3 - c.bracket().Champion()
		}
		for _, wins := range []int{firstCorner, firstSeat} {
			if wins < 124 || wins > 176 { // three standard deviations
				t.Errorf("%s: of %d cups the first corner has won %d, and the first seat %d", game, cups, firstCorner, firstSeat)
			}
		}
	}
}

func TestTheDrawGivesByesToTheTopAndCanTakeOnlyThem(t *testing.T) {
	t.Parallel()
	c, players := newCupClass(t, 5)
	c.start("mastermind", "host", nil)
	c.move("host", "set", "5555")
	for i, who := range players {
		c.solve(who, 5-i) // The last has most points.
	}
	c.startCup("mastermind", options{})
	for i, wantStage := range []int{1, 1, 2, 2, 2} {
		if m := c.matchOf(players[i]); m.Stage != wantStage || m.Playing != (i < 4) {
			t.Errorf("%s starts in %+v", players[i], m)
		}
	}
	c.order("end", "")
	if !c.round().FalseStart {
		t.Error("a cup with no result counts")
	}
	c.startCup("mastermind", options{"top": "2", "seats": "2,3,4,5"})
	if got := c.json(c.bracket().Sides); got != `[{"id":4,"seats":[4]},{"id":5,"seats":[5]}]` {
		t.Errorf("the top two of the first four are %s", got)
	}
	c.refused("not_guesser", c.try(players[4], "guess", "0123"))
	c.refused("no_next", c.try(players[4], "next", ""))
}

func TestWhatACupRefuses(t *testing.T) {
	t.Parallel()
	c, _ := newCupClass(t, view.MostInCup+1)
	for code, asked := range map[string][]options{
		"cup_full":   {{}},
		"no_players": {{"seats": "2"}},
		"bad_option": {{"top": "3"}, {"sides": "all"}, {"codes": "same"}, {"open_boards": "on"}},
		"bad_puzzle": {{"level": "2"}, {"puzzle": "0123"}},
		"bad_games":  {{"games": "3"}},
	} {
		for _, o := range asked {
			o["format"] = "cup"
			c.refused(code, c.do("host", Start{Game: "mastermind", Options: o}))
		}
	}
	c.refused("bad_setter", c.do("host", Start{Game: "highlow", Setter: "host", Options: options{"format": "cup"}}))
	c.refused("bad_option", c.do("host", Start{Game: "bikelock", Options: options{"format": "cup", "mode": "heist"}}))
}

func TestATieGoesToSkillThenToTwoMoreGamesAndThenToALot(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("host", "ada", "ben")
	c.startCup("mastermind", options{"guesses": "2"})
	c.missAll("ada")
	c.move("ben", "guess", "0011")
	c.move("ben", "guess", "2234")
	if m := c.bracket().Final(); m.DecidedBy != view.BySkill || m.Winner != 3 {
		t.Errorf("a better try has come to %+v", m)
	}

	c.startCup("mastermind", options{})
	for _, finish := range []func(sessions.ID){c.missAll, c.win} {
		c.missAll("ada")
		finish("ben")
		c.okOrRefused(c.control(Order{Action: "advance"}))
	}
	if m := c.bracket().Final(); m.DecidedBy != view.ByAnotherGame || m.Winner != 3 || m.Games != 2 {
		t.Errorf("a level game and a won one have come to %+v", m)
	}

	c.startCup("highlow", options{"calls": "1"})
	for game := 1; game <= 3; game++ {
		if m := c.bracket().Final(); m.Games != game || m.Winner != 0 {
			t.Fatalf("before game %d the match is %+v", game, m)
		}
		c.move("ada", "call", "higher")
		c.move("ben", "call", "higher")
		c.sleep(1)
		c.okOrRefused(c.try("ada", "next", ""))
		c.okOrRefused(c.try("ben", "next", ""))
	}
	if m := c.bracket().Final(); m.DecidedBy != view.ByLot || !c.round().Ended {
		t.Errorf("three level games have come to %+v", m)
	}
}

func TestMatchesStartWhenBothAreReadyAndTheFinalOnTheHostsWord(t *testing.T) {
	t.Parallel()
	c, players := newCupClass(t, 8)
	c.connect(append(players, "host")...)
	c.startCup("mastermind", options{})
	// playStage has the first side of each match that is being played win it.
	playStage := func() {
		for _, m := range c.bracket().Matches {
			if m.Playing {
				c.win(players[m.Sides[0]-2])
				c.missAll(players[m.Sides[1]-2])
			}
		}
	}
	playStage()
	first, second := c.bracket().Matches[4], c.bracket().Matches[5]
	c.move(players[first.Sides[0]-2], "next", "")
	if c.bracket().Matches[4].Playing {
		t.Fatal("a match has started with one side ready")
	}
	climber := players[second.Sides[0]-2]
	c.move(climber, "ladder", "")
	if !c.view(climber).Table.Puzzle {
		t.Error("somebody who waits has no ladder")
	}
	c.move(players[first.Sides[1]-2], "next", "")
	c.sleep(59)
	if b := c.bracket(); !b.Matches[4].Playing || b.Matches[5].Playing {
		t.Fatalf("after 59 s the semi-finals are %+v", b.Matches[4:6])
	}
	c.sleep(1)
	if seen := c.view(climber); seen.Table.Number != second.Table || seen.Table.Puzzle {
		t.Fatalf("after a minute the climber is at table %d", seen.Table.Number)
	}
	playStage()
	for _, side := range c.bracket().Final().Sides {
		c.move(players[side-2], "next", "")
	}
	c.sleep(3600)
	if c.bracket().Final().Games != 0 {
		t.Fatal("the final has started without the host")
	}
	c.order("advance", "")
	playStage()
	var points []int
	for _, line := range c.past.Rounds[0].Lines {
		points = append(points, line.Points)
	}
	slices.Sort(points)
	if !slices.Equal(points, []int{25, 25, 25, 25, 50, 50, 75, 100}) {
		t.Errorf("the points are %v", points)
	}
}

func TestTheHostCanDecideOrReplayAMatchUntilTheNextBegins(t *testing.T) {
	t.Parallel()
	c, players := newCupClass(t, 4)
	c.connect(append(players, "host")...)
	c.startCup("mastermind", options{})
	m := c.bracket().Matches[0]
	decide := func(table, side int) error { return c.control(Order{Action: "decide", Table: table, Number: side}) }
	c.refused("bad_side", decide(1, c.bracket().Matches[1].Sides[0]))
	c.refused("too_early", decide(3, m.Sides[0]))
	c.refused("not_host", c.do(players[0], Order{Action: "decide", Table: 1, Number: 2}))
	c.ok(decide(1, m.Sides[0]))
	c.ok(decide(1, m.Sides[1]))
	if b := c.bracket(); b.Final().Sides != [2]int{m.Sides[1], 0} || b.Matches[0].DecidedBy != view.ByHost {
		t.Fatalf("the host's second word has left %+v", b.Matches)
	}
	c.ok(c.control(Order{Action: "replay", Table: 1}))
	if b := c.bracket(); b.Final().Sides != [2]int{} || !b.Matches[0].Playing || b.Matches[0].Games != 2 {
		t.Fatalf("a replay has left %+v", b.Matches)
	}
	c.ok(decide(1, m.Sides[0]))
	c.ok(decide(2, c.bracket().Matches[1].Sides[0]))
	c.order("advance", "")
	c.refused("too_late", c.control(Order{Action: "replay", Table: 1}))
}

func TestSomebodySilentLosesByTheTablesTimers(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.connect("ada")
	c.startCup("mastermind", options{})
	c.missAll("ada")
	c.sleep(119)
	if c.bracket().Champion() != 0 {
		t.Fatal("Ben has not had his two minutes")
	}
	c.sleep(1)
	if m := c.bracket().Final(); m.Winner != 2 || m.DecidedBy != view.ByWalkover {
		t.Errorf("the match has come to %+v", m)
	}
}

func TestTheWallKeepsToItsMatchUnlessTheHostChoosesOrItStalls(t *testing.T) {
	t.Parallel()
	c, players := newCupClass(t, 4)
	c.connect(append(players, "host")...)
	c.startCup("mastermind", options{})
	inSecond := players[c.bracket().Matches[1].Sides[0]-2]
	want := func(table int) {
		t.Helper()
		if got := c.watch().Featured; got != table {
			t.Fatalf("table %d is featured, want %d", got, table)
		}
	}
	c.sleep(10)
	c.move(inSecond, "guess", "0000")
	want(1)
	c.sleep(10)
	want(2)
	c.ok(c.control(Order{Action: "feature", Table: 1}))
	c.sleep(10)
	c.move(inSecond, "guess", "0000")
	c.sleep(30)
	want(1)
	c.ok(c.control(Order{Action: "decide", Table: 1, Number: c.bracket().Matches[0].Sides[0]}))
	c.sleep(7)
	want(1)
	c.sleep(1)
	want(2)
}

func TestNamedTeamsPlayACupAndALatecomerJoinsOneThatIsStillIn(t *testing.T) {
	t.Parallel()
	c, players := newCupClass(t, 8)
	c.connect(append(players, "host")...)
	c.refused("no_teams", c.control(Order{Action: "name_teams", Value: "7B"}))
	c.ok(c.control(Order{Action: "teams", Value: "4", Number: 4}))
	c.refused("bad_teams", c.control(Order{Action: "name_teams", Value: "7B, 7b"}))
	c.refused("bad_teams", c.control(Order{Action: "name_teams", Value: "a,b,c,d,e"}))
	c.order("name_teams", "7B\r\n\r\n Owls, really \r\n")
	c.startCup("highlow", options{"sides": "teams"})
	if b := c.bracket(); b.Side(1).Name != "7B" || b.Side(2).Name != "" || b.Side(3).Name != "Owls, really" {
		t.Errorf("the sides are %+v", b.Sides)
	}
	c.refused("round_live", c.control(Order{Action: "teams", Value: "2", Number: 2}))
	for _, m := range c.bracket().Matches[:2] {
		c.ok(c.control(Order{Action: "decide", Table: m.Table, Number: max(m.Sides[0], m.Sides[1])}))
	}
	c.order("advance", "")
	c.ok(c.claim("late", Claim{Name: "late"}))
	c.move("late", "call", "higher")
	if c.matchOf("late") != c.bracket().Final() {
		t.Errorf("the latecomer is in %+v", c.matchOf("late"))
	}
}

func TestASideThatGoesLosesAtOnceEvenToOneThatHasNotMoved(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		c := newClass(t, "ada", "ben")
		c.chance = rand.New(rand.NewPCG(seed, 0))
		c.startCup("mastermind", options{})
		c.win("ben")
		c.onSeats("remove", "3")
		if m := c.bracket().Final(); m.Winner != 2 || m.DecidedBy != view.ByWalkover {
			t.Errorf("the match has come to %+v", m)
		}
	}
}
