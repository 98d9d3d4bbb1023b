package play

import (
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/sessions/view"
)

func TestThoseWhoWatchACupWereThereAndThoseWhoAreAwayWereNot(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cy", "di")
	c.only("ada", "ben", "cy")
	c.startCup("mastermind", options{"seats": "2,3"})
	c.ok(c.claim("eli", Claim{Name: "eli"}))
	c.connect("eli")
	c.wantStates(view.Here, view.Here, view.Here, view.Away, view.Here)
	c.win("ada")
	c.missAll("ben")

	played := c.results().Rounds[0]
	if !played.Over || !slices.Equal(played.Idle, []rules.Seat{4, 6}) {
		t.Fatalf("those who were there and did not play are %v", played.Idle)
	}
	for seat, watched := range map[rules.Seat]bool{2: false, 3: false, 4: true, 5: false, 6: true} {
		if played.WatchedBy(seat) != watched || played.IsFor(seat) == watched {
			t.Errorf("seat %d: watched %t, and was meant to play %t", seat, played.WatchedBy(seat), played.IsFor(seat))
		}
	}
}

// startWithoutDi starts one game each in every format, just after Di's phone has gone, and waits for the roll call.
func startWithoutDi(t *testing.T, test func(*testing.T, *class)) {
	t.Parallel()
	for format, chosen := range map[string]options{"class": {}, "tables": {"games": "1"}, "own_pace": {"games": "1"}, "cup": {}} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			c := newClass(t, "ada", "ben", "cy", "di")
			c.only("ada", "ben", "cy")
			c.connect("di")()
			chosen["format"] = format
			c.start("mastermind", "computer", chosen)
			c.sleep(31)
			if state := c.view("host").You.Desk.Pupils[3].State; state != view.Away {
				t.Errorf("the desk has Di as %s", state)
			}
			test(t, c)
		})
	}
}

func TestOnlyASharedTableWaitsForSomebodyWhoWentJustBeforeARound(t *testing.T) {
	startWithoutDi(t, func(t *testing.T, c *class) {
		c.win("ada")
		c.win("ben")
		c.win("cy")
		switch c.round().Format {
		case view.WholeClass, view.OwnPace, view.OnTheWall: // Nobody waits.
		case view.AtTables:
			if c.round().Ended {
				t.Fatal("Di has not had the table's two minutes")
			}
			c.sleep(120)
		case view.Cup:
			c.sleep(120)
			if m := c.matchOf("di"); m.DecidedBy != view.ByWalkover {
				t.Fatalf("Di's match has come to %+v", m)
			}
			c.order("end", "") // The final is still to come.
		}

		played := c.results().Rounds[0]
		if _, scored := played.Lines[5]; !played.Over || scored || slices.Contains(played.Idle, 5) || len(played.Lines) != 3 {
			t.Errorf("the round is over: %t. The lines are %v, and the idle %v", played.Over, played.Lines, played.Idle)
		}
	})
}

func TestSomebodyWhoMissedTheRollCallCanStillPlay(t *testing.T) {
	startWithoutDi(t, func(t *testing.T, c *class) {
		c.connect("di")
		c.win("di")
		if part := c.state.front().tableOf(5).Part(5); part.Points == 0 {
			t.Errorf("Di's part is %+v", part)
		}
	})
}

func TestMissingTheRollCallCostsNoGameAtOwnPace(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"mastermind", "highlow", "bikelock"} {
		for _, chosen := range []options{{"format": "own_pace", "games": "1"}, {"level": view.AutoLevel}} {
			if game == "bikelock" && chosen["level"] != "" {
				continue // It has no ladder.
			}
			c := newClass(t, "ada", "di")
			c.only("ada")
			c.connect("di")()
			c.start(game, "", chosen)
			c.sleep(600)
			c.connect("di")
			table := c.state.front().tableOf(3)
			if table.Over() || table.Setup().Game != 1 || !c.playTurn("di", rules.Hard) {
				t.Errorf("%s with %v: Di cannot play game %d", game, chosen, table.Setup().Game)
			}
		}
	}
}

func TestATableDoesNotWaitForADeviceThatHasLeftASharedSeat(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben")
	c.ok(c.control(Order{Action: "show_code", Seat: "2"}))
	c.ok(c.claim("ada at home", Claim{Code: c.state.seats.at(2).Code}))
	c.only("ada", "ben")
	c.start("mastermind", "computer", options{"format": "tables"})
	c.ok(c.do("ada", Leave{}))
	c.win("ben")
	if !c.state.rounds.inClass().Tables[1].Over() {
		t.Error("the table waits for Ada")
	}
}

func TestNobodyHasFinishedWhileTheyHaveMoreToPlay(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cy", "di")
	c.only("ada", "ben", "cy", "di")
	c.startCup("mastermind", options{})
	for _, m := range c.bracket().Matches[:2] {
		c.ok(c.control(Order{Action: "decide", Table: m.Table, Number: m.Sides[0]}))
	}
	for _, p := range c.view("host").You.Desk.Pupils {
		if finalist := c.bracket().Final().IndexOf(int(p.Seat)) >= 0; finalist == (p.State == view.Finished) {
			t.Errorf("%s is %s, and a finalist: %t", p.Name, p.State, finalist)
		}
	}
	c.order("end", "")

	c.start("mastermind", "", options{"level": view.AutoLevel})
	c.move("ada", "guess", c.view("ada").Table.Board.(mastermind.Board).Given[0].Code) // No given row is the answer.
	c.wantStates(view.Here, view.Here, view.Here, view.Here)
}

func TestSomebodyWhoHasWatchedACupWasThereThoughTheyLeaveOrAreMerged(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "ben", "cy", "di", "diana")
	c.only("ada", "ben", "cy")
	closePage := c.connect("di")
	c.startCup("mastermind", options{"seats": "2,3"})
	c.ok(c.do("cy", Leave{}))
	closePage()
	c.sleep(31)
	c.ok(c.control(Order{Action: "merge", Seat: "5", Value: "6"}))
	c.win("ada")
	c.missAll("ben")
	if played := c.results().Rounds[0]; !played.Over || !played.WatchedBy(4) || !played.WatchedBy(6) {
		t.Errorf("those who were there and did not play are %v", played.Idle)
	}
}

func TestAPupilWhomTheHostSendsThroughEarnsTheCupsPoints(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada", "di")
	c.only("ada")
	c.connect("di")()
	c.startCup("mastermind", options{})
	c.sleep(31)
	c.ok(c.control(Order{Action: "decide", Table: c.bracket().Final().Table, Number: 3}))
	if lines := c.results().Rounds[0].Lines; lines[3].Points != 100 {
		t.Errorf("the lines are %v", lines)
	}
}
