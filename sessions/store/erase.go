package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrInUse is the error of erasing while a reader, such as a backup, still needs
// the old pages.
var ErrInUse = errors.New("another process is reading the database")

// Unerased reports whether a room has been deleted since the last Erase.
func (s *Store) Unerased(ctx context.Context) (bool, error) {
	last, err := s.lastDeletion(ctx)
	return last > 0, err
}

func (s *Store) lastDeletion(ctx context.Context) (chore int64, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM chores WHERE kind = ?`, choreErase).Scan(&chore)
	return chore, err
}

// Erase clears the last traces of deleted rooms from every file, if there may be any.
// SQLite overwrites a row as it deletes it, but not the copies that it left when it
// moved the row between pages. So this writes the database afresh, and commits wait.
func (s *Store) Erase(ctx context.Context) error {
	last, err := s.lastDeletion(ctx)
	if err != nil || last == 0 {
		return err
	}
	db := s.writer.db
	if err := emptyLog(ctx, db); err != nil { // the work would be in vain
		return err
	}
	if _, err := db.ExecContext(ctx, `VACUUM`); err != nil {
		return err
	}
	if err := emptyLog(ctx, db); err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `DELETE FROM chores WHERE kind = ? AND id <= ?`, choreErase, last)
	return err
}

// emptyLog moves the write-ahead log into the database. It does not wait long for
// a reader, since commits would wait too.
func emptyLog(ctx context.Context, db *sql.DB) (err error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() {
		_, restored := conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA busy_timeout = `+busyMilliseconds)
		err = errors.Join(err, restored, conn.Close())
	}()
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 100`); err != nil {
		return err
	}
	var busy, pages, moved int
	if err := conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved); err != nil {
		return err
	}
	if busy != 0 {
		return ErrInUse
	}
	return nil
}

// eraseAtClose leaves the work to a running server if there is one, and to the next
// start if a backup is under way.
func (s *Store) eraseAtClose() error {
	ctx := context.Background()
	if pending, err := s.Unerased(ctx); err != nil || !pending {
		return nil //nolint:nilerr // it has been closed already
	}
	if s.lock == nil {
		s.lock, _ = claim(s.folder) // nil if a server has it
	}
	if s.lock == nil {
		return nil
	}
	if err := s.Erase(ctx); !errors.Is(err, ErrInUse) {
		return err
	}
	return nil
}
