package handlers

import (
	"sync"

	"guessroom/handlers/hub"
	"guessroom/rules"
)

// Spectators who follow the same board or table share its painting and its memory. One caller
// can name a different one for each of thousands, so only so many are shown at once.
const (
	outlooksInARoom = 250
	outlooksInAll   = 2000
)

// An outlook is what some of a room's spectators have chosen to see.
type outlook struct {
	room     string
	audience hub.Audience
}

type outlooks struct {
	mu      sync.Mutex
	viewers map[outlook]int
	byRoom  map[string]int
}

// open returns what the spectator must call when they leave. One who has chosen nothing is never refused.
func (os *outlooks) open(o outlook) (leave func(), err error) {
	if o.audience == (hub.Audience{}) {
		return func() {}, nil
	}
	os.mu.Lock()
	defer os.mu.Unlock()
	if os.viewers[o] == 0 {
		if len(os.viewers) == outlooksInAll || os.byRoom[o.room] == outlooksInARoom {
			return nil, rules.TooMany.Refuse("too_many_boards", "Too many different boards are being watched. Watch the whole room instead.")
		}
		os.byRoom[o.room]++
	}
	os.viewers[o]++
	return func() { os.close(o) }, nil
}

func (os *outlooks) close(o outlook) {
	os.mu.Lock()
	defer os.mu.Unlock()
	if countDown(os.viewers, o) == 0 {
		countDown(os.byRoom, o.room)
	}
}

// countDown returns what is left, and keeps no zero.
func countDown[K comparable](counts map[K]int, key K) int {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
	return counts[key]
}
