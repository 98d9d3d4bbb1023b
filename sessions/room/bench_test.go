package room

import (
	"fmt"
	"log/slog"
	"testing"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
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
			db, err := store.Open(b.Context(), b.TempDir(), slog.New(slog.DiscardHandler))
			must(err)
			registry := NewRegistry(Config{Store: db, Books: []rules.Rulebook{highlow.Rulebook()}, Notify: func(Change) {}, Log: slog.New(slog.DiscardHandler)})
			defer func() { registry.Close(); must(db.Close()) }()
			r, err := registry.Create(b.Context(), "host", "", "")
			must(err)
			move := func(name, value string) {
				r.mu.Lock()
				clear(r.allowances) // which is a limit, not a cost
				r.mu.Unlock()
				must(errorOf(r.Do(Request{Who: "ada"}, Move{Name: name, Value: value})))
			}
			must(errorOf(r.Claim("ada", Claim{Name: "Ada", Program: true}, nil)))
			start := func() {
				must(errorOf(r.Do(Request{Who: "host"}, Start{Game: "highlow", Setter: "", Options: options{"format": "own_pace", "games": fmt.Sprint(game + 49), "calls": "51"}})))
				for seen := r.Views(Viewer{Who: "ada"})[0]; seen.Table.GameNumber < game; seen = r.Views(Viewer{Who: "ada"})[0] {
					if seen.Table.Over {
						move("next", "")
					} else {
						move("call", "lower")
					}
				}
			}
			start()
			for b.Loop() {
				move("call", "lower")
				seen, err := r.View("ada", view.Focus{})
				must(err)
				switch {
				case seen.Round.Ended:
					b.StopTimer()
					start()
					b.StartTimer()
				case seen.Table.Over:
					move("next", "")
				}
			}
		})
	}
}
