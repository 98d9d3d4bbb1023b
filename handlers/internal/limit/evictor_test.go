package limit

import (
	"testing"
	"testing/synctest"
	"time"
)

type waiter struct{ cut *int }

func (w *waiter) CutOff() { *w.cut++ }

func TestACrowdIsCutOnlyOnceItHasStalled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const grace = 2 * time.Second
		e, cut := NewEvictor(2, grace), 0
		first := &waiter{&cut}
		e.Add(first, 1)
		for range 9 {
			e.Add(&waiter{&cut}, 1)
		}
		atOnce := cut
		e.Remove(first)
		time.Sleep(grace)
		e.Add(&waiter{}, 1)
		if atOnce != 0 || cut != 8 {
			t.Errorf("%d were cut off at once, and %d once they had stalled", atOnce, cut)
		}
	})
}
