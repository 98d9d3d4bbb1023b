package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"guessroom/sessions"
)

// These are facts about a row of rooms.
const (
	lastVersion = `coalesce((SELECT max(seq) FROM events WHERE events.room = rooms.id), 0)`
	lastChange  = `coalesce((SELECT at FROM events WHERE events.room = rooms.id ORDER BY seq DESC LIMIT 1), 0)`
	lastUse     = `max(due, ` + lastChange + `)`
)

// Count returns how many rooms are stored: those for practice, or the others.
func (s *Store) Count(ctx context.Context, solo bool) (n int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM rooms WHERE solo = ?`, solo).Scan(&n)
	return n, err
}

// Missing returns those of some rooms that are not stored.
func (s *Store) Missing(ctx context.Context, rooms ...string) ([]string, error) {
	return column[string](ctx, s.reader, `SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM rooms)`, asJSON{rooms})
}

// A HandleKind is one of the ways in which a room is found.
type HandleKind int

// The kinds of handle.
const (
	ByPIN HandleKind = iota
	ByKey
	ByPass // the hash of a pass or a personal code
)

// Find returns the id of the room that has a handle of the given kind.
func (s *Store) Find(ctx context.Context, kind HandleKind, handle string) (string, error) {
	queries := map[HandleKind]string{ //nolint:gosec // these are queries, not passwords
		ByPIN:  `SELECT id FROM rooms WHERE pin = ?`,
		ByKey:  `SELECT id FROM rooms WHERE join_key = ?`,
		ByPass: `SELECT id FROM passes JOIN rooms ON id = room WHERE hash = ?`,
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
	Solo, Class    bool
	Archived       bool
	Changed        time.Time
	Used           time.Time // Changed, or when the room's homework is due if that is later
}

// Hosted returns a host's rooms, the last changed first.
func (s *Store) Hosted(ctx context.Context, host sessions.ID) ([]Summary, error) {
	return s.summaries(ctx, `host = ?`, string(host))
}

// Rooms returns every room, the last changed first.
func (s *Store) Rooms(ctx context.Context) ([]Summary, error) { return s.summaries(ctx, `true`) }

func (s *Store) summaries(ctx context.Context, condition string, args ...any) (rooms []Summary, err error) {
	err = eachRow(ctx, s.reader, `
		SELECT id, key, title, coalesce(pin, ''), solo, class, archived, due, `+lastChange+` AS changed
		FROM rooms LEFT JOIN keys ON room = id WHERE `+condition+` ORDER BY changed DESC`, args, func(rows *sql.Rows) error {
		var r Summary
		var key, title []byte
		var due, changed int64
		if err := rows.Scan(&r.ID, &key, &title, &r.PIN, &r.Solo, &r.Class, &r.Archived, &due, &changed); err != nil {
			return err
		}
		if sealed, damage := newSeal(key); damage == nil {
			title, _ = sealed.decrypt(title) // a damaged room is listed without one, so that it can be deleted
			r.Title = string(title)
		}
		r.Changed, r.Used = time.UnixMilli(changed), time.UnixMilli(max(changed, due))
		rooms = append(rooms, r)
		return nil
	})
	return rooms, err
}
