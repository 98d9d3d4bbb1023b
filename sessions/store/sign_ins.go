package store

import (
	"context"
	"database/sql"
	"time"

	"guessroom/sessions"
)

// mostSignIns bounds those that are kept for one teacher. The first to end gives way.
const mostSignIns = 100

// A SignIn makes a token stand for a teacher, until a time.
type SignIn struct {
	Token   sessions.ID
	Browser sessions.ID // the device that signed in, if it had a token of its own
	Until   time.Time
}

// AddSignIn stores a sign-in, unless the teacher's passphrase has changed since they were read. It
// works on a full disk, so that a teacher can still delete rooms.
func (s *Store) AddSignIn(t Teacher, in SignIn) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			DELETE FROM sign_ins WHERE token IN (SELECT token FROM sign_ins WHERE teacher = ?1 ORDER BY until DESC LIMIT -1 OFFSET ?6);
			INSERT INTO sign_ins (token, teacher, browser, until) SELECT ?3, id, ?4, ?5 FROM teachers WHERE id = ?1 AND passphrase = ?2`,
			t.ID, t.Passphrase, string(in.Token), string(in.Browser), in.Until.UnixMilli(), mostSignIns-1)
		return err
	})
}

// EndSignIn makes a token stand for nobody.
func (s *Store) EndSignIn(token sessions.ID) error {
	return s.writer.submitToFree(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE sign_ins SET until = 0 WHERE token = ?`, string(token))
		return err
	})
}

// SignedIn returns the teacher for whom a token stands.
func (s *Store) SignedIn(ctx context.Context, token sessions.ID) (Teacher, error) {
	return s.teacher(ctx, `id = (SELECT teacher FROM sign_ins WHERE token = ? AND until > ?)`, string(token), time.Now().UnixMilli())
}

// HasSignedIn reports whether a browser has signed in under a username, with its present passphrase.
func (s *Store) HasSignedIn(ctx context.Context, browser sessions.ID, username string) (has bool, err error) {
	err = s.reader.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM teachers JOIN sign_ins ON teacher = id WHERE username = ? AND browser = ? AND browser != '')`,
		username, string(browser)).Scan(&has)
	return has, err
}

// Teaches reports whether a token stands for one of a room's teachers.
func (s *Store) Teaches(ctx context.Context, token sessions.ID, room string) (teaches bool, err error) {
	err = s.reader.QueryRowContext(ctx, `
		SELECT EXISTS (SELECT 1 FROM sign_ins JOIN room_teachers USING (teacher) WHERE token = ? AND until > ? AND room = ?)`,
		string(token), time.Now().UnixMilli(), room).Scan(&teaches)
	return teaches, err
}
