package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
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
	release, err := beginBackup(ctx, folder, file)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, release()) }()
	err = replace(file, func(partial string) error {
		rooms, err = snapshot(ctx, path, partial)
		return err
	})
	return rooms, err
}

// beginBackup waits for any other backup of a folder, and then notes there which file is being
// written. If this process is killed, the server or the next backup can so remove its partial copy.
func beginBackup(ctx context.Context, folder, file string) (release func() error, err error) {
	lock, note := flock.New(filepath.Join(folder, backupLockName)), filepath.Join(folder, backupNoteName)
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return nil, err
	}
	file, err = filepath.Abs(file)
	err = errors.Join(err, removeNoted(note), giveToOwner(folder, lock.Path()))
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	// A disk that is too full for the note must not prevent a backup to another disk.
	_ = errors.Join(os.WriteFile(note, []byte(file), 0o600), giveToOwner(folder, note))
	return func() error { return errors.Join(removeNoted(note), lock.Unlock()) }, nil
}

// clearAbandonedBackup removes the partial copy of a backup that is no longer running.
func clearAbandonedBackup(folder string) error {
	lock, note := flock.New(filepath.Join(folder, backupLockName)), filepath.Join(folder, backupNoteName)
	if _, err := os.Stat(note); err != nil {
		return nil //nolint:nilerr // there is no note
	}
	if abandoned, err := lock.TryLock(); !abandoned {
		return err
	}
	return errors.Join(removeNoted(note), lock.Unlock())
}

// removeNoted removes any partial copies of the file that a note names, and then the note.
func removeNoted(note string) error {
	file, err := os.ReadFile(note) //nolint:gosec // it is in the data folder
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && len(file) > 0 {
		err = removePartials(string(file))
	}
	if err != nil {
		return fmt.Errorf("a backup was cut off, and its partial copy of %s must be deleted: %w", file, err)
	}
	return os.Remove(note)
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
	if name := filepath.Base(file); !there.Mode().IsRegular() || slices.Contains([]string{lockName, reserveName, backupLockName, backupNoteName, fileName + "-wal"}, name) {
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
// counts its rooms. It returns the names under which it has kept the old database's files.
func Restore(ctx context.Context, folder, file string) (rooms int, kept []string, err error) {
	if _, err := inspect(ctx, file); errors.Is(err, errDamaged) {
		return 0, nil, fmt.Errorf("%s is damaged, or is not a backup; try another", file)
	} else if err != nil {
		return 0, nil, fmt.Errorf("cannot restore %s: %w", file, err)
	}
	lock, err := claim(folder)
	if err != nil {
		return 0, nil, err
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

// setAside renames a database and its write-ahead log, and returns the new names of those that were there.
func setAside(path string) (kept []string, err error) {
	aside := asideName(path)
	for _, suffix := range []string{"", "-wal"} {
		switch err := os.Rename(path+suffix, aside+suffix); {
		case err == nil:
			kept = append(kept, aside+suffix)
		case !errors.Is(err, fs.ErrNotExist):
			return kept, err
		}
	}
	if err := os.Remove(path + "-shm"); !errors.Is(err, fs.ErrNotExist) { // SQLite makes that index again
		return kept, err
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
