package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const pupil = "Ada-Lovelace"

// fillSchool makes rooms that have a pupil's name wherever one can be, and returns their keys. Their
// ids differ in length and come in no order, so that SQLite moves their rows between pages.
func fillSchool(t testing.TB, s *Store, rng *rand.Rand, rooms int) (keys map[string][]byte) {
	keys = map[string][]byte{}
	must(t, s.writer.submit("", func(tx *sql.Tx) error {
		for range rooms {
			id := fmt.Sprint(rng.Uint64(), strings.Repeat("x", rng.IntN(500)))
			joined := sessions.Entry{Event: rules.Fact("joined", pupil), At: time.Now()}
			must(t, s.writeCommit(tx, sessions.Commit{Room: id, Filing: &sessions.Filing{Title: pupil}, Entries: []sessions.Entry{joined}}))
			var key []byte
			must(t, tx.QueryRow(`SELECT key FROM keys WHERE room = ?`, id).Scan(&key))
			keys[id] = key
		}
		return nil
	}))
	return keys
}

// everyFile returns what the files of a folder hold.
func everyFile(t *testing.T, folder string) (all []byte) {
	files, err := os.ReadDir(folder)
	must(t, err)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(folder, file.Name()))
		must(t, err)
		all = append(all, data...)
	}
	return all
}

// readable returns the rooms, of some, whose keys are in any file.
func readable(t *testing.T, folder string, keys map[string][]byte, rooms []string) []string {
	all := everyFile(t, folder)
	if bytes.Contains(all, []byte(pupil)) {
		t.Fatal("a name is stored plain")
	}
	return slices.DeleteFunc(slices.Clone(rooms), func(room string) bool { return !bytes.Contains(all, keys[room]) })
}

func TestADeletedRoomsKeyIsInNoFileOfHundredsOfSeededStores(t *testing.T) {
	t.Parallel()
	empty := t.TempDir()
	must(t, mustOpen(t, empty).Close())
	needed := 0
	for seed := range uint64(200) {
		folder, rng := t.TempDir(), rand.New(rand.NewPCG(seed, 0))
		must(t, os.CopyFS(folder, os.DirFS(empty)))
		s := mustOpen(t, folder)
		_, err := s.writer.db.Exec(`PRAGMA synchronous = OFF`)
		must(t, err)
		keys := fillSchool(t, s, rng, 40)
		rooms := slices.Sorted(maps.Keys(keys))
		rng.Shuffle(len(rooms), func(i, j int) { rooms[i], rooms[j] = rooms[j], rooms[i] })
		deleted, kept := rooms[:15], rooms[15:]
		must(t, s.Save(deleted[0], Checkpoint{Version: 1, State: []byte(pupil)}, view.Past{}))
		for _, room := range deleted {
			must(t, s.Delete(room))
		}
		must(t, s.writer.evenIfFull(s.writer.emptyWAL))
		if len(readable(t, folder, keys, deleted)) > 0 {
			needed++
		}
		must(t, s.Erase(t.Context()))
		if left := readable(t, folder, keys, rooms); !slices.Equal(left, kept) {
			t.Fatalf("seed %d: %d rooms can be read, and %d were kept", seed, len(left), len(kept))
		}
		must(t, s.Close())
	}
	if needed == 0 {
		t.Error("deleting alone left no trace in any store, so these show nothing")
	}
	t.Logf("deleting alone left a key in %d stores", needed)
}

func TestADeletedTeachersNameIsInNoFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	s := mustOpen(t, folder)
	var teachers []Teacher
	for i := range 200 {
		teacher, err := s.AddTeacher(fmt.Sprintf("teacher-%d-%s.", i*37%200, strings.Repeat("x", i%30)), make([]byte, 48))
		must(t, err)
		teachers = append(teachers, teacher)
	}
	for _, teacher := range teachers[:100] {
		must(t, s.DeleteTeacher(teacher))
	}
	must(t, s.Erase(t.Context()))
	all := everyFile(t, folder)
	for i, teacher := range teachers {
		if bytes.Contains(all, []byte(teacher.Username)) != (i >= 100) {
			t.Errorf("%s can be read: %v", teacher.Username, i < 100)
		}
	}
}

func TestErasingWaitsForABackupAndIsDoneByTheLastToClose(t *testing.T) {
	t.Parallel()
	for _, finish := range []string{"erase", "close", "a command's close"} {
		folder := t.TempDir()
		s := mustOpen(t, folder)
		keys := fillSchool(t, s, rand.New(rand.NewPCG(1, 0)), 20)
		rooms := slices.Sorted(maps.Keys(keys))
		backup, err := s.reader.QueryContext(t.Context(), `SELECT data FROM events`)
		must(t, err)
		backup.Next()
		must(t, s.Delete(rooms[0]))
		if err := s.Erase(t.Context()); !errors.Is(err, ErrInUse) || len(readable(t, folder, keys, rooms[:1])) == 0 {
			t.Fatalf("during a backup: %v", err)
		}
		must(t, errors.Join(backup.Err(), backup.Close()))
		if finish == "a command's close" {
			must(t, s.Close())
			s, err = Visit(t.Context(), folder)
			must(t, err)
		}
		must(t, s.Delete(rooms[1]))
		if finish == "erase" {
			must(t, s.Erase(t.Context()))
		} else {
			must(t, s.Close())
		}
		if left := readable(t, folder, keys, rooms); !slices.Equal(left, rooms[2:]) {
			t.Errorf("after %s, %d rooms can be read", finish, len(left))
		}
		_ = s.Close()
	}
}

// longRoom stores a room with so many events, and a row in each table of its past.
func longRoom(t testing.TB, s *Store, room string, events int) {
	c := create(room, "")
	c.Passes = []sessions.ID{sessions.ID("pass of " + room)}
	for len(c.Entries) < events {
		c.Entries = append(c.Entries, entry(len(c.Entries)+1))
	}
	c.Mends = sessions.Mends{{Round: 1}}
	must(t, s.Commit(c))
	teacher, err := s.AddTeacher("teacher of "+room, []byte("hash"))
	must(t, errors.Join(err, s.Give(room, teacher)))
	must(t, s.Save(room, Checkpoint{Version: events}, view.Past{
		Rounds:  []view.Played{{Terms: view.Terms{Number: 1}, LastSeat: 2, Lines: map[rules.Seat]view.Line{2: {}}}},
		Games:   []view.PlayedGame{{Round: 1}},
		LineUps: []view.LineUp{{First: 1}},
	}))
}

// rowsOf counts a room's rows in every table that has any room's, by table.
func rowsOf(t *testing.T, s *Store, room string) map[string]int {
	tables, err := column[string](t.Context(), s.reader, `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'room'`)
	must(t, err)
	rows := map[string]int{}
	for _, table := range tables {
		counts, err := column[int](t.Context(), s.reader, `SELECT count(*) FROM `+table+` WHERE room = ?`, room)
		must(t, err)
		rows[table] = counts[0]
	}
	return rows
}

func TestADeletedRoomIsGoneAtOnceAndItsRowsAFewAtATime(t *testing.T) {
	t.Parallel()
	s := mustOpen(t, t.TempDir())
	longRoom(t, s, "gone", 3*purgedAtOnce)
	longRoom(t, s, "kept", 10)
	kept := rowsOf(t, s, "kept")
	must(t, s.Delete("gone"))
	if _, err := s.Find(t.Context(), ByPass, "pass of gone"); !errors.Is(err, ErrNoRoom) || replay(t, s, "gone") != nil {
		t.Errorf("the room can still be found or read: %v", err)
	}
	must(t, s.Purge(t.Context(), 1))
	if left := rowsOf(t, s, "gone")["events"]; left != 2*purgedAtOnce {
		t.Errorf("one transaction has left %d events", left)
	}
	must(t, s.Purge(t.Context(), math.MaxInt))
	for table, rows := range rowsOf(t, s, "gone") {
		if rows != 0 || kept[table] == 0 && table != "chores" {
			t.Errorf("%s has %d of the deleted room's rows, and had %d of the other's", table, rows, kept[table])
		}
	}
	if now := rowsOf(t, s, "kept"); !maps.Equal(now, kept) {
		t.Errorf("the other room had %v, and has %v", kept, now)
	}
}

// BenchmarkErase is how long moves wait for an erasure, on a server with as many rooms as it may have.
func BenchmarkErase(b *testing.B) {
	s := mustOpen(b, b.TempDir())
	for i := range 2 * (sessions.Limits{}).OrDefaults().Rooms {
		must(b, s.Commit(create(fmt.Sprintf("%026d", i), "")))
	}
	for b.Loop() {
		must(b, errors.Join(s.Commit(create("a", "")), s.Delete("a"), s.Erase(b.Context()), s.PurgeRoom(b.Context(), "a")))
	}
}

func TestAStartClearsTheScratchFolder(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	s := mustOpen(t, folder)
	must(t, errors.Join(os.WriteFile(filepath.Join(s.Scratch(), "sheet"), []byte(pupil), 0o600), s.Close()))
	if left, err := os.ReadDir(mustOpen(t, folder).Scratch()); err != nil || len(left) > 0 {
		t.Errorf("%v is left (%v)", left, err)
	}
}
