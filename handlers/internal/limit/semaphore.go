package limit

import "sync"

// A Semaphore bounds how many of something are in use, in each room and in all.
// It refuses, and never waits. It is safe for concurrent use.
type Semaphore struct {
	inRoom, inAll int
	refusal       error

	mu      sync.Mutex
	holders map[place]int
	places  map[string]int // how many places each room has in use
}

// A place is one of the things in use.
type place struct {
	room  string
	thing any
}

func newSemaphore(inRoom, inAll int, refusal error) *Semaphore {
	return &Semaphore{inRoom: inRoom, inAll: inAll, refusal: refusal, holders: map[place]int{}, places: map[string]int{}}
}

// Acquire takes a place in a room, which the caller must release.
func (s *Semaphore) Acquire(room string) (release func(), err error) {
	return s.Share(room, new(byte))
}

// Share is Acquire for a thing that takes one place however many use it. The thing must be comparable.
func (s *Semaphore) Share(room string, thing any) (release func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := place{room, thing}
	if s.holders[p] == 0 {
		if len(s.holders) == s.inAll || s.places[room] == s.inRoom {
			return nil, s.refusal
		}
		s.places[room]++
	}
	s.holders[p]++
	return func() { s.release(p) }, nil
}

func (s *Semaphore) release(p place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if countDown(s.holders, p) == 0 {
		countDown(s.places, p.room)
	}
}

// countDown takes one from a count and returns what is left. It keeps no zero in the map.
func countDown[K comparable](counts map[K]int, key K) int {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
	return counts[key]
}
