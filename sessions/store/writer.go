package store

import (
	"database/sql"
	"errors"
	"maps"
	"sync"
	"time"
)

var errClosed = errors.New("the store is closed")

// A writer owns the one connection that writes. Changes that arrive while it
// waits for the disk share the next transaction, and so the next sync.
type writer struct {
	db        *sql.DB
	reserve   *reserve
	jobs      chan job
	exclusive chan func() // work that has the connection to itself
	stop      func()
	stopped   <-chan struct{}
	done      chan struct{}
	health    health
}

type job struct {
	room  string // may be empty
	write func(*sql.Tx) error
	reply chan error
}

func newWriter(db *sql.DB, reserve *reserve) *writer {
	stopped := make(chan struct{})
	return &writer{
		db: db, reserve: reserve, jobs: make(chan job), exclusive: make(chan func()), done: make(chan struct{}),
		stopped: stopped, stop: sync.OnceFunc(func() { close(stopped) }),
	}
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

// submitToFree is submit for a small write that must work on a full disk, as any that leads to free space must.
func (w *writer) submitToFree(write func(*sql.Tx) error) error {
	return w.evenIfFull(func() error { return w.transact([]job{{write: write}}) })
}

// evenIfFull runs some work between two transactions. If the disk is too full for it, it runs
// again with the reserve's space, of which no move gets any meanwhile.
func (w *writer) evenIfFull(work func() error) error {
	reply := make(chan error, 1)
	alone := func() {
		err := work()
		if mayBeFull(err) {
			err = w.reserve.lend(func() error {
				_ = w.emptyWAL() // the work may succeed without that
				return work()
			})
		}
		reply <- err
	}
	select {
	case w.exclusive <- alone:
		return <-reply
	case <-w.stopped:
		return errClosed
	}
}

// emptyWAL moves the write-ahead log into the database. It hardly waits for a reader, since
// commits would wait too.
func (w *writer) emptyWAL() (err error) {
	if _, err := w.db.Exec(`PRAGMA busy_timeout = 20`); err != nil {
		return err
	}
	var busy, pages, moved int
	err = w.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved)
	if err == nil && busy != 0 {
		err = ErrInUse
	}
	_, restored := w.db.Exec(`PRAGMA busy_timeout = ` + busyMilliseconds)
	return errors.Join(err, restored)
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
		case work := <-w.exclusive:
			work()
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

func (w *writer) close() error {
	w.stop()
	<-w.done
	w.health.note(0, errClosed)
	return w.db.Close()
}
