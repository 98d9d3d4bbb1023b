package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pupil(room int) string { return fmt.Sprintf("Pupil-%03d-", room) }

// fillSchool has rooms take turns, as in a school, so that their rows move between pages.
func fillSchool(t testing.TB, s *Store, rooms, turns int) {
	rng, versions := rand.New(rand.NewPCG(1, 0)), make([]int, rooms)
	for range turns {
		var batch []job
		for room := range rooms {
			c := sessions.Commit{Room: fmt.Sprint("room ", room), After: versions[room]}
			if c.After == 0 {
				c.Filing = &sessions.Filing{}
			}
			for range 1 + rng.IntN(8) {
				c.Entries = append(c.Entries, sessions.Entry{Event: rules.Fact("joined", pupil(room)+strings.Repeat("x", rng.IntN(90))), At: time.Now()})
			}
			versions[room] += len(c.Entries)
			batch = append(batch, job{write: func(tx *sql.Tx) error { return s.writer.write(tx, c) }})
		}
		rng.Shuffle(rooms, func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
		must(t, s.writer.transact(batch))
	}
}

// traces counts the deleted rooms, the even ones, whose names are in any file.
func traces(t *testing.T, folder string, rooms int) (n int) {
	var all []byte
	for _, name := range []string{fileName, fileName + "-wal"} {
		data, _ := os.ReadFile(filepath.Join(folder, name)) // the log may have gone
		all = append(all, data...)
	}
	if !bytes.Contains(all, []byte(pupil(1))) {
		t.Fatal("a room that was kept is not in the files")
	}
	for room := 0; room < rooms; room += 2 {
		if bytes.Contains(all, []byte(pupil(room))) {
			n++
		}
	}
	return n
}

func TestDeletedNamesLeaveEveryFileEvenAfterABackup(t *testing.T) {
	t.Parallel()
	const rooms = 100
	for _, finish := range []string{"erase", "close", "a command's close"} {
		folder := t.TempDir()
		s, err := Open(t.Context(), folder)
		must(t, err)
		fillSchool(t, s, rooms, 4)
		backup, err := s.reader.QueryContext(t.Context(), `SELECT data FROM events`)
		must(t, err)
		backup.Next()
		must(t, s.Delete("room 0"))
		if err := s.Erase(t.Context()); !errors.Is(err, ErrInUse) || traces(t, folder, rooms) == 0 {
			t.Fatalf("during a backup: %v", err)
		}
		must(t, errors.Join(backup.Err(), backup.Close()))
		if finish == "a command's close" {
			must(t, s.Close())
			s, err = Visit(t.Context(), folder)
			must(t, err)
		}
		for room := 2; room < rooms; room += 2 {
			must(t, s.Delete(fmt.Sprint("room ", room)))
		}
		if finish == "erase" {
			if traces(t, folder, rooms) == 0 {
				t.Fatal("deleting alone has left no trace, so this school shows nothing")
			}
			must(t, s.Erase(t.Context()))
		} else {
			must(t, s.Close())
		}
		if n := traces(t, folder, rooms); n != 0 {
			t.Errorf("after %s, %d rooms have left traces", finish, n)
		}
		_ = s.Close()
	}
}

// BenchmarkErase is how long moves wait, beside the size of the database.
func BenchmarkErase(b *testing.B) {
	folder := b.TempDir()
	s, err := Open(b.Context(), folder)
	must(b, err)
	fillSchool(b, s, 500, 200)
	for room := 0; b.Loop(); room++ {
		must(b, s.Delete(fmt.Sprint("room ", room)))
		must(b, s.Erase(b.Context()))
	}
	must(b, s.Close())
	file, err := os.Stat(filepath.Join(folder, fileName))
	must(b, err)
	b.ReportMetric(float64(file.Size())/1e6, "MB")
}
