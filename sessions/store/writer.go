package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"guessroom/sessions"
)

// The errors of a commit that the disk is not to blame for, with ErrNoRoom.
var (
	ErrPINTaken = errors.New("another room has that PIN")
	ErrConflict = errors.New("the log has events that the room has not seen")
)

var errClosed = errors.New("the store is closed")

// Commit returns nil once the change is on disk. It takes no context, because
// a caller who stopped waiting would not know whether it had been stored.
func (s *Store) Commit(c sessions.Commit) error {
	return s.writer.submit(c.Room, func(tx *sql.Tx) error { return s.writer.write(tx, c) })
}

// A writer owns the one connection that writes. Changes that arrive while it
// waits for the disk share the next transaction, and so the next sync.
type writer struct {
	db      *sql.DB
	insert  *sql.Stmt
	jobs    chan job
	stop    func()
	stopped <-chan struct{}
	done    chan struct{}
	health  health
}

type job struct {
	room  string // may be empty
	write func(*sql.Tx) error
	reply chan error
}

func newWriter(ctx context.Context, db *sql.DB) (*writer, error) {
	insert, err := db.PrepareContext(ctx, `INSERT INTO events (room, seq, at, seat, round, table_number, request, kind, data) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`)
	if err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	return &writer{
		db: db, insert: insert, jobs: make(chan job), done: make(chan struct{}),
		stopped: stopped, stop: sync.OnceFunc(func() { close(stopped) }),
	}, nil
}

// submit waits for a write. One that names no room never waits to share a sync.
func (w *writer) submit(room string, write func(*sql.Tx) error) error {
	j := job{room: room, write: write, reply: make(chan error, 1)}
	select {
	case w.jobs <- j:
		return <-j.reply
	case <-w.stopped:
		return errClosed
	}
}

// syncTime is how long after one transaction a lone move waits for other rooms' to
// share the next, since a sync costs as much CPU as a move does. A room that has just
// committed does not wait: its moves come one at a time, and more are likely queued.
const syncTime = 5 * time.Millisecond

func (w *writer) run() {
	defer close(w.done)
	var began time.Time
	committed := map[string]time.Time{} // when, for the rooms that just have
	for {
		select {
		case first := <-w.jobs:
			maps.DeleteFunc(committed, func(_ string, at time.Time) bool { return time.Since(at) > 2*syncTime })
			if _, busy := committed[first.room]; !busy && first.room != "" {
				time.Sleep(syncTime - time.Since(began))
			}
			batch := w.gather(first)
			began = time.Now()
			w.finish(batch)
			for _, j := range batch {
				committed[j.room] = time.Now()
			}
		case <-w.stopped:
			return
		}
	}
}

func (w *writer) gather(first job) []job {
	batch := []job{first}
	for {
		select {
		case j := <-w.jobs:
			batch = append(batch, j)
		default:
			return batch
		}
	}
}

// finish stores a batch and answers its jobs. One job's fault must not fail the
// others, so after a failure each is tried alone.
func (w *writer) finish(batch []job) {
	err := w.transact(batch)
	for i, j := range batch {
		if err != nil && len(batch) > 1 {
			j.reply <- w.transact(batch[i : i+1])
		} else {
			j.reply <- err
		}
	}
}

func (w *writer) transact(batch []job) (err error) {
	defer func() { w.health.note(len(batch), err) }()
	tx, err := w.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // fails, harmlessly, after a commit
	for _, j := range batch {
		if err := j.write(tx); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func (w *writer) write(tx *sql.Tx, c sessions.Commit) error {
	if f := c.Filing; f != nil {
		// A room that has been deleted must stay so, and then refuses the events.
		query := `UPDATE rooms SET (title, host, pin, join_key, solo) = (?2, ?3, nullif(?4, ''), nullif(?5, ''), ?6) WHERE id = ?1`
		if c.After == 0 {
			query = `INSERT INTO rooms (id, title, host, pin, join_key, solo) VALUES (?1, ?2, ?3, nullif(?4, ''), nullif(?5, ''), ?6)`
		}
		if _, err := tx.Exec(query, c.Room, f.Title, string(f.Host), f.PIN, f.Key, f.Solo); err != nil {
			return explain(err)
		}
	}
	for _, pass := range c.Passes {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO passes (hash, room) VALUES (?, ?)`, string(pass), c.Room); err != nil {
			return explain(err)
		}
	}
	if !c.Due.IsZero() {
		if _, err := tx.Exec(`UPDATE rooms SET due = ? WHERE id = ?`, c.Due.UnixMilli(), c.Room); err != nil {
			return err
		}
	}
	insert := tx.Stmt(w.insert)
	for i, e := range c.Entries {
		_, err := insert.Exec(c.Room, c.After+1+i, e.At.UnixMilli(), int(e.Seat), e.Round, e.Table, e.Request, e.Kind, string(e.Data))
		if err != nil {
			return explain(err)
		}
	}
	return nil
}

// explain adds its meaning to the error of a commit that broke a constraint.
func explain(err error) error {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_CONSTRAINT_UNIQUE:
		return fmt.Errorf("%w: %w", ErrPINTaken, err)
	case sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
		return fmt.Errorf("%w: %w", ErrConflict, err)
	case sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
		return fmt.Errorf("%w: %w", ErrNoRoom, err)
	}
	return err
}

func (w *writer) close() error {
	w.stop()
	<-w.done
	w.health.note(0, errClosed)
	return errors.Join(w.insert.Close(), w.db.Close())
}
