package store

import (
	"context"
	"database/sql"
	"errors"
	"math"
)

// ErrInUse is the error of erasing while a reader, such as a backup, still needs the old pages.
var ErrInUse = errors.New("another process is reading the database")

// Unerased reports whether a room or a teacher has been deleted since the last Erase.
func (s *Store) Unerased(ctx context.Context) (bool, error) {
	last, err := s.lastDeletion(ctx)
	return last > 0, err
}

func (s *Store) lastDeletion(ctx context.Context) (chore int64, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM chores WHERE kind = ?`, choreErase).Scan(&chore)
	return chore, err
}

// Erase clears the keys of deleted rooms, and deleted teachers, from every file, if there may be any. SQLite overwrites a
// row as it deletes it, but not the copies that it left when it moved the row between pages. So this
// empties each of the two tables, which overwrites all its pages, and fills it again.
func (s *Store) Erase(ctx context.Context) error {
	last, err := s.lastDeletion(ctx)
	if err != nil || last == 0 {
		return err
	}
	err = s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			CREATE TEMP TABLE kept_keys (room TEXT PRIMARY KEY, key BLOB NOT NULL) STRICT, WITHOUT ROWID;
			INSERT INTO kept_keys SELECT * FROM keys;
			DELETE FROM keys;
			INSERT INTO keys SELECT * FROM kept_keys;
			DROP TABLE kept_keys;
			CREATE TEMP TABLE kept_teachers AS SELECT * FROM teachers;
			DELETE FROM teachers;
			INSERT INTO teachers SELECT * FROM kept_teachers;
			DROP TABLE kept_teachers`)
		return err
	})
	if err != nil {
		return err
	}
	if err := s.writer.evenIfFull(s.writer.emptyWAL); err != nil {
		return err
	}
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM chores WHERE kind = ? AND id <= ?`, choreErase, last)
		return err
	})
}

// finishChores is for a store that is closing. It leaves the work to a running server if there is
// one, and to the next start if a backup is under way.
func (s *Store) finishChores() (err error) {
	ctx := context.Background()
	pending, err := column[int](ctx, s.reader, `SELECT id FROM chores WHERE kind IN (?, ?) LIMIT 1`, choreErase, chorePurge)
	if err != nil || pending == nil {
		return err
	}
	transactions := 100 // a server must stop promptly, and purges on at its next start
	if s.lock == nil {
		lock, _ := claim(s.folder) // without the lock a server has the folder, and will do it
		if lock == nil {
			return nil
		}
		defer func() { err = errors.Join(err, lock.Unlock()) }()
		transactions = math.MaxInt
	}
	if err := s.Erase(ctx); !errors.Is(err, ErrInUse) && err != nil {
		return err
	}
	return s.Purge(ctx, transactions)
}
