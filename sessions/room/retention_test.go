package room

import (
	"testing"
	"time"

	"guessroom/sessions"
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
		c.connect("Ada") // looking is not using
		c.sleep((retain - time.Minute).Seconds())
		c.view("Ada")
		c.sleep((time.Minute + expireTime + noticeTime).Seconds())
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
			r, err := c.registry.Practise(c.Context(), who, "mastermind", nil)
			c.ok(err)
			rooms = append(rooms, r)
			c.sleep(noticeTime.Seconds() + 1)
		}
		_, err := c.registry.Get(c.Context(), rooms[1].ID())
		c.refused("no_room", err)
		c.ok(rooms[0].Move("Ada", "guess", "0123", ""))
		c.view("host")
		_, err = c.registry.Create(c.Context(), "another host", "")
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
