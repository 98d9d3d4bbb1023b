package play

import (
	"fmt"
	"testing"

	"guessroom/rules"
	"guessroom/sessions"
)

func TestAClaimEndsSeatedWithAQuestionOrWaiting(t *testing.T) {
	t.Parallel()
	const seated, question, waiting = "seat %d", "question about seat %d", "waiting"
	for name, test := range map[string]struct {
		who   sessions.ID
		claim Claim
		want  string
	}{
		"a listed name":                      {"new", Claim{Name: "zoë", Unsure: true}, fmt.Sprintf(seated, 4)},
		"a name that is not listed":          {"new", Claim{Name: "Cem", Unsure: true}, fmt.Sprintf(question, 0)},
		"the same, when it is meant":         {"new", Claim{Name: "Cem", Unsure: true, Unlisted: true}, fmt.Sprintf(seated, 5)},
		"the same, from a program":           {"new", Claim{Name: "Cem", Program: true}, fmt.Sprintf(seated, 5)},
		"a player's name":                    {"new", Claim{Name: "ADA", Unsure: true}, fmt.Sprintf(question, 2)},
		"the same, from another pupil":       {"new", Claim{Name: "ADA", Unsure: true, Another: true}, fmt.Sprintf(seated, 5)},
		"that player's seat":                 {"new", Claim{Seat: 2, Unsure: true}, waiting},
		"its own name again":                 {"ada", Claim{Name: "Ada", Unsure: true}, fmt.Sprintf(seated, 2)},
		"another name on a seated device":    {"ada", Claim{Name: "Zoë", Unsure: true}, fmt.Sprintf(question, 0)},
		"the same, in place of its seat":     {"ada", Claim{Name: "Zoë", Unsure: true, Instead: 2}, fmt.Sprintf(seated, 4)},
		"the host, trying the PIN out":       {"host", Claim{Name: "Sir", Unsure: true}, fmt.Sprintf(question, 0)},
		"the host, who means to play":        {"host", Claim{Name: "Sir", Unsure: true, HostPlays: true}, fmt.Sprintf(seated, 1)},
		"a removed device, asking to return": {"ben", Claim{Name: "Cem", AskHost: true}, waiting},
	} {
		c := newClass(t, "ada", "ben")
		c.order("class_list", "Zoë")
		c.onSeats("remove", "3")
		before := c.state.Version()
		outcome, err := c.enact(Sender{Who: test.who}, test.claim)
		c.ok(err)
		got := fmt.Sprintf(seated, c.state.Seat(test.who))
		switch {
		case outcome.Question != nil && c.state.Version() == before:
			got = fmt.Sprintf(question, outcome.Question.Namesake)
		case outcome.Waiting && c.state.Seat(test.who) == rules.Nobody:
			got = waiting
		}
		if got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
}

func TestAClaimIsNoSignOfLifeFromTheSeatThatItGivesUp(t *testing.T) {
	t.Parallel()
	c := newClass(t, "laptop", "ben")
	c.only("ben")
	c.race(nil, nil)
	c.ok(c.claim("laptop", Claim{Name: "Cem", Instead: 2}))
	c.solve("ben", 1)
	c.solve("laptop", 1)
	if line, scored := c.results().Rounds[0].Lines[2]; scored {
		t.Errorf("last week's user of the laptop has %+v", line)
	}
}
