package room

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

func TestARoomAtItsBudgetCanStillBeReadEndedAndDeleted(t *testing.T) {
	t.Parallel()
	inClass(t, nil, func(c *class) {
		r, err := c.registry.Practise(c.Context(), nil, "host", "mastermind", nil)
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
		for _, action := range []string{"pause", "lock", "hide_names", "close_watch", "scores"} {
			c.order(action, "")
		}
		if len(c.results().Players) != 50 {
			t.Error("its results cannot be read")
		}
		if again, err := c.registry.Practise(c.Context(), nil, "host", "mastermind", nil); err != nil || again.ID() == c.id {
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

// grow gives a new room computer players, and rounds that they have a part in.
func (c *class) grow(players, rounds int) {
	r, err := c.registry.Create(c.Context(), "host", "", "")
	c.ok(err)
	c.id = r.ID()
	for range players {
		c.order("add_computer", "easy")
		time.Sleep(time.Second / changesPerSecond)
	}
	for range rounds {
		c.ok(r.Request("host", "").Start("mastermind", "computer", nil))
		c.order("end", "")
		time.Sleep(2 * time.Second / changesPerSecond)
	}
}

// It is not parallel, since it reads the whole heap.
func TestARoomsWeightIsNearItsMemory(t *testing.T) {
	heap := func() int64 {
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	inClass(t, nil, func(c *class) {
		for _, size := range []struct{ players, rounds int }{{199, 1}, {30, 100}, {199, 40}} {
			c.grow(size.players, size.rounds)
			before, second := heap(), c.registry.newRoom(c.id)
			c.ok(second.load(c.Context()))
			if weight, taken := second.weight.Load(), heap()-before; weight < taken*2/3 || weight > taken*3 {
				t.Errorf("%+v weighs %d, and takes %d", size, weight, taken)
			}
			second.evict()
		}
	})
}

func TestTheHeaviestRoomsGiveWayInMemory(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.limits.Memory = 1
		c.restart(0)
		c.connect("ada")
		lesson := c.room()
		var heavy []*Room
		for range 2 {
			c.grow(100, 15)
			heavy = append(heavy, c.room())
			if len(heavy) == 1 {
				c.connect("host")
				c.ok(c.room().Request("host", "").Start("mastermind", "computer", nil))
				c.order("end", "")
			}
		}
		time.Sleep(noticeTime)
		synctest.Wait()
		if rooms := c.registry.open(); len(rooms) != 2 || !slices.Contains(rooms, lesson) || !slices.Contains(rooms, heavy[1]) {
			t.Fatalf("%d rooms are left, which should be the class and the lighter of the two", len(rooms))
		}
		_, err := c.registry.Get(c.Context(), heavy[0].ID())
		c.refused("no_memory", err)

		time.Sleep(barTime)
		c.id = heavy[0].ID()
		if len(c.results().Rounds) != 16 {
			t.Error("it has lost something")
		}
		if rooms := c.registry.open(); len(rooms) != 2 || !slices.Contains(rooms, lesson) {
			t.Errorf("%d rooms are left, and the idle one should have made way", len(rooms))
		}
	})
}

func TestAFullServerStopsPracticeThenNewRoomsThenMoves(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.limits.Storage = 4
		c.restart(0)
		for _, who := range []sessions.ID{"a", "b", "c"} {
			_, err := c.registry.Practise(c.Context(), nil, who, "highlow", nil)
			c.ok(err)
		}
		var fillers []string
		fillTo := func(share float64) {
			for c.registry.storageUsed() < share {
				id := fmt.Sprint("filler", len(fillers))
				record := store.Record{Event: rules.Event{Kind: "filler", Data: make([]byte, 200<<10)}, At: time.Now()}
				c.ok(c.registry.store.Commit(store.Commit{Room: id, Entry: &store.Entry{}, Records: []store.Record{record}}))
				fillers = append(fillers, id)
				time.Sleep(noticeTime)
				synctest.Wait()
			}
		}
		create := func() error {
			_, err := c.registry.Create(c.Context(), "other", "", "")
			return err
		}
		fillTo(practiceGivesWay)
		if left, err := c.registry.store.Count(c.Context(), true); left != 1 {
			t.Errorf("%d practice rooms are left: %v", left, err)
		}
		c.ok(create())
		fillTo(newRoomsStop)
		c.refused("server_stored_full", create())
		c.ok(c.room().Request("host", "").Start("mastermind", "computer", nil))
		fillTo(1)
		c.refused("server_stored_full", c.try("ada", "guess", "0011"))
		c.results()

		for _, id := range fillers {
			c.ok(c.registry.store.Delete(id))
		}
		time.Sleep(2 * noticeTime)
		c.ok(c.try("ada", "guess", "0011"))
		c.ok(create())
	})
}
