package main

import (
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"guessroom/handlers/webtest"
	"guessroom/views"
)

// Each database in testdata was written by the release of that format, and the
// JSON beside it is what that release made of it. Never change either.
var newFixture = flag.String("fixture", "", "write testdata/NAME.db and NAME.json with today's code")

// A sighting is what one person was shown at one address.
type sighting struct {
	Room, Token, Path string
	Shown             any
}

func (s sighting) look(t *testing.T, base string) (shown any) {
	c := &webtest.Client{T: t, Base: base, Room: s.Room, Token: s.Token}
	body := c.OK(c.Get(s.Path)).Body
	if s.Path == "results.csv" {
		rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		columns := map[string]any{}
		for i, name := range rows[0] {
			for _, row := range rows[1:] {
				if !strings.HasSuffix(name, "_skill") && !strings.HasSuffix(name, "_luck") {
					columns[name] = fmt.Sprint(columns[name], "|", row[i])
				}
			}
		}
		return columns
	}
	if err := json.Unmarshal([]byte(body), &shown); err != nil {
		t.Fatal(err)
	}
	return shown
}

// lacks returns the path of the first thing that was shown and no longer is. New
// fields are welcome, and what is not stored, or goes by the time of day, may differ.
func lacks(now, then any) string {
	switch then := then.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for name, value := range then {
			if path := lacks(object[name], value); path != "" && !slices.Contains([]string{"present", "state", "seconds_left", "review", "in_lesson"}, name) {
				return "." + name + path
			}
		}
		return ""
	case []any:
		if list, _ := now.([]any); len(list) == len(then) {
			for i := range then {
				if path := lacks(list[i], then[i]); path != "" {
					return fmt.Sprint(".", i, path)
				}
			}
			return ""
		}
	}
	if reflect.DeepEqual(now, then) {
		return ""
	}
	return fmt.Sprintf(" is %v, and was %v", now, then)
}

// withoutClassmatesPoints takes out of what a pupil in a class was shown the figures that are now only their teacher's.
func withoutClassmatesPoints(then, now any) any {
	view, _ := now.(map[string]any)
	you, _ := view["you"].(map[string]any)
	if view["in_lesson"] == nil || you == nil || you["host"] == true {
		return then
	}
	for _, player := range then.(map[string]any)["players"].([]any) {
		if line := player.(map[string]any); line["seat"] != you["seat"] {
			maps.DeleteFunc(line, func(name string, _ any) bool { return name == "rank" || strings.HasSuffix(name, "points") })
		}
	}
	return then
}

func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	t.Parallel()
	if *newFixture != "" {
		writeFixture(t, filepath.Join("testdata", *newFixture))
	}
	fixtures, _ := filepath.Glob("testdata/*.db")
	migrations, _ := os.ReadDir("../../sessions/store/migrations")
	if latest := fmt.Sprintf("testdata/format-%d.db", len(migrations)); !slices.Contains(fixtures, filepath.FromSlash(latest)) {
		t.Fatalf("%d formats, but the fixtures are %v; add one with: go test ./cmd/web -run Format -fixture format-N", len(migrations), fixtures)
	}
	for _, fixture := range fixtures {
		p := withFixture(t, fixture)
		p.renewSignIns()
		p.launch()
		p.showsWhole(fixture)
		p.kill()
		p.start() // from the checkpoints that the first start has made
		host := p.showsWhole(fixture)
		host.PIN = host.Control("resume", "").Text("pin")
		host.Join("Newcomer").Move("guess", "2521").Want(t, "round.hand.solved", "true")
	}
}

// withFixture returns a server, not yet launched, whose database is a copy of a fixture.
func withFixture(t *testing.T, fixture string) *process {
	p := &process{t: t, data: t.TempDir(), listen: "127.0.0.1:0", args: []string{"--retain", "0"}}
	write(t, filepath.Join(p.data, "guessroom.db"), read(t, fixture))
	return p
}

// renewSignIns keeps those in the copy of a fixture from ending as the years go by.
func (p *process) renewSignIns() {
	db, err := sql.Open("sqlite", filepath.Join(p.data, "guessroom.db"))
	if err != nil {
		p.t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	_, err = db.Exec(`UPDATE sign_ins SET until = ? WHERE until > 0`, time.Now().Add(time.Hour).UnixMilli())
	if err != nil && !strings.Contains(err.Error(), "no such table") { // The first formats have no teachers.
		p.t.Fatal(err)
	}
}

// showsWhole checks each of a fixture's sightings, and returns the client of the first.
func (p *process) showsWhole(fixture string) *webtest.Client {
	var sightings []sighting
	if err := json.Unmarshal([]byte(read(p.t, strings.TrimSuffix(fixture, ".db")+".json")), &sightings); err != nil {
		p.t.Fatal(err)
	}
	for _, s := range sightings {
		now := s.look(p.t, p.base)
		if path := lacks(now, withoutClassmatesPoints(s.Shown, now)); path != "" {
			p.t.Errorf("%s at %q: %s", fixture, s.Path, path)
		}
	}
	return &webtest.Client{T: p.t, Base: p.base, Room: sightings[0].Room, Token: sightings[0].Token}
}

// A stored round's settings are checked as it loads, so an option may grow but
// never shrink. These are the ends of each released one.
func TestEveryReleasedOptionIsStillTaken(t *testing.T) {
	t.Parallel()
	released := map[string]string{
		"mastermind": "sides=each sides=all sides=teams length=3 length=8 colors=5 colors=10 guesses=0 guesses=20 repeats=off codes=duel open_boards=fair hints=on seconds=3600",
		"highlow":    "deal=chain deal=pairs&calls=26 calls=1 calls=51 stakes=on lives=9 hints=on seconds=3600",
		"bikelock":   "mode=clues mode=heist sides=each sides=teams known=0 known=2 hints=on seconds=3600",
	}
	for _, book := range views.AllGames().Rulebooks() {
		for choice := range strings.FieldsSeq(released[book.Name]) {
			options := map[string]string{}
			for option := range strings.SplitSeq(choice, "&") {
				name, value, _ := strings.Cut(option, "=")
				options[name] = value
			}
			if _, err := book.Settle(options); err != nil {
				t.Errorf("%s with %s: %v", book.Name, choice, err)
			}
		}
		delete(released, book.Name)
	}
	if len(released) > 0 {
		t.Errorf("these games have gone: %v", released)
	}
}
