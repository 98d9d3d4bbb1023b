package room

import (
	"fmt"
	"testing"

	"guessroom/sessions"
)

func TestARoomAtItsBudgetCanStillBeReadEndedAndDeleted(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		r, err := c.registry.Practise(c.Context(), "host", "mastermind", nil)
		c.ok(err)
		c.id = r.ID()
		for range 49 {
			c.order("add_computer", "easy")
		}
		all := Order{Action: "pick_name"}
		for seat := range 50 {
			all.Seat += fmt.Sprint(seat+1, ",")
		}
		for orders := 0; c.control(all) == nil; orders++ {
			if orders > 240 { // which is still within the host's allowance of requests
				t.Fatal("the log has no end")
			}
		}
		c.restart(0)
		c.refused("room_stored_full", c.control(all))
		c.refused("room_stored_full", c.try("host", "guess", "0011"))
		if len(c.results().Players) != 50 {
			t.Error("its results cannot be read")
		}
		if again, err := c.registry.Practise(c.Context(), "host", "mastermind", nil); err != nil || again.ID() == c.id {
			t.Errorf("practice does not go on in a new room: %v", err)
		}
		c.order("close", "")
		c.order("delete", "")
	})
}

func TestANewPINForgivesThoseWhoCameAndWent(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		c.limits.Players = 3
		c.restart(0)
		c.order("class_list", "Ada")
		comeAndGo := func() (times int) {
			for c.room().Join("eve", Arrival{Name: "Eve"}) == nil {
				c.ok(c.room().Leave("eve"))
				times++
			}
			return times
		}
		if times := comeAndGo(); times != 14 {
			t.Errorf("she came %d times", times)
		}
		c.ok(c.room().Join("ada", Arrival{Name: "Ada"}))
		c.order("new_pin", "")
		c.restart(0)
		c.ok(c.room().Join("ben", Arrival{Name: "Ben"}))
		for range 9 {
			c.order("new_pin", "")
			comeAndGo()
		}
		if seats := len(c.room().seats); seats > 61 {
			t.Errorf("the room has %d seats", seats)
		}
	})
}

func TestARoomThatIsLoadingHoldsUpNoListOfRooms(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.connect(sessions.ID("ada"))
		c.order("list", "")
		loading := c.registry.slot("another")
		loading.mu.Lock() // as Get holds it, for as long as the log takes
		defer loading.mu.Unlock()
		if listed, census := c.registry.Listed(), c.registry.Census(); len(listed) != 1 || census.Players != 1 {
			t.Errorf("%d listed, and %+v", len(listed), census)
		}
	})
}
