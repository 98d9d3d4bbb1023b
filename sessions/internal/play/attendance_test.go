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

func TestSomebodyWhoWentJustBeforeARoundHasNoPartInItInAnyFormat(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"class", "tables", "own_pace", "cup"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			c := newClass(t, "ada", "ben", "cy", "di")
			c.only("ada", "ben", "cy")
			c.connect("di")()
			c.start("mastermind", "computer", options{"format": format})
			c.sleep(31)
			if state := c.view("host").You.Desk.Pupils[3].State; state != view.Away {
				t.Errorf("the desk has Di as %s", state)
			}
			c.win("ada")
			c.win("ben")
			c.win("cy")
			if !c.round().Ended {
				c.order("end", "")
			}

			played := c.results().Rounds[0]
			if _, scored := played.Lines[5]; scored || slices.Contains(played.Idle, 5) || len(played.Lines) != 3 {
				t.Errorf("the lines are %v, and the idle %v", played.Lines, played.Idle)
			}
		})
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
