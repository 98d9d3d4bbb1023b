package limit

import (
	"container/list"
	"sync"
	"time"
)

// A Waiter is something that the server holds while it waits for a caller. It must be comparable.
type Waiter interface {
	// CutOff ends the wait. It is called under the Evictor's lock, so never after Remove has returned.
	CutOff()
}

// An Evictor keeps waiters within a budget by cutting off the oldest. Refusing the newest
// would let stalled callers shut everybody else out. It is safe for concurrent use.
type Evictor struct {
	budget int
	grace  time.Duration

	mu     sync.Mutex
	queue  list.List // the entries, oldest first
	places map[Waiter]*list.Element
	held   int
}

type entry struct {
	waiter Waiter
	cost   int
	since  time.Time
}

// NewEvictor returns an Evictor that cuts off no waiter before it has had its grace.
func NewEvictor(budget int, grace time.Duration) *Evictor {
	return &Evictor{budget: budget, grace: grace, places: map[Waiter]*list.Element{}}
}

// Add makes w the newest waiter, and cuts off older ones while the budget is exceeded.
func (e *Evictor) Add(w Waiter, cost int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.remove(w)
	e.held += cost
	for e.held > e.budget && e.queue.Len() > 0 {
		oldest := e.queue.Front().Value.(entry)
		if time.Since(oldest.since) < e.grace {
			break
		}
		e.remove(oldest.waiter)
		oldest.waiter.CutOff()
	}
	e.places[w] = e.queue.PushBack(entry{w, cost, time.Now()})
}

// Remove reports whether w was still waiting.
func (e *Evictor) Remove(w Waiter) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.remove(w)
}

// Held returns the cost of all the waiters.
func (e *Evictor) Held() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.held
}

func (e *Evictor) remove(w Waiter) bool {
	place, ok := e.places[w]
	if ok {
		e.held -= e.queue.Remove(place).(entry).cost
		delete(e.places, w)
	}
	return ok
}
