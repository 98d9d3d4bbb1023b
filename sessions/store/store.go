// Package store keeps each room's log of events in one SQLite file.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the database/sql driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// busyMilliseconds is how long a connection waits for another process's write.
const busyMilliseconds = "5000"

// A Store is safe for concurrent use.
type Store struct {
	folder string
	reader *sql.DB
	writer *writer
	lock   *flock.Flock // nil unless it is the server's
}

// Open opens the database in a folder for the one server that may use it. It
// makes both if they are missing, and migrates an older database. One that is
// newer, damaged or another program's is refused and left as it is.
func Open(ctx context.Context, folder string) (*Store, error) {
	lock, err := claim(folder)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, fileName)
	s, err := upgrade(ctx, path)
	if errors.Is(err, fs.ErrPermission) {
		err = fmt.Errorf("%w; give the folder's files to the server's user, with chown -R", err)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use %s: %w", path, err), lock.Unlock())
	}
	s.lock = lock
	return s, nil
}

func upgrade(ctx context.Context, path string) (*Store, error) {
	if hasStrayLog(path) {
		if err := os.Rename(path+"-wal", asideName(path)+"-wal"); err != nil {
			return nil, err
		}
	}
	_, err := inspect(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = initialise(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	return open(ctx, path, func(db *sql.DB) error {
		if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
		return migrate(ctx, db)
	})
}

// initialise makes a database under another name first, so that a start that is cut
// off leaves nothing that looks damaged.
func initialise(ctx context.Context, path string) error {
	return replace(path, func(partial string) error {
		db, err := connect(partial, "rw", 1)
		if err != nil {
			return err
		}
		return errors.Join(migrate(ctx, db), db.Close())
	})
}

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrationFiles())
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}

// Visit opens the database in a folder for a command, which a running server
// does not hinder. It makes and migrates nothing.
func Visit(ctx context.Context, folder string) (*Store, error) {
	path, err := existing(folder)
	if err != nil {
		return nil, err
	}
	format, err := inspect(ctx, path)
	if err == nil && format < latestFormat() {
		err = errors.New("an older Guessroom wrote it; start this version's server once, which upgrades it")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return open(ctx, path, func(*sql.DB) error { return nil })
}

func open(ctx context.Context, path string, prepare func(*sql.DB) error) (_ *Store, err error) {
	// FULL makes a commit survive a power cut, not only a crash. On macOS that takes
	// fullfsync too, since a plain sync there stops at the drive's cache.
	db, err := connect(path, "rw", 1, "synchronous(FULL)", "fullfsync(1)", "foreign_keys(1)", "secure_delete(1)", "journal_size_limit(8000000)")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, db.Close())
		}
	}()
	if err := prepare(db); err != nil {
		return nil, err
	}
	w, err := newWriter(ctx, db)
	if err != nil {
		return nil, err
	}
	reader, err := connect(path, "rw", 2, "query_only(1)")
	if err != nil {
		return nil, err
	}
	go w.run()
	return &Store{folder: filepath.Dir(path), reader: reader, writer: w}, nil
}

func connect(path, mode string, connections int, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	query := url.Values{"mode": {mode}, "_pragma": append(pragmas, "busy_timeout("+busyMilliseconds+")"), "_txlock": {"immediate"}}
	// A URI's path starts with a slash, also before a Windows drive letter.
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	return db, nil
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

// Close erases what is left of deleted rooms, and waits for the commit in progress.
// Later ones fail.
func (s *Store) Close() error {
	err := errors.Join(s.eraseAtClose(), s.reader.Close(), s.writer.close())
	if s.lock != nil {
		err = errors.Join(err, s.lock.Unlock())
	}
	return err
}
