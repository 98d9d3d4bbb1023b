package views

import (
	"io"
	"log/slog"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/record"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
	"guessroom/views/reports"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openRoom returns a room for every game, whose host is "host", and its archive.
func openRoom(t *testing.T, notify func(room.Change)) (*room.Room, *record.Archive) {
	db, err := store.Open(t.Context(), t.TempDir(), slog.New(slog.DiscardHandler))
	must(t, err)
	registry := room.NewRegistry(room.Config{Store: db, Chance: func() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }, Books: AllGames().Rulebooks(), Notify: notify, Log: slog.New(slog.DiscardHandler)})
	archive := record.New(db, AllGames().Rulebooks(), slog.New(slog.DiscardHandler))
	t.Cleanup(func() {
		archive.Close()
		registry.Close()
		must(t, db.Close())
	})
	r, err := registry.Create(t.Context(), "host", "", "")
	must(t, err)
	return r, archive
}

// join seats somebody under their own id.
func join(r *room.Room, who sessions.ID) error {
	_, err := r.Claim(who, room.Claim{Name: string(who)}, nil)
	return err
}

func do(r *room.Room, who sessions.ID, c room.Command) error {
	_, err := r.Do(room.Request{Who: who}, c)
	return err
}

func draw(t *testing.T, page templ.Component) {
	t.Helper()
	must(t, page.Render(t.Context(), io.Discard))
}

func TestComputersPlayEveryGameAndEachOfItsPagesIsDrawn(t *testing.T) {
	games := AllGames()
	for _, book := range games.Rulebooks() {
		t.Run(book.Name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { watchComputers(t, games, book.Name) })
		})
	}
}

func watchComputers(t *testing.T, games Games, game string) {
	r, archive := openRoom(t, func(room.Change) {})
	order := func(action, value string) { must(t, do(r, "host", room.Order{Action: action, Value: value})) }
	must(t, join(r, "Ada"))
	order("add_computer", "easy")
	order("add_computer", "hard")
	must(t, do(r, "host", room.Start{Game: game}))
	for step := 0; !viewsOf(r, "")[0].Table.Over; step++ {
		for _, seen := range viewsOf(r, "host", "Ada", "") {
			draw(t, Room(&Scene{Games: games, View: seen, Spectating: seen.You == nil}))
		}
		order("keep", "") // which keeps the host present, for the computers to play with
		time.Sleep(5 * time.Second)
		synctest.Wait()
		if step == 30 && !viewsOf(r, "")[0].Table.Over {
			order("end", "")
		}
	}
	for _, seen := range viewsOf(r, "host", "Ada", "") {
		draw(t, Room(&Scene{Games: games, View: seen, Spectating: seen.You == nil}))
	}
	drawReports(t, games, archive, r)
}

// drawReports draws the first round's review and every step of its replay, for each seat.
func drawReports(t *testing.T, games Games, archive *record.Archive, r *room.Room) {
	round, err := archive.Round(t.Context(), r, "host", 1)
	must(t, err)
	review, err := archive.Review(t.Context(), round, record.Choice{})
	must(t, err)
	if len(review.Skills) != 2 {
		t.Errorf("the review has the skills of %d players, and two computers played", len(review.Skills))
	}
	for _, seat := range []rules.Seat{rules.Nobody, 2, 3, 4} {
		scene := &Scene{Games: games, View: view.View{Public: review.Public}}
		draw(t, reports.Review(scene, review, reports.Visit{Seat: seat}))
		for step, steps := 1, 1; step <= steps; step++ {
			replay, err := archive.Replay(t.Context(), round, record.Choice{}, step, seat)
			must(t, err)
			steps = replay.Steps
			draw(t, reports.Replay(&Scene{Games: games, View: replay.View, Replaying: true}, reports.Visit{Seat: seat}, step, steps))
		}
	}
}

func viewsOf(r *room.Room, people ...sessions.ID) []view.View {
	viewers := make([]room.Viewer, len(people))
	for i, who := range people {
		viewers[i].Who = who
	}
	return r.Views(viewers...)
}
