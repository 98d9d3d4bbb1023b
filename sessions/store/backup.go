package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a folder's database, as it is at one moment, to a file. It does
// not hold up a running server. An older backup of that name is replaced only
// once the new one is whole.
func Backup(ctx context.Context, folder, file string) error {
	path, err := existing(folder)
	if err != nil {
		return err
	}
	if err := checkReplaceable(file, path); err != nil {
		return err
	}
	return snapshot(ctx, path, file, func() error { return nil })
}

func checkReplaceable(file, database string) error {
	there, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	live, err := os.Stat(database)
	if err != nil {
		return err
	}
	start, _ := header(file) // what cannot be read is no backup
	switch {
	case there.IsDir():
		return fmt.Errorf("%s is a folder; name a file, such as %s", file, filepath.Join(file, "backup.db"))
	case os.SameFile(there, live):
		return fmt.Errorf("%s is the database itself; name another file", file)
	case !there.Mode().IsRegular() || there.Size() > 0 && !isSQLite(start):
		return fmt.Errorf("%s exists and is not a backup; name another file", file)
	}
	return nil
}

// Restore makes a backup the database of a folder that no server is using. It
// returns the name under which the old database is kept, if there was one.
func Restore(ctx context.Context, folder, file string) (kept string, err error) {
	format, err := inspect(ctx, file)
	switch {
	case errors.Is(err, errDamaged):
		return "", fmt.Errorf("%s is damaged, or is not a backup; try another", file)
	case err == nil && format == 0:
		return "", fmt.Errorf("%s is empty; try another backup", file)
	case err != nil:
		return "", fmt.Errorf("cannot restore %s: %w", file, err)
	}
	lock, err := claim(folder)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	path := filepath.Join(folder, fileName)
	err = snapshot(ctx, file, path, func() error {
		aside := asideName(path)
		if _, err := os.Stat(path); err == nil {
			kept = aside
		}
		return errors.Join(renameIfThere(path, aside), renameIfThere(path+"-wal", aside+"-wal"), renameIfThere(path+"-shm", aside+"-shm"))
	})
	return kept, err
}

// snapshot writes a compact copy of a database beside its destination, calls
// ready, and then gives the copy the destination's name.
func snapshot(ctx context.Context, from, to string, ready func() error) error {
	partial, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-")
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", filepath.Dir(to), errors.Unwrap(err))
	}
	defer func() { _, _ = partial.Close(), os.Remove(partial.Name()) }() // both fail, harmlessly, after success

	name, err := filepath.Abs(partial.Name()) // so that SQLite cannot take it for a URI
	if err != nil {
		return err
	}
	db, err := connect(from, "ro", 1)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, name)
	if err := errors.Join(orDamaged(err), db.Close()); err != nil {
		return fmt.Errorf("cannot copy %s to %s: %w", from, to, err)
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := ready(); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}
