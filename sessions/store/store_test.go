package store

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

func mustOpen(t testing.TB, folder string) *Store {
	t.Helper()
	s, err := Open(t.Context(), folder, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func entry(n int) sessions.Entry {
	return sessions.Entry{Event: rules.Fact("counted", n), At: time.UnixMilli(int64(n)), Seat: 2, Round: 1, Table: n, Request: int64(-n), Version: n}
}

func create(room, pin string) sessions.Commit {
	return sessions.Commit{Room: room, Entries: []sessions.Entry{entry(1)}, Filing: &sessions.Filing{Title: "7B", Host: "host", PIN: pin, Key: "key-" + room}}
}

func replay(t *testing.T, s *Store, room string) (entries []sessions.Entry) {
	t.Helper()
	err := s.Read(t.Context(), room, Span{}, func(page []sessions.Entry) error { entries = append(entries, page...); return nil })
	if err != nil && !errors.Is(err, ErrNoRoom) {
		t.Fatal(err)
	}
	return entries
}

func TestCommitsSurviveReopening(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new folder? #1 100%")
	s := mustOpen(t, folder)
	err := errors.Join(s.Commit(create("a", "111111")), s.Commit(sessions.Commit{Room: "a", After: 1, Entries: []sessions.Entry{entry(2), entry(3)}}), s.Check(), s.Close())
	if err != nil {
		t.Fatal(err)
	}
	if s.Commit(create("b", "222222")) == nil || s.Check() == nil {
		t.Error("a closed store claims to work")
	}
	if _, err := os.Stat(filepath.Join(folder, fileName)); err != nil {
		t.Error(err)
	}

	s = mustOpen(t, folder)
	if got, want := replay(t, s, "a"), []sessions.Entry{entry(1), entry(2), entry(3)}; !reflect.DeepEqual(got, want) {
		t.Errorf("log = %v, want %v", got, want)
	}
	for handle, want := range map[string]string{"111111": "a", "key-a": "a", "222222": "", "": "", "' OR 1=1 --": ""} {
		kind := ByPIN
		if strings.HasPrefix(handle, "key") {
			kind = ByKey
		}
		if got, err := s.Find(t.Context(), kind, handle); got != want || (want == "") != errors.Is(err, ErrNoRoom) {
			t.Errorf("Find(%q) = %q, %v", handle, got, err)
		}
	}
	for kind, handle := range map[HandleKind]string{ByPIN: "key-a", ByKey: "111111", ByPass: "111111"} {
		if got, err := s.Find(t.Context(), kind, handle); !errors.Is(err, ErrNoRoom) {
			t.Errorf("%q, as kind %d, finds %q (%v)", handle, kind, got, err)
		}
	}
	got, err := s.Hosted(t.Context(), "host")
	if want := []Summary{{ID: "a", Title: "7B", PIN: "111111", Changed: time.UnixMilli(3), Used: time.UnixMilli(3)}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("Hosted = %v, %v", got, err)
	}
}

func TestCommitsAreSyncedToAWriteAheadLog(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "secure_delete": "1"} {
		var got string
		if err := s.writer.db.QueryRow("PRAGMA " + pragma).Scan(&got); err != nil || got != want {
			t.Errorf("%s = %q, %v; want %q", pragma, got, err, want)
		}
	}
}

func TestAFailedCommitLeavesNothingAndSparesItsBatch(t *testing.T) {
	s := mustOpen(t, t.TempDir())
	if err := s.Commit(create("first", "111111")); err != nil {
		t.Fatal(err)
	}
	var wg sync.WaitGroup
	for i := range 30 {
		wg.Go(func() {
			room := fmt.Sprint("room", i)
			commit, want, entries := create(room, room), error(nil), 1
			if i%3 == 0 {
				commit, want, entries = create(room, "111111"), ErrPINTaken, 0
			}
			if err := s.Commit(commit); !errors.Is(err, want) || len(replay(t, s, room)) != entries {
				t.Errorf("%s: %v, want %v and %d entries", room, err, want, entries)
			}
		})
	}
	wg.Wait()
	stale := sessions.Commit{Room: "first", Entries: []sessions.Entry{entry(8), entry(9)}}
	if err := s.Commit(stale); !errors.Is(err, ErrConflict) || len(replay(t, s, "first")) != 1 {
		t.Errorf("a stale commit: %v, leaving %v", err, replay(t, s, "first"))
	}
}

// The clock is fake, so this counts the waits and times nothing.
func TestRoomsWithAQueueOfMovesDoNotWaitForEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := mustOpen(t, t.TempDir()), time.Now()
		err := errors.Join(s.Commit(create("a", "111111")), s.Commit(create("b", "222222")))
		for n := 1; n < 20; n++ {
			for _, room := range []string{"a", "b"} {
				err = errors.Join(err, s.Commit(sessions.Commit{Room: room, After: n, Entries: []sessions.Entry{entry(n)}}))
			}
		}
		if waited := time.Since(began); err != nil || waited != syncTime {
			t.Errorf("waited %v (%v), want only b's first commit to", waited, err)
		}
	})
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	folder := t.TempDir()
	s := mustOpen(t, folder)
	_, err := s.writer.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	if err := errors.Join(err, s.Close()); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(filepath.Join(folder, fileName))
	if _, err := Open(t.Context(), folder, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), "a newer Guessroom wrote it") {
		t.Errorf("Open: %v", err)
	}
	if after, _ := os.ReadFile(filepath.Join(folder, fileName)); len(before) == 0 || !bytes.Equal(before, after) {
		t.Error("the file changed")
	}
}
