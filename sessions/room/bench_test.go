package room

import (
	"fmt"
	"log/slog"
	"testing"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/sessions/store"
)

// BenchmarkMove is a stored move and its player's view, in a pupil's first game at own
// pace and in her 500th.
func BenchmarkMove(b *testing.B) {
	for _, game := range []int{1, MostGames} {
		b.Run(fmt.Sprint("game ", game), func(b *testing.B) {
			must := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			db, err := store.Open(b.Context(), b.TempDir())
			must(err)
			registry := NewRegistry(db, []rules.Rulebook{highlow.Rulebook()}, Limits{}, func(Change) {}, slog.New(slog.DiscardHandler))
			defer func() { registry.Close(); must(db.Close()) }()
			r, err := registry.Create(b.Context(), "host", "")
			must(err)
			move := func(name, value string) {
				r.mu.Lock()
				clear(r.allowances) // which is a limit, not a cost
				r.mu.Unlock()
				must(r.Move("ada", name, value, ""))
			}
			must(r.Join("ada", Arrival{Name: "Ada", Program: true}))
			must(r.Start("host", "highlow", "", options{"format": "own_pace", "games": "0", "calls": "51"}))
			for range game - 1 {
				r.mu.Lock()
				must(r.enact(Host, func(d *draft) error { return d.direct(r.round.tableOf(2).Table, rules.Move{Name: rules.End}, r.rng) }))
				r.mu.Unlock()
				move("next", "")
			}
			for b.Loop() { // run it with -benchtime 50x: a game has 51 calls
				move("call", "lower")
				_, err := r.View("ada")
				must(err)
			}
		})
	}
}
