package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"

	"guessroom/sessions"
)

// ErrNoRoom is the error of looking for a room that is not stored.
var ErrNoRoom = errors.New("no such room")

// Replay hands a room's entries to apply, oldest first.
func (s *Store) Replay(ctx context.Context, room string, apply func(sessions.Entry) error) error {
	return s.ReplayPart(ctx, room, 0, math.MaxInt, apply)
}

// ReplayPart is Replay from one version of the room to another.
func (s *Store) ReplayPart(ctx context.Context, room string, from, to int, apply func(sessions.Entry) error) error {
	found := false
	err := s.each(ctx, `SELECT at, seat, round, table_number, request, kind, data FROM events WHERE room = ? AND seq > ? AND seq <= ? ORDER BY seq`, []any{room, from, to}, func(rows *sql.Rows) error {
		var r sessions.Entry
		var at int64
		if err := rows.Scan(&at, &r.Seat, &r.Round, &r.Table, &r.Request, &r.Kind, (*[]byte)(&r.Data)); err != nil {
			return err
		}
		r.At, found = time.UnixMilli(at), true
		return apply(r)
	})
	if err == nil && !found {
		return ErrNoRoom
	}
	return err
}

// Count returns how many rooms are stored: those for practice, or the others.
func (s *Store) Count(ctx context.Context, solo bool) (n int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM rooms WHERE solo = ?`, solo).Scan(&n)
	return n, err
}

// Missing returns those of some rooms that are not stored.
func (s *Store) Missing(ctx context.Context, rooms ...string) (missing []string, err error) {
	list, err := json.Marshal(rooms)
	if err != nil {
		return nil, err
	}
	err = s.each(ctx, `SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM rooms)`, []any{string(list)}, func(rows *sql.Rows) error {
		missing = append(missing, "")
		return rows.Scan(&missing[len(missing)-1])
	})
	return missing, err
}

// A HandleKind is one of the ways in which a room is found.
type HandleKind int

// The kinds of handle.
const (
	ByPIN HandleKind = iota
	ByKey
	ByPass // the hash of its code
)

// Find returns the id of the room that has a handle of the given kind.
func (s *Store) Find(ctx context.Context, kind HandleKind, handle string) (string, error) {
	queries := map[HandleKind]string{
		ByPIN:  `SELECT id FROM rooms WHERE pin = ?`,
		ByKey:  `SELECT id FROM rooms WHERE join_key = ?`,
		ByPass: `SELECT room FROM passes WHERE hash = ?`,
	}
	var id string
	err := s.reader.QueryRowContext(ctx, queries[kind], handle).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoRoom
	}
	return id, err
}

// A Summary is enough of a room to list it.
type Summary struct {
	ID, Title, PIN string
	Solo           bool
	Changed        time.Time
	Used           time.Time // Changed, or when its homework is due if that is later
}

// Hosted returns a host's rooms, the last changed first.
func (s *Store) Hosted(ctx context.Context, host sessions.ID) ([]Summary, error) {
	return s.summaries(ctx, `host = ?`, string(host))
}

// Rooms returns every room, the last changed first.
func (s *Store) Rooms(ctx context.Context) ([]Summary, error) { return s.summaries(ctx, `true`) }

// lastChange is the time of the last event of a row of rooms.
const lastChange = `coalesce((SELECT at FROM events WHERE room = rooms.id ORDER BY seq DESC LIMIT 1), 0)`

// lastUse is when it last counts as used.
const lastUse = `max(due, ` + lastChange + `)`

func (s *Store) summaries(ctx context.Context, condition string, args ...any) ([]Summary, error) {
	var rooms []Summary
	err := s.each(ctx, `
		SELECT id, title, coalesce(pin, ''), solo, due, `+lastChange+` AS changed
		FROM rooms WHERE `+condition+` ORDER BY changed DESC`, args, func(rows *sql.Rows) error {
		var r Summary
		var due, changed int64
		if err := rows.Scan(&r.ID, &r.Title, &r.PIN, &r.Solo, &due, &changed); err != nil {
			return err
		}
		r.Changed, r.Used = time.UnixMilli(changed), time.UnixMilli(max(changed, due))
		rooms = append(rooms, r)
		return nil
	})
	return rooms, err
}

func (s *Store) each(ctx context.Context, query string, args []any, scan func(*sql.Rows) error) error {
	rows, err := s.reader.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports what matters
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
