package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"guessroom/rules"
	"guessroom/sessions"
)

// ErrNoRoom is a refusal, and no fault, since a room may be deleted in the middle of any read or write.
var ErrNoRoom = rules.Missing.Refuse("no_room", "There is no room at this address. It may have been deleted.")

// These are the other errors of a commit that the disk is not to blame for.
var (
	ErrPINTaken = errors.New("another room has that PIN")
	ErrConflict = errors.New("the log has events that the room has not seen")
)

// insertEntry adds nothing to a room that has been deleted.
const insertEntry = `
	INSERT INTO events (room, seq, at, seat, round, table_number, request, kind, data)
	SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 FROM rooms WHERE id = ?1`

// Commit returns nil once a change is on disk. It takes no context, because a caller who stopped
// waiting would not know whether the change had been stored.
func (s *Store) Commit(c sessions.Commit) error {
	return s.writer.submit(c.Room, func(tx *sql.Tx) error { return explain(s.writeCommit(tx, c)) })
}

func (s *Store) writeCommit(tx *sql.Tx, c sessions.Commit) (err error) {
	if c.After == 0 {
		if err := addRoom(tx, c.Room); err != nil {
			return err
		}
	}
	var sealed seal
	if c.Filing != nil || slices.ContainsFunc(c.Entries, func(e sessions.Entry) bool { return e.Round == 0 }) {
		sealed, err = sealOf(context.Background(), tx, c.Room)
		if err != nil {
			return err
		}
	}
	if err := updateRoom(tx, c, sealed); err != nil {
		return err
	}
	if err := writeMends(tx, c.Room, c.Mends); err != nil {
		return err
	}
	insert := tx.Stmt(s.insertEntry)
	for i, e := range c.Entries {
		var data any = string(e.Data)
		if e.Round == 0 {
			data = sealed.encrypt(e.Data)
		}
		result, err := insert.Exec(c.Room, c.After+1+i, e.At.UnixMilli(), int(e.Seat), e.Round, e.Table, e.Request, e.Kind, data)
		if err != nil {
			return err
		}
		if added, _ := result.RowsAffected(); added == 0 { // SQLite always knows
			return ErrNoRoom
		}
	}
	return nil
}

func addRoom(tx *sql.Tx, room string) error {
	if _, err := tx.Exec(`INSERT INTO rooms (id, host, solo) VALUES (?, '', 0)`, room); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT INTO keys (room, key) VALUES (?, ?)`, room, newKey())
	return err
}

// updateRoom repeats what a commit says of how its room is found.
func updateRoom(tx *sql.Tx, c sessions.Commit, sealed seal) error {
	if f := c.Filing; f != nil {
		_, err := tx.Exec(`UPDATE rooms SET (title, host, pin, join_key, solo, archived) = (?, ?, nullif(?, ''), nullif(?, ''), ?, ?) WHERE id = ?`,
			sealed.encrypt([]byte(f.Title)), string(f.Host), f.PIN, f.Key, f.Solo, f.Archived, c.Room)
		if err != nil {
			return err
		}
	}
	for _, pass := range c.Passes {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO passes (hash, room) VALUES (?, ?)`, string(pass), c.Room); err != nil {
			return err
		}
	}
	if c.Class {
		if _, err := tx.Exec(`UPDATE rooms SET class = 1 WHERE id = ?`, c.Room); err != nil {
			return err
		}
	}
	if c.Due.IsZero() {
		return nil
	}
	_, err := tx.Exec(`UPDATE rooms SET due = ? WHERE id = ?`, c.Due.UnixMilli(), c.Room)
	return err
}

// explain adds its meaning to the error of a commit that broke a constraint.
func explain(err error) error {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_CONSTRAINT_UNIQUE:
		return fmt.Errorf("%w: %w", ErrPINTaken, err)
	case sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
		return fmt.Errorf("%w: %w", ErrConflict, err)
	}
	return err
}

// A Span is the entries that took a room from the version After to Last. The zero Span is the whole log.
type Span struct {
	After, Last int // Last is 0 for the end of the log
	Round       int // unless it is 0, only the events of that round's games are meant
}

// pageEntries bounds how long a query of the log keeps its connection, and how much of a log is in memory.
const pageEntries = 1000

// Read hands over some of a room's log, oldest first and a page at a time.
func (s *Store) Read(ctx context.Context, room string, span Span, each func([]sessions.Entry) error) error {
	sealed, err := sealOf(ctx, s.reader, room)
	if err != nil {
		return err
	}
	for {
		page, err := s.readPage(ctx, room, sealed, span)
		if err != nil {
			return err
		}
		// Any page that was read after the room's deletion may lack entries.
		if _, err := sealOf(ctx, s.reader, room); err != nil || len(page) == 0 {
			return err
		}
		if err := each(page); err != nil || len(page) < pageEntries {
			return err
		}
		span.After = page[len(page)-1].Version
	}
}

// readPage returns the start of a span.
func (s *Store) readPage(ctx context.Context, room string, sealed seal, span Span) (page []sessions.Entry, err error) {
	const query = `
		SELECT seq, at, seat, round, table_number, request, kind, data FROM events
		WHERE room = ? AND seq > ? AND seq <= ? AND ?4 IN (0, round) ORDER BY seq LIMIT ?5`
	args := []any{room, span.After, cmp.Or(span.Last, math.MaxInt), span.Round, pageEntries}
	db := s.reader
	if span.Round != 0 { // such a query may pass over many rows
		db = s.bulk
	}
	err = eachRow(ctx, db, query, args, func(rows *sql.Rows) error {
		var e sessions.Entry
		var at int64
		err := rows.Scan(&e.Version, &at, (*int)(&e.Seat), &e.Round, &e.Table, &e.Request, &e.Kind, (*[]byte)(&e.Data))
		if err == nil && e.Round == 0 {
			e.Data, err = sealed.decrypt(e.Data)
		}
		e.At = time.UnixMilli(at)
		page = append(page, e)
		return err
	})
	return page, err
}

// A Checkpoint is a room's state at a version of its log, in a format that the store need not know.
type Checkpoint struct {
	Format, Version int
	State           []byte
}

// Checkpoint returns a room's checkpoint, and how many entries its log has after that. A checkpoint
// that is missing, damaged or in another format is zero.
func (s *Store) Checkpoint(ctx context.Context, room string, format int) (c Checkpoint, behind int, err error) {
	sealed, err := sealOf(ctx, s.reader, room)
	if err != nil {
		return c, 0, err
	}
	var version int
	err = s.reader.QueryRowContext(ctx, `
		SELECT `+lastVersion+`, coalesce(version, 0), state
		FROM rooms LEFT JOIN checkpoints ON room = id AND format = ? WHERE id = ?`, format, room).Scan(&version, &c.Version, &c.State)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return Checkpoint{}, 0, ErrNoRoom
	case err != nil:
		return Checkpoint{}, 0, err
	}
	if state, damage := sealed.decrypt(c.State); damage == nil && c.Version <= version {
		return Checkpoint{format, c.Version, state}, version - c.Version, nil
	}
	return Checkpoint{}, version, nil
}

// Behind returns the rooms whose logs have more than so many entries after any checkpoint of a
// format, the last changed first.
func (s *Store) Behind(ctx context.Context, format, entries int) ([]string, error) {
	return column[string](ctx, s.bulk, `
		SELECT id FROM rooms LEFT JOIN checkpoints ON room = id AND format = ?
		WHERE `+lastVersion+` - coalesce(version, 0) > ? ORDER BY `+lastChange+` DESC`, format, entries)
}
