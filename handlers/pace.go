package handlers

import (
	"math/rand/v2"
	"time"

	"guessroom/handlers/hub"
	"guessroom/rules"
	"guessroom/sessions/view"
)

// The least time between frames of others' progress.
const (
	wallGap     = 50 * time.Millisecond // it is one page
	watchGap    = 100 * time.Millisecond
	seatsGap    = 250 * time.Millisecond
	racersGap   = time.Second     // they are looking at their own boards
	overloadGap = 2 * time.Second // which leaves the core to the moves themselves
)

// phoneRate is the bytes a second that others' progress may send to a phone.
const phoneRate = 8000

// pace returns a hub.Picture's Gap and Rate.
func (s *Server) pace(where stand, racing bool) (gap time.Duration, rate int) {
	switch {
	case s.overloaded():
		return spread(overloadGap), phoneRate
	case where == onWall:
		return wallGap, 0
	case where == watching:
		return watchGap, phoneRate
	case racing:
		return spread(racersGap), phoneRate
	}
	return spread(seatsGap), phoneRate
}

// spread lengthens a gap by up to a half. Rooms that began together, as all do after a
// restart, would otherwise send their frames together for ever, and moves would wait for that.
func spread(gap time.Duration) time.Duration {
	return gap + time.Duration(rand.Int64N(int64(gap/2)))
}

// allApart needs only the audiences that were painted, since every one that is not Apart is.
func allApart(painted []hub.Own, audiences []hub.Audience) bool {
	for i, own := range painted {
		if !own.Apart && rules.Seat(audiences[i].Seat) != view.Host {
			return false
		}
	}
	return true
}
