package handlers

import "sync"

// A quota bounds how many of something are in use, in each room and in all.
type quota struct {
	inRoom, inAll int

	mu     sync.Mutex
	byRoom map[string]int
	all    int
}

func newQuota(inRoom, inAll int) *quota {
	return &quota{inRoom: inRoom, inAll: inAll, byRoom: map[string]int{}}
}

// take reports whether there was one left, which must then be released.
func (q *quota) take(room string) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.all == q.inAll || q.byRoom[room] == q.inRoom {
		return false
	}
	q.all++
	q.byRoom[room]++
	return true
}

func (q *quota) release(room string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.all--
	countDown(q.byRoom, room)
}

// countDown returns what is left, and keeps no zero.
func countDown[K comparable](counts map[K]int, key K) int {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
	return counts[key]
}
