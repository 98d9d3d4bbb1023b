package play

import (
	"errors"
	"strings"
	"testing"
	"time"

	"guessroom/sessions"
)

// runFailing runs the whole room on a store that takes some time to fail each command. It returns
// how long the Run took.
func (c *class) runFailing(each time.Duration) time.Duration {
	c.Helper()
	began := c.now
	agenda := Run(c.state, c.moment, Scope{}, func(Command) error {
		c.now = c.now.Add(each)
		if c.now.Sub(began) > time.Minute {
			c.Fatal("Run goes on trying")
		}
		return errors.New("the store is busy")
	})
	if agenda.Err == nil || !agenda.Wake.After(c.now) {
		c.Fatalf("Run reports %v, and asks to be woken in %v", agenda.Err, c.until(agenda.Wake))
	}
	c.alarm = agenda.Wake
	return c.now.Sub(began)
}

func TestATimeOutThatFailsSlowlyIsTriedAgainLater(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.connect("host", "ada")
	c.start("mastermind", "computer", options{"seconds": "20"})
	c.now = c.now.Add(20 * time.Second)
	if took := c.runFailing(2 * time.Second); took != 2*time.Second {
		t.Errorf("Run took %v, want one attempt of 2s", took)
	}
	c.sleep(0.9)
	if c.table().Over {
		t.Error("the time-out was tried again within a second")
	}
	c.sleep(0.1)
	if !c.table().Over {
		t.Error("the time-out was not tried again")
	}
}

func TestAFailingStoreHoldsARunForSecondsHoweverMuchIsDue(t *testing.T) {
	t.Parallel()
	for _, o := range []options{{"sides": "teams", "seconds": "20"}, {"format": "own_pace", "seconds": "20"}} {
		for _, each := range []time.Duration{600 * time.Millisecond, 2 * time.Second} {
			c := newClass(t, pupils(12)...)
			for _, p := range pupils(12) {
				c.connect(sessions.ID(p))
			}
			c.start("mastermind", "computer", o)
			c.now = c.now.Add(20 * time.Second)
			if took := c.runFailing(each); took > 2*time.Second {
				t.Errorf("with %v and failures of %v each, Run took %v", o, each, took)
			}
		}
	}
}

func TestAWakeForALoggedTimeIsOnTheMonotonicClock(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.now = time.Now()
	c.start("mastermind", "computer", options{"format": "own_pace", "due": c.now.Add(20 * time.Second).Format(time.RFC3339)})
	if left := c.until(c.alarm); left > 20*time.Second || !strings.Contains(c.alarm.String(), " m=") {
		t.Errorf("the alarm is at %v, in %v", c.alarm, left)
	}
}
