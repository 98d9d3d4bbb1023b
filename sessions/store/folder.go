package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The files in a data folder. SQLite keeps two more beside the database.
const (
	fileName    = "guessroom.db"
	lockName    = "guessroom.lock"
	reserveName = "guessroom.reserve"
	scratchName = "guessroom.scratch"
	// A running backup holds the backup lock, and the backup note names the file that it is writing.
	backupLockName = "guessroom.backup-lock"
	backupNoteName = "guessroom.backup-note"
)

var (
	errDamaged = errors.New("it is damaged, or is not a database; put a backup in its place with guessroom restore")
	errForeign = errors.New("it is not a Guessroom database")
)

// claim makes a folder if it is missing, and keeps other servers out of it. The
// system releases the lock if the process dies.
func claim(folder string) (*flock.Flock, error) {
	lock, ours := flock.New(filepath.Join(folder, lockName)), false
	err := os.MkdirAll(folder, 0o700)
	if err == nil {
		ours, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot use the data folder: %w; name one that this user can write to with --data", err)
	case !ours:
		return nil, fmt.Errorf("a running Guessroom is using the data folder %s; stop it first", folder)
	}
	return lock, nil
}

// existing returns the path of a folder's database, which must be there, for a
// command that does not hold the folder's lock.
func existing(folder string) (string, error) {
	path := filepath.Join(folder, fileName)
	_, err := header(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no database in %s; name the server's data folder with --data", folder)
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("%w; run this as the user that runs the server", err)
	case hasStrayLog(path):
		return "", fmt.Errorf("%s has just been put in place; start the server once first", path)
	}
	return path, err
}

// header returns the start of a file, padded with zeros.
//
// Closing a file drops every lock that the process has on it, SQLite's too, so
// this is only for a database that the process does not have open.
func header(path string) (start [20]byte, err error) {
	file, err := os.Open(path) //nolint:gosec // the operator names it
	if err != nil {
		return start, err
	}
	defer func() { _ = file.Close() }() // it was only read
	if _, err := file.ReadAt(start[:], 0); !errors.Is(err, io.EOF) {
		return start, err
	}
	return start, nil
}

func isSQLite(start [20]byte) bool { return string(start[:16]) == "SQLite format 3\x00" }

// served reports whether a server has used a database. A backup is not in WAL mode.
func served(start [20]byte) bool {
	const modeAt, walMode = 18, 2
	return isSQLite(start) && start[modeAt] == walMode
}

// hasStrayLog reports whether the write-ahead log beside a database is not its
// own. A killed server leaves one, and SQLite would apply it to a backup that has
// been copied into place by hand.
func hasStrayLog(path string) bool {
	start, err := header(path)
	_, noLog := os.Stat(path + "-wal")
	return noLog == nil && (errors.Is(err, fs.ErrNotExist) || isSQLite(start) && !served(start))
}

func asideName(path string) string { return path + time.Now().Format(".replaced-20060102-150405.000") }

// checkedBytes is the size up to which a database is read whole before it is used. That takes up to ten
// seconds for each gigabyte, and a lesson would wait for it at every restart.
const checkedBytes = 200 << 20

// inspect reads a database without changing it, and returns its format. It fails unless this
// version can use it.
func inspect(ctx context.Context, path string) (format int, err error) {
	if start, err := header(path); err != nil {
		return 0, err
	} else if !isSQLite(start) { // SQLite would take an empty file for a new database
		return 0, errDamaged
	}
	mode := "ro"
	if _, err := os.Stat(path + "-journal"); err == nil { // a start was cut off, and SQLite must undo it
		mode = "rw"
	}
	db, err := connect(path, mode, 1)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(orDamaged(err), db.Close()) }()

	var verdict string
	var ours int
	err = db.QueryRowContext(ctx, `
		SELECT iif((SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) > ?, 'ok', (SELECT * FROM pragma_quick_check LIMIT 1)), count(*)
		FROM sqlite_schema WHERE name = 'goose_db_version'`, checkedBytes).Scan(&verdict, &ours)
	switch {
	case err != nil:
		return 0, err
	case verdict != "ok":
		return 0, errDamaged
	case ours == 0:
		return 0, errForeign
	}
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&format)
	if known := latestFormat(); format > known {
		return 0, fmt.Errorf("a newer Guessroom wrote it (format %d; this one knows up to %d); upgrade, or restore an older backup", format, known)
	}
	return format, err
}

func orDamaged(err error) error {
	if code := sqliteCode(err) & 0xff; code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		return errDamaged
	}
	return err
}

// sqliteCode returns 0 for an error that is not SQLite's.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code()
	}
	return 0
}

// partialMark follows a file's name in the names of its partial copies.
const partialMark = ".partial-"

// removePartials removes the partial copies of a file that a killed process has left, with their journals.
func removePartials(path string) error {
	files, err := os.ReadDir(filepath.Dir(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, file := range files {
		if strings.HasPrefix(file.Name(), filepath.Base(path)+partialMark) {
			err = errors.Join(err, os.Remove(filepath.Join(filepath.Dir(path), file.Name()))) //nolint:gosec // the operator names the file
		}
	}
	return err
}

// replace has fill write a file beside path, and then gives it that name.
func replace(path string, fill func(partial string) error) error {
	folder, err := filepath.Abs(filepath.Dir(path)) // so that SQLite cannot take a name for a URI
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(folder, filepath.Base(path)+partialMark)
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", folder, errors.Unwrap(err))
	}
	defer func() { _, _ = partial.Close(), os.Remove(partial.Name()) }() // both fail, harmlessly, after success
	if err := syncDuring(partial, func() error { return fill(partial.Name()) }); err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), path); err != nil {
		return err
	}
	if dir, err := os.Open(folder); err == nil { //nolint:gosec // the operator names it
		_, _ = dir.Sync(), dir.Close() // for the new name to outlast a power cut, where the system allows it
	}
	return nil
}

// syncDuring syncs a file again and again while write runs. A server's own sync waits for any other
// on its disk, so one sync of a whole backup would hold up every move.
func syncDuring(file *os.File, write func() error) (err error) {
	written := make(chan error)
	go func() { written <- write() }()
	for {
		select {
		case writeErr := <-written:
			return cmp.Or(writeErr, err)
		case <-time.After(50 * time.Millisecond):
			err = cmp.Or(err, file.Sync())
		}
	}
}
