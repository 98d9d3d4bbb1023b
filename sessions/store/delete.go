package store

import (
	"context"
	"database/sql"
	"time"
)

// These are the kinds of chore.
const (
	choreErase  = "erase"  // a key or a teacher has been deleted
	chorePurge  = "purge"  // a deleted room still has rows
	choreWarned = "warned" // the operator has been told of rooms that are long overdue
)

// Delete takes a room away at once, however large it is, and even on a full disk. Erase and Purge
// do the rest.
func (s *Store) Delete(room string) error {
	_, err := s.delete(room, `true`)
	return err
}

// A Cutoff has the times since which rooms must have been used: classes, and all others.
type Cutoff struct{ Classes, Others time.Time }

// unused is a condition on a row of rooms, whose parameters are a Cutoff's.
const unused = lastUse + ` < iif(class, ?, ?)`

func (c Cutoff) parameters() []any { return []any{c.Classes.UnixMilli(), c.Others.UnixMilli()} }

// Expire deletes the rooms that have not been used since a cutoff, and counts them.
func (s *Store) Expire(ctx context.Context, since Cutoff) (deleted int, err error) {
	old, err := column[string](ctx, s.bulk, `SELECT id FROM rooms WHERE `+unused, since.parameters()...)
	for _, room := range old {
		done, err := s.delete(room, unused, since.parameters()...) // somebody may have just used it
		if err != nil || ctx.Err() != nil {
			return deleted, err
		}
		if done {
			deleted++
		}
	}
	return deleted, err
}

// DeleteOldestSolo deletes the practice room that has gone longest unchanged.
func (s *Store) DeleteOldestSolo(ctx context.Context) error {
	var room string
	if err := s.bulk.QueryRowContext(ctx, `SELECT id FROM rooms WHERE solo ORDER BY `+lastChange+` LIMIT 1`).Scan(&room); err != nil {
		return err
	}
	return s.Delete(room)
}

// delete reports whether the room was there, and met a condition.
func (s *Store) delete(room, condition string, args ...any) (deleted bool, err error) {
	err = s.writer.submitToFree(func(tx *sql.Tx) error {
		result, err := tx.Exec(`DELETE FROM rooms WHERE id = ? AND `+condition, append([]any{room}, args...)...) //nolint:gosec // the condition is a constant
		if err != nil {
			return err
		}
		rows, _ := result.RowsAffected() // SQLite always knows
		deleted = rows > 0
		if !deleted {
			return nil
		}
		_, err = tx.Exec(`
			DELETE FROM keys WHERE room = ?1;
			DELETE FROM checkpoints WHERE room = ?1;
			DELETE FROM room_teachers WHERE room = ?1;
			INSERT INTO chores (kind, at, room) VALUES (?2, ?4, ''), (?3, ?4, ?1)`, room, choreErase, chorePurge, time.Now().UnixMilli())
		return err
	})
	return deleted, err
}

// Overdue counts the rooms that have not been used since a cutoff.
func (s *Store) Overdue(ctx context.Context, since Cutoff) (rooms int, err error) {
	err = s.bulk.QueryRowContext(ctx, `SELECT count(*) FROM rooms WHERE `+unused, since.parameters()...).Scan(&rooms)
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

// SetWarned notes when the operator was told of rooms that are about to be deleted. Zero forgets that.
func (s *Store) SetWarned(at time.Time) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`DELETE FROM chores WHERE kind = ?`, choreWarned); err != nil || at.IsZero() {
			return err
		}
		_, err := tx.Exec(`INSERT INTO chores (kind, at) VALUES (?, ?)`, choreWarned, at.UnixMilli())
		return err
	})
}
