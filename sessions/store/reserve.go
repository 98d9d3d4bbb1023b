package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"

	"github.com/shirou/gopsutil/v4/disk"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// walBytes is a little more than the write-ahead log usually takes.
	walBytes = 5 << 20
	// reserveBytes is enough for SQLite to empty that log and to delete, several times over.
	reserveBytes = 16 << 20
)

// A reserve is a file that holds some of the disk back, since even deleting takes space.
type reserve struct {
	folder string
	mu     sync.Mutex
}

func (r *reserve) path() string { return filepath.Join(r.folder, reserveName) }

// KeepReserve has the store hold some of the disk back from now on, for deleting rooms once the rest is full.
func (s *Store) KeepReserve() {
	if file, err := os.OpenFile(s.writer.reserve.path(), os.O_CREATE, 0o600); err == nil {
		_ = file.Close() // nothing was written
	}
	s.writer.reserve.refill()
}

// refill grows the file, if there is one, towards its full size, but leaves the disk enough for the write-ahead log. A
// reserve that cannot be filled is only smaller.
func (r *reserve) refill() {
	r.mu.Lock()
	defer r.mu.Unlock()
	file, err := os.OpenFile(r.path(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	there, err := file.Stat()
	if err != nil || there.Size() >= reserveBytes {
		return
	}
	if free, err := freeBytes(r.folder); err == nil {
		noise := rand.NewChaCha8([32]byte{}) // which no file system can compress
		_, _ = io.CopyN(file, noise, min(reserveBytes-there.Size(), free-walBytes))
	}
}

// lend gives the disk the reserve's space, for some work to use, and then takes back what it can.
func (r *reserve) lend(work func() error) error {
	defer r.refill()
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := os.Truncate(r.path(), 0); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return orFull(r.folder, work())
}

func freeBytes(folder string) (int64, error) {
	usage, err := disk.Usage(folder)
	if err != nil {
		return 0, err
	}
	return int64(usage.Free), nil //nolint:gosec // no disk has 8 EiB
}

// mayBeFull reports whether an error is one that SQLite gives on a full disk.
func mayBeFull(err error) bool {
	code := sqliteCode(err) & 0xff
	return code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR || code == sqlite3.SQLITE_CANTOPEN
}

// orFull names the cause of an error, if that is a full disk. SQLite often says only "disk I/O error".
func orFull(folder string, err error) error {
	const nearlyFull = 1 << 20
	if !mayBeFull(err) {
		return err
	}
	if free, unknown := freeBytes(folder); unknown == nil && free < nearlyFull {
		return fmt.Errorf("the disk is full; free some space on it (%w)", err)
	}
	return err
}
