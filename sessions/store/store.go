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

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the database/sql driver
)

//go:embed migrations/*.sql
var migrations embed.FS

const fileName = "guessroom.db"

// A Store is safe for concurrent use.
type Store struct {
	reader *sql.DB
	writer *writer
}

// Open opens the database in a folder. It makes both if they are missing and
// migrates an older database. A newer one is refused and left as it is.
func Open(ctx context.Context, folder string) (*Store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	path, err := filepath.Abs(filepath.Join(folder, fileName))
	if err != nil {
		return nil, err
	}
	s, err := open(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

func open(ctx context.Context, path string) (_ *Store, err error) {
	// FULL makes a commit survive a power cut, not only a crash.
	db, err := connect(path, 1, "synchronous(FULL)", "foreign_keys(1)", "secure_delete(1)")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, db.Close())
		}
	}()
	if err := migrate(ctx, db); err != nil {
		return nil, err
	}
	// The journal mode is kept in the file, so it is set only once the file is
	// known to be ours.
	if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return nil, err
	}
	w, err := newWriter(ctx, db)
	if err != nil {
		return nil, err
	}
	reader, err := connect(path, 2, "query_only(1)")
	if err != nil {
		return nil, err
	}
	go w.run()
	return &Store{reader: reader, writer: w}, nil
}

func connect(path string, connections int, pragmas ...string) (*sql.DB, error) {
	query := url.Values{"_pragma": append(pragmas, "busy_timeout(5000)"), "_txlock": {"immediate"}}
	// A URI's path starts with a slash, also before a Windows drive letter.
	dsn := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("a newer Guessroom wrote it (format %d; this one knows up to %d): upgrade, or restore an older backup", stored, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Check returns nil while the store can be expected to take a commit.
func (s *Store) Check() error { return s.writer.check() }

// Close waits for the commit in progress. Later ones fail.
func (s *Store) Close() error {
	return errors.Join(s.reader.Close(), s.writer.close())
}
