package paint

import (
	"math/rand/v2"
	"time"

	"guessroom/handlers/internal/hub"
)

const (
	// phoneRate is the bytes a second that others' progress may send to a phone.
	phoneRate = 8000
	// The gap after a painting is at least paintShare times as long as the painting took, so that no one
	// channel fills a core.
	paintShare = 5
	// longestGap bounds what phoneRate and paintShare ask for.
	longestGap = 3 * time.Second
)

// A pace is what the gaps of a channel depend on, beside the cost of its pictures.
type pace struct {
	reader     Reader
	racing     bool // every player is Apart
	overloaded bool
}

// gap returns the least time between frames of others' progress. Frames cost more than
// anything else that the server does.
func (p pace) gap(cost hub.Cost) time.Duration {
	sending := time.Duration(cost.Bytes) * time.Second / phoneRate
	var least time.Duration
	switch {
	case p.overloaded: // the core is left to the moves themselves
		least = spread(2 * time.Second)
	case p.reader == Projector: // a projector is one page, and no phone
		least, sending = 50*time.Millisecond, 0
	case p.reader == Spectator:
		least = 100 * time.Millisecond
	case p.racing: // racers are looking at their own boards
		least = spread(time.Second)
	default:
		least = spread(250 * time.Millisecond)
	}
	return max(least, min(max(sending, paintShare*cost.Time), longestGap))
}

// spread lengthens a gap by up to a half. Rooms that began together, as all do after a
// restart, would otherwise send their frames together for ever, and moves would wait for that.
func spread(gap time.Duration) time.Duration { return gap + time.Duration(rand.Int64N(int64(gap/2))) }
