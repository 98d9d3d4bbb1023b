package room

import (
	"fmt"
	"log/slog"
	"testing"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/sessions/store"
)

// BenchmarkMove is a stored move and its player's view, in a pupil's first games at own
// pace and in her last fifty.
func BenchmarkMove(b *testing.B) {
	for _, game := range []int{1, 451} {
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
			r, err := registry.Create(b.Context(), "host", "", "")
			must(err)
			move := func(name, value string) {
				r.mu.Lock()
				clear(r.allowances) // which is a limit, not a cost
				r.mu.Unlock()
				must(r.Request("ada", "").Move(name, value, ""))
			}
			must(r.Join("ada", Arrival{Name: "Ada", Program: true}))
			start := func() {
				must(r.Request("host", "").Start("highlow", "", options{"format": "own_pace", "games": fmt.Sprint(game + 49), "calls": "51"}))
				for range game - 1 {
					r.mu.Lock()
					must(r.enact(Host, func(d *draft) error { return d.direct(r.round.tableOf(2).Table, rules.Move{Name: rules.End}, r.rng) }))
					r.mu.Unlock()
					move("next", "")
				}
			}
			start()
			for b.Loop() {
				move("call", "lower")
				view, err := r.View("ada", Focus{})
				must(err)
				switch {
				case view.Round.Ended:
					b.StopTimer()
					start()
					b.StartTimer()
				case view.Table.Over:
					move("next", "")
				}
			}
		})
	}
}
