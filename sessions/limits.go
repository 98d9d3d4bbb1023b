package sessions

import (
	"cmp"
	"time"
)

// Limits bound what a server holds. A zero field means its default.
type Limits struct {
	Rooms      int // stored on the server, and as many again for practice
	Players    int // in a room
	Spectators int // connected to a room
	Audience   int // spectators connected to the whole server
	Rounds     int // in a lesson
	Storage    int // MiB of database
	Memory     int // MiB of rooms in memory
	// Retain is how long a room is kept after its last use. By default it is kept for ever.
	Retain time.Duration
	// RetainClass is Retain for a room that has a class list. By default it is the same.
	RetainClass time.Duration
}

// The default Limits.
const (
	DefaultRooms      = 10_000
	DefaultPlayers    = 200
	DefaultSpectators = 10_000
	DefaultAudience   = 20_000
	DefaultRounds     = 200
	DefaultStorage    = 4096
	DefaultMemory     = 100
)

// MostPlayers bounds the limit on Players, so that a room keeps within rules.MostSeats.
const MostPlayers = 10_000

// These are the most MiB that one room may store. A class's year takes about 19.
const (
	RoomMiB     = 256
	PracticeMiB = 1
)

// OrDefaults returns the limits with the default in place of each zero.
func (l Limits) OrDefaults() Limits {
	return Limits{
		Rooms:       cmp.Or(l.Rooms, DefaultRooms),
		Players:     cmp.Or(l.Players, DefaultPlayers),
		Spectators:  cmp.Or(l.Spectators, DefaultSpectators),
		Audience:    cmp.Or(l.Audience, DefaultAudience),
		Rounds:      cmp.Or(l.Rounds, DefaultRounds),
		Storage:     cmp.Or(l.Storage, DefaultStorage),
		Memory:      cmp.Or(l.Memory, DefaultMemory),
		Retain:      l.Retain,
		RetainClass: cmp.Or(l.RetainClass, l.Retain),
	}
}

// Expiry returns when a room that was last used at the given time is deleted, or zero for never.
func (l Limits) Expiry(used time.Time, class bool) time.Time {
	switch {
	case l.Retain == 0:
		return time.Time{}
	case class:
		return used.Add(l.OrDefaults().RetainClass)
	}
	return used.Add(l.Retain)
}
