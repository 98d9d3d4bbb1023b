package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a folder's database, as it is at one moment, to a file, and counts
// its rooms. It does not hold up a running server. An older backup of that name is
// replaced only once the new one is whole.
func Backup(ctx context.Context, folder, file string) (rooms int, err error) {
	path, err := existing(folder)
	if err != nil {
		return 0, err
	}
	if err := checkReplaceable(ctx, file); err != nil {
		return 0, err
	}
	err = replace(file, func(partial string) error {
		rooms, err = snapshot(ctx, path, partial)
		return err
	})
	return rooms, err
}

func checkReplaceable(ctx context.Context, file string) error {
	there, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case there.IsDir():
		return fmt.Errorf("%s is a folder; name a file, such as %s", file, filepath.Join(file, "backup.db"))
	}
	refusal := fmt.Errorf("%s exists and is not a backup; name another file", file)
	if name := filepath.Base(file); !there.Mode().IsRegular() || name == lockName || name == fileName+"-wal" {
		return refusal
	}
	switch start, _ := header(file); { // what cannot be read is no backup
	case there.Size() == 0:
		return nil
	case served(start):
		return fmt.Errorf("%s is a server's database, not a backup; name another file", file)
	case !isSQLite(start):
		return refusal
	}
	if _, err := inspect(ctx, file); errors.Is(err, errForeign) {
		return refusal
	}
	return nil
}

// Restore makes a backup the database of a folder that no server is using, and
// counts its rooms. The old database, if there was one, is kept under another name.
func Restore(ctx context.Context, folder, file string) (rooms int, kept string, err error) {
	if _, err := inspect(ctx, file); errors.Is(err, errDamaged) {
		return 0, "", fmt.Errorf("%s is damaged, or is not a backup; try another", file)
	} else if err != nil {
		return 0, "", fmt.Errorf("cannot restore %s: %w", file, err)
	}
	lock, err := claim(folder)
	if err != nil {
		return 0, "", err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	path := filepath.Join(folder, fileName)
	err = replace(path, func(partial string) error {
		rooms, err = snapshot(ctx, file, partial)
		if err != nil {
			return err
		}
		if err := errors.Join(giveToOwner(folder, partial), giveToOwner(folder, lock.Path())); err != nil {
			return err
		}
		kept, err = setAside(path)
		return err
	})
	return rooms, kept, err
}

// setAside renames a database and its log, and returns its new name if it was there.
func setAside(path string) (kept string, err error) {
	aside := asideName(path)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Rename(path+suffix, aside+suffix); err == nil && suffix == "" {
			kept = aside
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return kept, err
		}
	}
	return kept, nil
}

// snapshot writes a compact copy of a database into an empty file, and counts its rooms.
func snapshot(ctx context.Context, from, to string) (rooms int, err error) {
	db, err := connect(from, "ro", 1)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := db.QueryRowContext(ctx, `SELECT count(*) FROM rooms`).Scan(&rooms); err != nil {
		return 0, fmt.Errorf("cannot copy %s: %w", from, orDamaged(err))
	}
	if _, err := db.ExecContext(ctx, `VACUUM INTO ?`, to); err != nil {
		return 0, fmt.Errorf("cannot copy %s; check that the disk has room (%w)", from, orDamaged(err))
	}
	return rooms, nil
}
