package store

import (
	"context"
	"database/sql"
	"time"
)

// Delete removes a room and overwrites what was stored of it.
func (s *Store) Delete(room string) error {
	_, err := s.delete(`id = ?`, room)
	s.scrub()
	return err
}

// Expire deletes the rooms that have not changed since a time, and counts them.
// It takes one at a time, so that moves in other rooms get their turns.
func (s *Store) Expire(ctx context.Context, since time.Time) (deleted int, err error) {
	old, err := s.summaries(ctx, `changed < ?`, since.UnixMilli())
	for _, room := range old {
		var n int // 0 if somebody has just used it
		n, err = s.delete(`id = ? AND `+lastChange+` < ?`, room.ID, since.UnixMilli())
		if err != nil || ctx.Err() != nil {
			break
		}
		deleted += n
	}
	if deleted > 0 {
		s.scrub()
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
		return err
	})
	return int(n), err
}

// scrub empties the write-ahead log, which still holds deleted pages. It does not
// wait for a reader such as a backup, since moves would wait too. Later commits
// then overwrite those pages.
func (s *Store) scrub() {
	_, _ = s.writer.db.Exec(`PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = ` + busyMilliseconds)
}
