package handlers

import (
	"sync"

	"guessroom/handlers/hub"
	"guessroom/rules"
)

// Spectators who follow the same board or table share its painting and its memory. One caller
// can name a different one for each of thousands, so only so many are shown at once.
const (
	followedInARoom = 250
	followedInAll   = 2000
)

// A followedBoard is what some of a room's spectators have chosen to see.
type followedBoard struct {
	room     string
	audience hub.Audience
}

type following struct {
	boards *quota

	mu      sync.Mutex
	viewers map[followedBoard]int
}

func newFollowing() *following {
	return &following{boards: newQuota(followedInARoom, followedInAll), viewers: map[followedBoard]int{}}
}

// open returns what the spectator must call when they leave. One who has chosen nothing is never refused.
func (f *following) open(b followedBoard) (leave func(), err error) {
	if b.audience == (hub.Audience{}) {
		return func() {}, nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.viewers[b] == 0 && !f.boards.take(b.room) {
		return nil, rules.TooMany.Refuse("too_many_boards", "Too many different boards are being watched. Watch the whole room instead.")
	}
	f.viewers[b]++
	return func() { f.close(b) }, nil
}

func (f *following) close(b followedBoard) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if countDown(f.viewers, b) == 0 {
		f.boards.release(b.room)
	}
}
