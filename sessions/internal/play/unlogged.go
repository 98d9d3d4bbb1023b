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

// Unlogged is the data of a room in memory that is not in its log, and that a restart forgets.
// Decide and View only read it.
type Unlogged struct {
	Attendance *attendance.Register
	// Languages are those that the seats read, for the names that the room makes up.
	Languages map[rules.Seat]names.Language

	games    map[table.ID]*unloggedGame
	featured map[int]int // the table that the wall shows in each cup
	callers  map[int]int // how many spectators are calling along in each round
	thinking bool        // a Thought is being worked out
}

// An unloggedGame is the unlogged data of a table's latest game.
type unloggedGame struct {
	table *table.Table
	clock clock.Clock
	calls calls
	look  look
}

// NewUnlogged returns an Unlogged in which nobody is here and no clock runs.
func NewUnlogged() *Unlogged {
	return &Unlogged{
		Attendance: attendance.New(), Languages: map[rules.Seat]names.Language{},
		games: map[table.ID]*unloggedGame{}, featured: map[int]int{}, callers: map[int]int{},
	}
}

// Follow updates attendance after a decision has been applied.
func (u *Unlogged) Follow(d Decision, now time.Time) {
	if d.arriving != rules.Nobody {
		u.Attendance.Hear(d.arriving, attendance.OnClass, now)
	}
	if d.moving.B != rules.Nobody {
		u.Attendance.Move(d.moving.A, d.moving.B, now)
	}
	if d.callsRoll {
		u.Attendance.CallRoll(d.roll, now)
	}
}

// beside returns the unlogged data of a table's game. For a game that is not yet tracked it returns
// blank data, which it does not store.
func (u *Unlogged) beside(t *table.Table) *unloggedGame {
	if g := u.games[t.ID()]; g != nil && g.table == t {
		return g
	}
	return &unloggedGame{table: t, clock: clock.New(t)}
}

// track returns the unlogged data of a table's game, for a caller that will change it. It stores
// blank data for a new game, in place of the data of the table's last game.
func (u *Unlogged) track(t *table.Table) *unloggedGame {
	g, old := u.beside(t), u.games[t.ID()]
	if old != g && old != nil {
		u.callers[t.ID().Round] -= len(old.calls.bySpectator)
	}
	u.games[t.ID()] = g
	return g
}

// forgetPast drops the unlogged data of rounds that the room no longer holds.
func (u *Unlogged) forgetPast(held *rounds) {
	maps.DeleteFunc(u.games, func(id table.ID, _ *unloggedGame) bool { return held.numbered(id.Round) == nil })
	maps.DeleteFunc(u.featured, func(round, _ int) bool { return held.numbered(round) == nil })
	maps.DeleteFunc(u.callers, func(round, _ int) bool { return held.numbered(round) == nil })
}
