package analysis

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A desk is a cache with one worker, whose keys say how many seconds they take.
type desk struct {
	*Cache[int, int]
	runs, running, cancelled atomic.Int32
}

func atDesk(t *testing.T, test func(*testing.T, *desk)) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1)
		defer pool.Close()
		test(t, &desk{Cache: NewCache[int, int](pool, 2)})
	})
}

func (d *desk) get(seconds int) error {
	_, err := d.Get(context.Background(), seconds, 1, func(ctx context.Context) (int, error) {
		defer d.running.Add(-1)
		d.runs.Add(1)
		if d.running.Add(1) > 1 || seconds < 0 {
			panic("overworked")
		}
		select {
		case <-time.After(time.Duration(seconds) * time.Second):
		case <-ctx.Done():
			d.cancelled.Add(1)
		}
		return seconds, ctx.Err()
	})
	return err
}

func TestAClassSharesOneRunAndTheOldestResultGoes(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		var class sync.WaitGroup
		for i := range 30 {
			class.Go(func() {
				if err := d.get(1 + i%2); err != nil {
					t.Error(err)
				}
			})
		}
		class.Wait()
		for _, step := range [][2]int{{1, 2}, {3, 3}, {1, 3}, {2, 4}} {
			if err := d.get(step[0]); err != nil || int(d.runs.Load()) != step[1] {
				t.Errorf("after %d: %d runs, %v", step[0], d.runs.Load(), err)
			}
		}
	})
}

func TestWorkGoesOnOnlyWhileItIsAskedFor(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		if first, second, third := d.get(50), d.get(50), d.get(50); !errors.Is(first, ErrBusy) || !errors.Is(second, ErrBusy) || third != nil || d.runs.Load() != 1 {
			t.Errorf("%v, %v, %v, in %d runs", first, second, third, d.runs.Load())
		}
		_ = d.get(1000)
		time.Sleep(wanted)
		if d.cancelled.Load() != 1 {
			t.Error("abandoned work went on")
		}
		if err := d.get(-1); err == nil || !strings.Contains(err.Error(), "overworked") || d.get(1) != nil {
			t.Errorf("a panic gave %v", err)
		}
	})
}

func TestQuickWorkDoesNotWaitBehindSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, slow := NewPool(1), NewPool(1)
		defer pool.Close()
		defer slow.Close()
		cache, began := NewCache[time.Duration, time.Duration](pool, 9).WithSlowLane(slow), time.Now()
		var asking sync.WaitGroup
		for _, c := range [][2]time.Duration{{15 * time.Second, 16 * time.Second}, {time.Millisecond, time.Second + time.Millisecond}} {
			asking.Go(func() {
				finished, err := cache.Get(t.Context(), c[0], 1, func(ctx context.Context) (time.Duration, error) {
					select {
					case <-time.After(c[0]):
					case <-ctx.Done():
					}
					return time.Since(began), ctx.Err()
				})
				if finished != c[1] || err != nil {
					t.Errorf("work of %v finished after %v: %v", c[0], finished, err)
				}
			})
			synctest.Wait()
		}
		asking.Wait()
	})
}

func TestOwnersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(1)
		defer pool.Close()
		cache := NewCache[string, int](pool, 100).InTurns(func(key string) string { return key[:1] })
		work := func(context.Context) (int, error) { time.Sleep(time.Second); return 0, nil }
		var asking sync.WaitGroup
		defer asking.Wait()
		for _, key := range []string{"a1", "a2", "a3", "a4", "a5"} {
			asking.Go(func() { _, _ = cache.Get(t.Context(), key, 1, work) })
		}
		synctest.Wait()
		began := time.Now()
		if _, err := cache.Get(t.Context(), "b1", 1, work); err != nil || time.Since(began) != 2*time.Second {
			t.Errorf("it took %v on the fake clock: %v", time.Since(began), err)
		}
	})
}
