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

func TestARoomThatIsLoadingHoldsUpNoListOfRooms(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.connect(sessions.ID("ada"))
		c.order("list", "")
		loading := c.registry.slot("another")
		loading.mu.Lock() // as Get holds it, for as long as the log takes
		defer loading.mu.Unlock()
		if listed, census := c.registry.OnHomePage(), c.registry.Census(); len(listed) != 1 || census.Players != 1 {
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
		c.ok(c.do("host", Start{Game: "mastermind", Setter: "computer"}))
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
			before, second := heap(), newRoom(c.registry, c.id)
			c.ok(second.load(c.Context()))
			if weight, taken := second.weight.Load(), heap()-before; weight < taken*2/3 || weight > taken*3 {
				t.Errorf("%+v weighs %d, and takes %d", size, weight, taken)
			}
			second.evict()
		}
	})
}

func TestIdleRoomsGiveWayInMemoryAndNoneIsRefused(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.limits.Memory = 1
		c.restart(0)
		c.connect("ada")
		lesson := c.room()
		var idle []string
		for range 6 {
			c.grow(199, 1)
			idle = append(idle, c.id)
		}
		c.sleep(time.Minute.Seconds())
		for _, id := range idle {
			c.id = id
			if results := c.results(); len(results.Rounds) != 1 || len(results.Players) != 199 {
				t.Error("a room has lost something")
			}
			var weight int64
			for _, r := range c.registry.all() {
				weight += r.weight.Load()
			}
			if weight > 1<<20 || !slices.Contains(c.registry.all(), lesson) {
				t.Errorf("the rooms in memory take %d bytes, and must include the class that is playing", weight)
			}
		}
		if left := len(c.registry.all()); left > len(idle) {
			t.Errorf("all %d rooms fit, so this shows nothing", left)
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
		used := func() float64 {
			size, err := c.store.Size(c.Context())
			c.ok(err)
			return float64(size) / (4 << 20)
		}
		var fillers []string
		fillTo := func(share float64) {
			for used() < share {
				id := fmt.Sprint("filler", len(fillers))
				entry := sessions.Entry{Event: rules.Event{Kind: "filler", Data: make([]byte, 200<<10)}, At: time.Now()}
				c.ok(c.registry.store.Commit(sessions.Commit{Room: id, Filing: &sessions.Filing{}, Entries: []sessions.Entry{entry}}))
				fillers = append(fillers, id)
				time.Sleep(sweepTime)
				synctest.Wait()
			}
		}
		create := func() error {
			_, err := c.registry.Create(c.Context(), "other", "", "")
			return err
		}
		fillTo(0.5)
		if left, err := c.registry.store.Count(c.Context(), true); left != 1 {
			t.Errorf("%d practice rooms are left: %v", left, err)
		}
		c.ok(create())
		fillTo(0.75)
		c.refused("server_stored_full", create())
		c.ok(c.do("host", Start{Game: "mastermind", Setter: "computer"}))
		fillTo(1)
		c.refused("server_stored_full", c.try("ada", "guess", "0011"))
		c.results()

		for _, id := range fillers {
			c.ok(c.registry.store.Delete(id))
		}
		time.Sleep(2 * sweepTime)
		c.ok(c.try("ada", "guess", "0011"))
		c.ok(create())
	})
}
