package play

import (
	"maps"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/attendance"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/names"
)

// Unlogged is what a room in memory knows beside its log. A restart forgets all of it. Decide
// and View only read it.
type Unlogged struct {
	Attendance *attendance.Register
	// Languages are those that the seats read, for the names that the room makes up.
	Languages map[rules.Seat]names.Language

	games    map[table.ID]*unloggedGame
	callers  map[int]int // how many spectators are calling along in each round
	thinking bool        // a computer player is working out its move
}

// An unloggedGame is what stands beside the latest game at a table.
type unloggedGame struct {
	table *table.Table
	clock clock.Clock
	calls calls
	look  look
}

// NewUnlogged returns that of a room which knows of nobody, and in which no clock runs.
func NewUnlogged() *Unlogged {
	return &Unlogged{
		Attendance: attendance.New(), Languages: map[rules.Seat]names.Language{},
		games: map[table.ID]*unloggedGame{}, callers: map[int]int{},
	}
}

// Follow takes in what a decision means for attendance, once it has been applied.
func (u *Unlogged) Follow(d Decision, now time.Time) {
	if d.arriving != rules.Nobody {
		u.Attendance.Hear(d.arriving, now)
	}
	if d.callsRoll {
		u.Attendance.CallRoll(d.roll, now)
	}
}

// beside returns what stands beside a table's game, for reading. It is blank until Run has seen the game.
func (u *Unlogged) beside(t *table.Table) *unloggedGame {
	if g := u.games[t.ID()]; g != nil && g.table == t {
		return g
	}
	return &unloggedGame{table: t, clock: clock.New(t)}
}

// keep is beside for changing. It drops what stood beside the table's last game.
func (u *Unlogged) keep(t *table.Table) *unloggedGame {
	g, old := u.beside(t), u.games[t.ID()]
	if old != g && old != nil {
		u.callers[t.ID().Round] -= len(old.calls.bySpectator)
	}
	u.games[t.ID()] = g
	return g
}

// forgetPast drops what stands beside the games of rounds that the room no longer holds.
func (u *Unlogged) forgetPast(held *rounds) {
	maps.DeleteFunc(u.games, func(id table.ID, _ *unloggedGame) bool { return held.numbered(id.Round) == nil })
	maps.DeleteFunc(u.callers, func(round, _ int) bool { return held.numbered(round) == nil })
}
