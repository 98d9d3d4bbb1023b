package room

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions/store"
)

// lessonLog returns the log of the first format's fixture, which has every game.
func lessonLog(f *testing.F) (log []store.Record) {
	folder := f.TempDir()
	if _, _, err := store.Restore(f.Context(), folder, "../../cmd/web/testdata/format-1.db"); err != nil {
		f.Fatal(err)
	}
	db, err := store.Open(f.Context(), folder)
	if err != nil {
		f.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	rooms, err := db.Rooms(f.Context())
	for _, r := range rooms {
		if r.Title == "7B" {
			err = db.Replay(f.Context(), r.ID, func(r store.Record) error { log = append(log, r); return nil })
		}
	}
	if err != nil || len(log) < 100 {
		f.Fatalf("%d events: %v", len(log), err)
	}
	return log
}

// A log with one damaged event is refused, or else gives a room that can be shown.
func FuzzStoredEvents(f *testing.F) {
	log := lessonLog(f)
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
	books := []rules.Rulebook{mastermind.Rulebook(), highlow.Rulebook(), bikelock.Rulebook()}
	f.Fuzz(func(t *testing.T, at uint8, seat int, kind string, data []byte) {
		r, damaged := &Room{registry: &Registry{}, state: state{books: books}}, int(at)%len(log)
		for i, record := range log[:min(len(log), damaged+15)] {
			if i == damaged {
				record.Seat, record.Event = rules.Seat(seat), rules.Event{Kind: kind, Data: data}
			}
			if r.apply(record) != nil {
				return
			}
			if i < damaged {
				continue
			}
			if r.updateTables() != nil {
				return
			}
			var shown []any
			for n := rules.Nobody; n < r.nextSeat(); n++ {
				view, _ := r.newSnapshot().view(n, Focus{})
				shown = append(shown, view)
			}
			if _, err := json.Marshal(shown); err != nil {
				t.Fatal(err)
			}
		}
	})
}
