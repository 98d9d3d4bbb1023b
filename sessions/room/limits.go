package room

import (
	"cmp"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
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
	// Retain is how long a room is kept after its last change. By default, for ever.
	Retain time.Duration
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

func (l Limits) orDefaults() Limits {
	return Limits{
		Rooms: cmp.Or(l.Rooms, DefaultRooms), Players: cmp.Or(l.Players, DefaultPlayers), Rounds: cmp.Or(l.Rounds, DefaultRounds),
		Spectators: cmp.Or(l.Spectators, DefaultSpectators), Audience: cmp.Or(l.Audience, DefaultAudience), Retain: l.Retain,
		Storage: cmp.Or(l.Storage, DefaultStorage), Memory: cmp.Or(l.Memory, DefaultMemory),
	}
}

// These limits are a seat's own, so that one pupil's loop slows nobody else.
// No person comes near them, and a program only when it has run away.
const (
	changesPerSecond = 20
	changesAtOnce    = 300
	pagesPerSeat     = 16
	// seatsPerPlayer bounds the seats of those who left or were removed, which
	// do not count as players.
	seatsPerPlayer = 5
	// forgivings is how many times over that bound can be reached, with a new PIN each time.
	forgivings = 4
	// fullLessons is how many lessons of the most rounds a room holds.
	fullLessons = 5
)

// spend takes one change from the seat's allowance.
func (r *Room) spend(s rules.Seat) error {
	if r.allowances[s] == nil {
		r.allowances[s] = rate.NewLimiter(changesPerSecond, changesAtOnce)
	}
	if !r.allowances[s].Allow() {
		return rules.TooMany.RefuseN("too_fast", "That is more than %d request a second. Wait a moment and try again.", "That is more than %d requests a second. Wait a moment and try again.", changesPerSecond)
	}
	return nil
}

// checkRoomFor refuses more players than the room takes.
func (r *Room) checkRoomFor(more int) error {
	if most := r.registry.limits.Players; more > 0 && len(r.where((*seat).occupies))+more > most {
		return rules.TooMany.RefuseN("room_full", "This room is full. It takes %d player.", "This room is full. It takes %d players.", most)
	}
	return nil
}
