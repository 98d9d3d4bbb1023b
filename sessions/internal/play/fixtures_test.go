package play

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

const fixtures = "../../../cmd/web/testdata/"

// logsOf returns the logs of a fixture's rooms, by title, or by id for a room without one.
func logsOf(t testing.TB, fixture string) map[string][]sessions.Entry {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	folder := t.TempDir()
	_, _, err := store.Restore(t.Context(), folder, fixture)
	must(err)
	db, err := store.Open(t.Context(), folder, slog.New(slog.DiscardHandler))
	must(err)
	defer func() { must(db.Close()) }()
	rooms, err := db.Rooms(t.Context())
	must(err)
	logs := map[string][]sessions.Entry{}
	for _, r := range rooms {
		name := cmp.Or(r.Title, r.ID)
		must(db.Read(t.Context(), r.ID, store.Span{}, func(page []sessions.Entry) error { logs[name] = append(logs[name], page...); return nil }))
	}
	return logs
}

// The fixtures hold each later version to what a kind of event meant when it was released.
func TestEveryKindOfEventIsInAFixture(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("events.go")
	if err != nil {
		t.Fatal(err)
	}
	stored := map[string]bool{}
	files, _ := filepath.Glob(fixtures + "*.db")
	for _, file := range files {
		for _, log := range logsOf(t, file) {
			for _, e := range log {
				stored[e.Kind] = stored[e.Kind] || e.Round == 0
			}
		}
	}
	kinds := regexp.MustCompile(`\bkind\w+ += "(.+?)"`).FindAllSubmatch(source, -1)
	for _, kind := range kinds {
		if !stored[string(kind[1])] {
			t.Errorf("no fixture has the event %q", kind[1])
		}
	}
	if len(kinds) < 32 {
		t.Errorf("events.go declares %d kinds, and 32 have been released", len(kinds))
	}
}

// A log with one damaged event is refused, or else gives a room that can be shown.
func FuzzStoredEvents(f *testing.F) {
	log := logsOf(f, fixtures+"format-1.db")["7B"] // which has every game
	if len(log) < 100 {
		f.Fatalf("%d events", len(log))
	}
	// The seeds are each event, and the first of each shape with each value spoilt.
	value, shapes := regexp.MustCompile(`-?\d+|:"[^"]*"|true`), map[string]bool{}
	for i, r := range log {
		f.Add(uint8(i), int(r.Seat), r.Kind, []byte(r.Data))
		if shape := r.Kind + value.ReplaceAllString(string(r.Data), ""); !shapes[shape] {
			shapes[shape] = true
			places := value.FindAllIndex(r.Data, 8)
			for _, at := range places {
				spoilt := []string{"-1", "0", "7", "4000000000"}
				if r.Data[at[0]] == ':' {
					spoilt = []string{`:""`, `:"pass"`, `:"0"`}
				}
				for _, text := range spoilt {
					f.Add(uint8(i), int(r.Seat), r.Kind, []byte(slices.Concat(r.Data[:at[0]], []byte(text), r.Data[at[1]:])))
				}
			}
		}
	}
	books := allBooks()
	f.Fuzz(func(t *testing.T, at uint8, seat int, kind string, data []byte) {
		s, damaged := New("room", books), int(at)%len(log)
		if _, err := s.Apply(log[:damaged]); err != nil {
			t.Fatal(err)
		}
		rest := slices.Clone(log[damaged:min(len(log), damaged+15)])
		rest[0].Seat, rest[0].Event = rules.Seat(seat), rules.Event{Kind: kind, Data: data}
		for entry := range slices.Chunk(rest, 1) {
			if _, err := s.Apply(entry); err != nil {
				return
			}
			var shown []any
			snapshot := s.View(Moment{Unlogged: NewUnlogged()})
			for _, who := range append(slices.Collect(maps.Keys(s.seats.Holders)), "") {
				seen, _ := snapshot.For(who, view.Focus{})
				shown = append(shown, seen)
			}
			if _, err := json.Marshal(shown); err != nil {
				t.Fatal(err)
			}
		}
	})
}
