package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"guessroom/sessions"
)

// These are the errors about teachers that the disk is not to blame for.
var (
	ErrNoTeacher     = errors.New("no such teacher")
	ErrUsernameTaken = errors.New("another teacher has that username")
)

// A Teacher is an account.
type Teacher struct {
	ID         int64
	Username   string
	Passphrase []byte // hashed
}

// AddTeacher stores a new account.
func (s *Store) AddTeacher(username string, passphrase []byte) (Teacher, error) {
	t := Teacher{Username: username, Passphrase: passphrase}
	err := s.writer.submit("", func(tx *sql.Tx) error {
		return tx.QueryRow(`INSERT INTO teachers (username, passphrase, key) VALUES (?, ?, ?) RETURNING id`, username, passphrase, newKey()).Scan(&t.ID)
	})
	if sqliteCode(err) == sqlite3.SQLITE_CONSTRAINT_UNIQUE {
		err = ErrUsernameTaken
	}
	return t, err
}

// Teachers returns every account, by username.
func (s *Store) Teachers(ctx context.Context) ([]Teacher, error) { return s.teachers(ctx, `true`) }

// CountTeachers returns how many accounts there are.
func (s *Store) CountTeachers(ctx context.Context) (n int, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM teachers`).Scan(&n)
	return n, err
}

// TeacherNamed returns the account that has a username.
func (s *Store) TeacherNamed(ctx context.Context, username string) (Teacher, error) {
	return s.teacher(ctx, `username = ?`, username)
}

func (s *Store) teacher(ctx context.Context, condition string, args ...any) (Teacher, error) {
	found, err := s.teachers(ctx, condition, args...)
	switch {
	case err != nil:
		return Teacher{}, err
	case len(found) == 0:
		return Teacher{}, ErrNoTeacher
	}
	return found[0], nil
}

func (s *Store) teachers(ctx context.Context, condition string, args ...any) (found []Teacher, err error) {
	err = eachRow(ctx, s.reader, `SELECT id, username, passphrase FROM teachers WHERE `+condition+` ORDER BY username`, args, func(rows *sql.Rows) error {
		var t Teacher
		err := rows.Scan(&t.ID, &t.Username, &t.Passphrase)
		found = append(found, t)
		return err
	})
	return found, err
}

// SetPassphrase stores a teacher's new one, and ends any reset and every sign-in but the one that is spared.
func (s *Store) SetPassphrase(t Teacher, spared sessions.ID) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			UPDATE teachers SET (passphrase, reset, reset_until) = (?2, '', 0) WHERE id = ?1;
			DELETE FROM sign_ins WHERE teacher = ?1 AND token != ?3`, t.ID, t.Passphrase, string(spared))
		return err
	})
}

// SetReset stores the hash of a code that stands for a teacher until a time, in place of any other.
func (s *Store) SetReset(t Teacher, code sessions.ID, until time.Time) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE teachers SET (reset, reset_until) = (?, ?) WHERE id = ?`, string(code), until.UnixMilli(), t.ID)
		return err
	})
}

// TeacherOfReset returns the teacher for whom a code stands.
func (s *Store) TeacherOfReset(ctx context.Context, code sessions.ID) (Teacher, error) {
	return s.teacher(ctx, `reset = ? AND reset_until > ?`, string(code), time.Now().UnixMilli())
}

// DeleteTeacher takes an account away with its plans, and leaves its rooms. Erase does the rest.
func (s *Store) DeleteTeacher(t Teacher) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			DELETE FROM teachers WHERE id = ?1;
			DELETE FROM sign_ins WHERE teacher = ?1;
			DELETE FROM plans WHERE teacher = ?1;
			DELETE FROM room_teachers WHERE teacher = ?1;
			INSERT INTO chores (kind, at) VALUES (?2, ?3)`, t.ID, choreErase, time.Now().UnixMilli())
		return err
	})
}
