package room

import (
	"testing"
	"time"

	"guessroom/sessions"
	"guessroom/sessions/internal/keeper"
)

func TestARoomIsDeletedOnItsDateUnlessItIsUsed(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"Ada"}, func(c *class) {
		const retain = 5 * time.Hour
		c.limits.Retain = retain
		c.restart(retain - time.Minute)
		if left := time.Until(c.view("host").You.Desk.Expiry); left != time.Minute {
			c.Fatalf("the host is told %v", left)
		}
		c.order("close", "")
		c.sleep((retain - time.Minute).Seconds())
		c.order("keep", "")
		c.connect("Ada") // a pupil's looking is not using
		c.room().Renew("Ada")
		c.sleep((retain - time.Minute).Seconds())
		c.view("Ada")
		c.sleep((time.Minute + keeper.ExpireTime + sweepTime).Seconds())
		_, err := c.registry.Get(c.Context(), c.id)
		c.refused("no_room", err)
	})
}

func TestPracticeRoomsGiveWayToEachOtherAndNeverToAClass(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		c.limits.Rooms = 2
		c.restart(0)
		var rooms []*Room
		for _, who := range []sessions.ID{"Ada", "Ben", "Ada", "Cem"} {
			r, err := c.registry.Practise(c.Context(), nil, who, "mastermind", nil)
			c.ok(err)
			rooms = append(rooms, r)
			c.sleep(sweepTime.Seconds() + 1)
		}
		_, err := c.registry.Get(c.Context(), rooms[1].ID())
		c.refused("no_room", err)
		c.ok(errorOf(rooms[0].Do(Request{Who: "Ada"}, Move{Name: "guess", Value: "0123"})))
		c.view("host")
		_, err = c.registry.Create(c.Context(), "another host", "", "")
		c.ok(err)
	})
}

func TestAServerThatIsStoppingAdvancesNoStep(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"Ada"}, func(c *class) {
		c.start("highlow", "computer", options{"seconds": "10"})
		c.sleep(9)
		c.registry.Freeze()
		c.sleep(3)
		c.restart(time.Second)
		c.wantCards(1)
		c.sleep(10)
		c.wantCards(2)
	})
}

// shiftLog restarts with every event so much later, as if the clock had jumped the other way.
func (c *class) shiftLog(by time.Duration) {
	c.Helper()
	c.tamper(`UPDATE events SET at = at + ?`, by.Milliseconds())
}

func (c *class) wantStored(want int) {
	c.Helper()
	c.sleep(0)
	got, err := c.store.Count(c.Context(), false)
	c.ok(err)
	if got != want {
		c.Fatalf("%d rooms are stored, want %d", got, want)
	}
}

func TestAJumpOfTheClockDeletesNothingForADay(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	inClass(t, nil, func(c *class) {
		c.limits.Retain = 90 * day
		c.shiftLog(-365 * day)
		c.wantStored(1)
		c.restart(23 * time.Hour)
		c.wantStored(1)

		c.Log("a clock that is put right takes the warning back")
		c.shiftLog(365 * day)
		c.restart(2 * day)
		c.shiftLog(-365 * day)
		c.wantStored(1)

		c.Log("a server that is started once a week still deletes")
		c.restart(7 * day)
		c.wantStored(0)
	})
}

func TestTheHostsOpeningARoomPutsItsDeletionOff(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		c.limits.Retain = 90 * 24 * time.Hour
		for range 3 {
			c.restart(89 * 24 * time.Hour)
			c.wantStored(1)
			c.room().Renew("host")
			c.room().Renew("host")
		}
		if got := c.view("host").Version; got != 4 {
			c.Errorf("the log has %d events, want one for each day", got)
		}
	})
}

func TestDeletedRoomsAreErasedAtOnceButOnlyOnceAMinute(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		wantUnerased := func(want bool) {
			c.Helper()
			got, err := c.store.Unerased(c.Context())
			c.ok(err)
			if got != want {
				c.Fatalf("unerased = %v", got)
			}
		}
		deleteOne := func() {
			r, err := c.registry.Create(c.Context(), "other", "", "")
			c.ok(err)
			_, err = r.Do(Request{Who: "other"}, Order{Action: "delete"})
			c.ok(err)
			wantUnerased(true)
		}
		deleteOne()
		c.sleep(7)
		wantUnerased(false)
		deleteOne()
		for second := 0; second < 66; second += 2 {
			c.order("keep", "")
			c.sleep(2)
			if second == 40 {
				wantUnerased(true)
			}
		}
		wantUnerased(false)
	})
}

func TestOpenHomeworkKeepsItsRoom(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	inClass(t, []string{"ada"}, func(c *class) {
		c.limits.Retain = day
		c.start("mastermind", "", options{"format": "own_pace", "due": time.Now().Add(3 * day).Format(time.RFC3339)})
		c.restart(2 * day)
		c.wantStored(1)
		c.order("set_due", time.Now().Add(5*day).Format(time.RFC3339))
		c.restart(5*day - time.Second)
		c.wantStored(1)
		c.move("ada", "guess", "0123")
	})
}
