package gate

import (
	"container/list"
	"sync"
	"time"
)

// A queue is the connections and bodies that the server is waiting for, oldest first.
type queue struct {
	most  int
	grace time.Duration

	mu      sync.Mutex
	waiters list.List
	places  map[any]*list.Element
}

type waiter struct {
	key    any
	since  time.Time
	cutOff func()
}

func newQueue(most int, grace time.Duration) *queue {
	return &queue{most: most, grace: grace, places: map[any]*list.Element{}}
}

// add puts a waiter at the end, and cuts off the oldest while there are too many.
// cutOff is called under the queue's lock, so never after remove has returned.
func (q *queue) add(key any, cutOff func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.delete(key)
	q.places[key] = q.waiters.PushBack(waiter{key, time.Now(), cutOff})
	for q.waiters.Len() > q.most {
		oldest := q.waiters.Front().Value.(waiter)
		if time.Since(oldest.since) < q.grace {
			return
		}
		q.delete(oldest.key)
		oldest.cutOff()
	}
}

// remove reports whether the waiter was still in the queue.
func (q *queue) remove(key any) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.delete(key)
}

func (q *queue) delete(key any) bool {
	place, ok := q.places[key]
	if ok {
		q.waiters.Remove(place)
		delete(q.places, key)
	}
	return ok
}
