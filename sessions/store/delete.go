package store

import (
	"context"
	"database/sql"
	"time"
)

// Delete removes a room and overwrites nearly all that was stored of it. Erase
// does the rest.
func (s *Store) Delete(room string) error {
	_, err := s.delete(`id = ?`, room)
	_ = emptyLog(context.Background(), s.writer.db) // Erase tries again
	return err
}

// Expire deletes the rooms that have not been used since a time, and counts them.
// It takes one at a time, so that moves in other rooms get their turns.
func (s *Store) Expire(ctx context.Context, since time.Time) (deleted int, err error) {
	old, err := s.summaries(ctx, `max(due, changed) < ?`, since.UnixMilli())
	for _, room := range old {
		var n int // 0 if somebody has just used it
		n, err = s.delete(`id = ? AND `+lastUse+` < ?`, room.ID, since.UnixMilli())
		if err != nil || ctx.Err() != nil {
			break
		}
		deleted += n
	}
	if deleted > 0 {
		_ = emptyLog(ctx, s.writer.db) // Erase tries again
	}
	return deleted, err
}

// DeleteOldestSolo deletes the practice room that has gone longest unchanged.
func (s *Store) DeleteOldestSolo(ctx context.Context) error {
	var room string
	if err := s.reader.QueryRowContext(ctx, `SELECT id FROM rooms WHERE solo ORDER BY `+lastChange+` LIMIT 1`).Scan(&room); err != nil {
		return err
	}
	_, err := s.delete(`id = ?`, room)
	return err
}

func (s *Store) delete(condition string, args ...any) (int, error) {
	var n int64
	err := s.writer.submit("", func(tx *sql.Tx) error {
		result, err := tx.Exec(`DELETE FROM rooms WHERE `+condition, args...) //nolint:gosec // the condition is one of the constants above
		if err == nil {
			n, err = result.RowsAffected()
		}
		if err == nil && n > 0 {
			err = addChore(tx, choreErase, time.Now())
		}
		return err
	})
	return int(n), err
}

// Overdue counts the rooms that have not been used since a time.
func (s *Store) Overdue(ctx context.Context, since time.Time) (rooms int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM rooms WHERE `+lastUse+` < ?`, since.UnixMilli()).Scan(&rooms)
	return rooms, err
}

// Warned returns the time that was last given to SetWarned, or zero.
func (s *Store) Warned(ctx context.Context) (time.Time, error) {
	var at sql.NullInt64
	err := s.reader.QueryRowContext(ctx, `SELECT max(at) FROM chores WHERE kind = ?`, choreWarned).Scan(&at)
	if !at.Valid {
		return time.Time{}, err
	}
	return time.UnixMilli(at.Int64), err
}

// SetWarned notes when the operator was told of rooms that are about to be deleted.
// Zero forgets that.
func (s *Store) SetWarned(at time.Time) error {
	return s.writer.submit("", func(tx *sql.Tx) error {
		if _, err := tx.Exec(`DELETE FROM chores WHERE kind = ?`, choreWarned); err != nil || at.IsZero() {
			return err
		}
		return addChore(tx, choreWarned, at)
	})
}

// The kinds of chore.
const (
	choreErase  = "erase"
	choreWarned = "warned"
)

func addChore(tx *sql.Tx, kind string, at time.Time) error {
	_, err := tx.Exec(`INSERT INTO chores (kind, at) VALUES (?, ?)`, kind, at.UnixMilli())
	return err
}
