package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	"golang.org/x/time/rate"
	"modernc.org/sqlite"
)

// sealedFormat is the first format that seals names. An older database is copied into a new file,
// since its own has names in plain, and in places that no deleting reaches.
const sealedFormat = 5

// prepare leaves a folder's database in the latest format, and makes one if there is none.
func prepare(ctx context.Context, path string, log *slog.Logger) error {
	if err := removePartials(path); err != nil {
		return err
	}
	if hasStrayLog(path) {
		aside := asideName(path) + "-wal"
		if err := os.Rename(path+"-wal", aside); err != nil {
			return err
		}
		log.Warn("the log of another database has been set aside. It may hold pupils' names, so delete it", "file", aside)
	}
	format, err := inspect(ctx, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// It is made under another name first, so that a start that is cut off leaves nothing that looks damaged.
		return replace(path, func(partial string) error { return migrate(ctx, partial, latestFormat()) })
	case err == nil && format < sealedFormat:
		err = upgradeByCopy(ctx, path, format, log)
	}
	if err != nil || format == latestFormat() {
		return err
	}
	return migrate(ctx, path, latestFormat())
}

func migrate(ctx context.Context, path string, format int) (err error) {
	db, err := connect(path, "rw", 1)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrationFiles())
	if err == nil {
		_, err = provider.UpTo(ctx, int64(format))
	}
	return err
}

// upgradeByCopy replaces a database with a copy in the sealedFormat. The old one stays whole until
// the copy is, so the process may be killed at any moment.
func upgradeByCopy(ctx context.Context, path string, format int, log *slog.Logger) error {
	if err := checkRoomForCopy(path); err != nil {
		return err
	}
	log.Info("upgrading the database", "from_format", format, "to_format", latestFormat())
	began := time.Now()
	// Closing the old database also moves its write-ahead log into it, and removes that.
	if err := migrate(ctx, path, sealedFormat-1); err != nil {
		return err
	}
	err := replace(path, func(partial string) error {
		if err := migrate(ctx, partial, sealedFormat); err != nil {
			return err
		}
		if err := copySealing(ctx, path, partial, log); err != nil {
			return orDamaged(err)
		}
		if _, err := os.Stat(path + "-wal"); err == nil {
			return fmt.Errorf("%w; let it finish, and start again", ErrInUse)
		}
		return nil
	})
	if err == nil {
		log.Info("the database has been upgraded", "seconds", time.Since(began).Round(time.Second).Seconds())
	}
	return err
}

// checkRoomForCopy refuses a disk that the copy, which is a little larger than the original, would fill.
func checkRoomForCopy(path string) error {
	file, err := os.Stat(path)
	if err != nil {
		return err
	}
	free, err := freeBytes(filepath.Dir(path))
	if needed := file.Size()*11/10 + walBytes; err == nil && free < needed {
		return fmt.Errorf("upgrading it needs %d MiB of free disk for a copy, and there are %d; free some space. Nothing has been changed", needed>>20+1, free>>20)
	}
	return err
}

// copySealing copies every room from a database of the format before the sealedFormat.
func copySealing(ctx context.Context, from, to string, log *slog.Logger) (err error) {
	// The copy needs no journal, since it is thrown away unless it is whole.
	name, err := dataSource(to, "rw", "journal_mode(OFF)", "synchronous(OFF)")
	if err != nil {
		return err
	}
	db := sql.OpenDB(sealingConnector(name))
	db.SetMaxOpenConns(1)
	defer func() { err = errors.Join(err, db.Close()) }()
	if _, err := db.ExecContext(ctx, `ATTACH ? AS old`, from); err != nil {
		return err
	}
	rooms, err := column[string](ctx, db, `SELECT id FROM old.rooms ORDER BY id`)
	if err != nil {
		return err
	}
	progress := rate.Sometimes{Interval: 2 * time.Second}
	for i, room := range rooms {
		progress.Do(func() { log.Info("copying rooms to the new format", "done", i, "of", len(rooms)) })
		if err := copyRoom(ctx, db, room); err != nil {
			return err
		}
	}
	_, err = db.ExecContext(ctx, `
		INSERT INTO passes (hash, room) SELECT hash, room FROM old.passes;
		INSERT INTO chores (kind, at) SELECT kind, at FROM old.chores WHERE kind = ?`, choreWarned)
	return err
}

func copyRoom(ctx context.Context, db *sql.DB, room string) error {
	key := newKey()
	_, err := db.ExecContext(ctx, `
		INSERT INTO keys (room, key) VALUES (?1, ?2);
		INSERT INTO rooms (id, title, host, pin, join_key, solo, due)
		SELECT id, sealed(?2, title), host, pin, join_key, solo, due FROM old.rooms WHERE id = ?1;
		INSERT INTO events (room, seq, at, seat, round, table_number, request, kind, data)
		SELECT room, seq, at, seat, round, table_number, request, kind, iif(round = 0, sealed(?2, data), data)
		FROM old.events WHERE room = ?1 ORDER BY seq`, room, key)
	return err
}

// A sealingConnector opens a data source with the SQL function sealed(key, text).
type sealingConnector string

func (name sealingConnector) Connect(context.Context) (driver.Conn, error) {
	return name.Driver().Open(string(name))
}

func (sealingConnector) Driver() driver.Driver {
	d := new(sqlite.Driver)
	d.MustRegisterScalarFunction("sealed", 2, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		key, _ := args[0].([]byte)
		text, _ := args[1].(string) // the old tables are STRICT
		sealed, err := newSeal(key)
		if err != nil {
			return nil, err
		}
		return sealed.encrypt([]byte(text)), nil
	})
	return d
}
