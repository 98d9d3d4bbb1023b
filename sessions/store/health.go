package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// freshTime is how long one transaction's result speaks for the disk. It keeps
// health checks from adding writes to a busy server, or many to an idle one.
const freshTime = time.Second

// Counts are totals since the store was opened.
type Counts struct {
	Changes  int // stored
	Syncs    int // the transactions that they shared
	Failures int // transactions that the disk refused
}

// health is what the writer has learnt of the disk.
type health struct {
	mu     sync.Mutex
	counts Counts
	last   error
	at     time.Time
}

func (h *health) note(changes int, err error) {
	if sqliteCode(err)&0xff == sqlite3.SQLITE_CONSTRAINT || errors.Is(err, ErrPlanChanged) || errors.Is(err, ErrTooManyPlans) { // the change's own fault
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.last, h.at = err, time.Now()
	if err != nil {
		h.counts.Failures++
		return
	}
	h.counts.Changes += changes
	h.counts.Syncs++
}

// Counts returns the totals so far.
func (s *Store) Counts() Counts {
	s.writer.health.mu.Lock()
	defer s.writer.health.mu.Unlock()
	return s.writer.health.counts
}

// Size returns how many bytes of the database are in use.
func (s *Store) Size(ctx context.Context) (bytes int64, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&bytes)
	return bytes, err
}

// Check returns nil while the store can be expected to take a commit.
func (s *Store) Check() error {
	h := &s.writer.health
	h.mu.Lock()
	last, fresh := h.last, time.Since(h.at) < freshTime
	h.mu.Unlock()
	if fresh {
		return last
	}
	// Only a write shows that the disk works. This one is larger than a move's.
	return s.writer.submit("", func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR REPLACE INTO probe VALUES (1, randomblob(16384))`)
		return err
	})
}
