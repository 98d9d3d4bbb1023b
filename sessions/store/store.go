// Package store keeps each room's log of events, its checkpoint and its past in one SQLite file.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the database/sql driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// busyMilliseconds is how long a connection waits for another process's write.
const busyMilliseconds = "5000"

// A Store is safe for concurrent use.
type Store struct {
	folder string
	lock   *flock.Flock // nil unless the store is the server's
	writer *writer
	// reader is for the short queries that joining and playing wait for, and bulk for all others.
	reader, bulk *sql.DB
	insertEntry  *sql.Stmt
	roundsSaved  chan struct{}
	closing      sync.Once
}

// Open opens the database in a folder for the one server that may use it. It makes both if they are
// missing, and upgrades an older database, of which it logs the progress. A database that is newer,
// damaged or another program's is refused and left as it is.
func Open(ctx context.Context, folder string, log *slog.Logger) (*Store, error) {
	lock, err := claim(folder)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, fileName)
	s, err := open(ctx, path, func() error { return prepare(ctx, path, log) })
	if errors.Is(err, fs.ErrPermission) {
		err = fmt.Errorf("%w; give the folder's files to the server's user, with chown -R", err)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use %s: %w", path, err), lock.Unlock())
	}
	s.lock = lock
	if err := os.RemoveAll(filepath.Join(folder, scratchName)); err != nil {
		log.Warn("a temporary folder could not be cleared. It may hold pupils' names, so delete it", "error", err)
	}
	return s, nil
}

// Scratch returns a folder for temporary files that may hold names. The next start clears away any
// that a kill has left.
func (s *Store) Scratch() string {
	path := filepath.Join(s.folder, scratchName)
	_ = os.Mkdir(path, 0o700) // whoever needs the folder will find out if it is missing
	return path
}

// Visit opens the database in a folder for a command, which a running server does not hinder. It
// makes and upgrades nothing.
func Visit(ctx context.Context, folder string) (*Store, error) {
	path, err := existing(folder)
	if err != nil {
		return nil, err
	}
	s, err := open(ctx, path, func() error {
		format, err := inspect(ctx, path)
		if err == nil && format < latestFormat() {
			err = errors.New("an older Guessroom wrote it; start this version's server once, which upgrades it")
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return s, nil
}

// open connects to a database once check has passed it. Even that takes space, so on a full disk it uses the reserve.
func open(ctx context.Context, path string, check func() error) (*Store, error) {
	s := &Store{folder: filepath.Dir(path), roundsSaved: make(chan struct{}, 1)}
	reserve := &reserve{folder: s.folder}
	try := func() error {
		if err := check(); err != nil {
			return err
		}
		return s.connect(ctx, path, reserve)
	}
	err := try()
	if mayBeFull(err) {
		err = reserve.lend(try)
	}
	if err != nil {
		return nil, err
	}
	go s.writer.run()
	return s, nil
}

func (s *Store) connect(ctx context.Context, path string, reserve *reserve) error {
	// FULL makes a commit survive a power cut, not only a crash. On macOS that takes fullfsync too,
	// since a plain sync there stops at the drive's cache. Erase needs secure_delete, and temp_store
	// keeps its copy of the keys off the disk.
	db, err := connect(path, "rw", 1, "synchronous(FULL)", "fullfsync(1)", "journal_size_limit(8000000)", "secure_delete(1)", "temp_store(MEMORY)")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	if err == nil {
		s.insertEntry, err = db.PrepareContext(ctx, insertEntry)
	}
	if err == nil {
		s.reader, err = connect(path, "rw", 2, "query_only(1)")
	}
	if err == nil {
		s.bulk, err = connect(path, "rw", 2, "query_only(1)", "cache_size(-500)")
	}
	if err != nil {
		return errors.Join(err, db.Close())
	}
	s.writer = newWriter(db, reserve)
	return nil
}

func connect(path, mode string, connections int, pragmas ...string) (*sql.DB, error) {
	name, err := dataSource(path, mode, pragmas...)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	return db, nil
}

func dataSource(path, mode string, pragmas ...string) (string, error) {
	path, err := filepath.Abs(path)
	query := url.Values{"mode": {mode}, "_pragma": append(pragmas, "busy_timeout("+busyMilliseconds+")"), "_txlock": {"immediate"}}
	// A URI's path starts with a slash, also before a Windows drive letter.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	return uri.String(), err
}

// Tidy looks after the files beside the database: it fills the reserve again, and removes the
// partial copy of a backup that was cut off.
func (s *Store) Tidy() error {
	s.writer.reserve.refill()
	return clearAbandonedBackup(s.folder)
}

func migrationFiles() fs.FS {
	files, _ := fs.Sub(migrations, "migrations") // it fails only for a malformed name
	return files
}

// latestFormat is the number of the last migration. They are numbered from 1.
func latestFormat() int {
	files, _ := fs.ReadDir(migrationFiles(), ".") // embedded, so readable
	return len(files)
}

// Close erases what is left of deleted rooms, and waits for the commit in progress. Later ones fail.
// Closing again does nothing.
func (s *Store) Close() (err error) {
	s.closing.Do(func() {
		err = errors.Join(s.finishChores(), s.reader.Close(), s.bulk.Close(), s.writer.close())
		if s.lock != nil {
			err = errors.Join(err, s.lock.Unlock())
		}
	})
	return err
}
