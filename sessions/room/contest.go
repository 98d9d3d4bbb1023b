package room

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/store"
)

// A contest is a round at own pace with enough games to tell players apart.

// contestGames is the fewest that a round with Standings has.
const contestGames = 10

const (
	// The hard computer plays so many games to be compared with, or as many as it has time for.
	computersGames = 200
	computersTime  = 3 * time.Second
	// contestedGames bounds the cache of standings.
	contestedGames = 100_000
)

// merits are what each game of a contest came to, by seat. The hard computer's are under rules.Nobody.
type merits map[rules.Seat][]float64

// Standings ranks the players of a contest that is over.
func (r *Room) Standings(ctx context.Context, number int) (Standings, error) {
	p, public, err := r.Past(number)
	switch {
	case err != nil:
		return Standings{}, err
	case !p.IsContest():
		return Standings{}, rules.Missing.Refuse("no_standings", "Only a round at own pace with %d games or more has standings.", contestGames)
	case !p.Over:
		return Standings{}, rules.NotNow.Refuse("round_live", "This round is still being played. Its standings open when it ends.")
	}
	book, _ := r.book(p.Game) // the room has loaded, so it is known
	start, err := r.startOf(ctx, p)
	if err != nil {
		return Standings{}, err
	}
	all, err := r.registry.contests.Get(ctx, reviewKey{room: r.id, round: number}, computersGames+len(p.Finished), func(ctx context.Context) (merits, error) {
		all, err := r.playersMerits(ctx, book, p, start)
		if err != nil {
			return nil, err
		}
		limited, cancel := context.WithTimeout(ctx, computersTime)
		defer cancel()
		all[rules.Nobody], err = playAlone(limited, book, start.Settings, rules.Hard, computersGames, rand.New(rand.NewPCG(1, 1)))
		if errors.Is(err, context.DeadlineExceeded) {
			err = nil
		}
		return all, err
	})
	if err != nil {
		return Standings{}, orBusy(err)
	}
	return rankContest(public, p, all, book.Merit != nil), nil
}

// playersMerits reads the round's log once, and only if points will not do.
func (r *Room) playersMerits(ctx context.Context, book rules.Rulebook, p Played, start started) (merits, error) {
	all, counted := merits{}, map[Game]bool{}
	for _, game := range p.ByTable() {
		seat := rules.Seat(game.Table)
		line, _ := game.Part(seat)
		counted[game.GameID] = line.Counts
		if line.Counts && book.Merit == nil {
			all[seat] = append(all[seat], float64(line.Points))
		}
	}
	if book.Merit == nil || len(p.Finished) == 0 {
		return all, nil
	}
	again, last := newRound(book, start, 0, table.When{}), p.Finished[len(p.Finished)-1].Last
	err := r.registry.store.ReplayPart(ctx, r.id, p.After, last, func(record store.Record) error {
		if record.Round != p.Number {
			return nil
		}
		at := again.placeAt(record.Table)
		if at.Table == nil || at.Over() {
			again.openGame(record.Table, rules.Nobody, 0, table.When{})
		}
		if err := at.Apply(record.Event, record.Seat, table.When{}); err != nil {
			return err
		}
		at.Update()
		if !at.Over() || !counted[Game{Table: at.Number(), Number: at.Game()}] {
			return nil
		}
		seat := rules.Seat(record.Table)
		all[seat] = append(all[seat], book.Merit(at.Board(), at.Hand(seat)))
		return nil
	})
	return all, err
}
