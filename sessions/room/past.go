package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/analysis"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// reviewedEvents bounds the cache of reviews, by the events that they are of.
const reviewedEvents = 30_000

// find returns the latest finished game that a Game names.
func find(p Played, g Game) (view.PlayedGame, error) {
	for _, game := range slices.Backward(p.Finished) {
		if (g.Table == 0 || g.Table == game.Table) && (g.Number == 0 || g.Number == game.Number) {
			return game, nil
		}
	}
	if !p.Over {
		return view.PlayedGame{}, rules.NotNow.Refuse("round_live", "This game is still being played, or has not started. Its review opens when it ends.")
	}
	return view.PlayedGame{}, rules.Missing.Refuse("no_round", "This round had no such game.")
}

type reviewKey struct {
	room  string
	round int
	game  Game
}

func (k reviewKey) owner() string { return k.room }

// Past returns a round as it was played, or has been so far, and the room as it is now.
func (r *Room) Past(number int) (Played, *Public, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	public := r.public(r.front, time.Now())
	if rd := r.roundNumbered(number); rd.live() {
		return r.resultsOf(rd), public, nil
	}
	if i := slices.IndexFunc(r.history, func(p Played) bool { return p.Number == number }); i >= 0 {
		return r.history[i], public, nil
	}
	return Played{}, nil, rules.Missing.Refuse("no_round", "This room has no such round.")
}

func (r *Room) pastGame(number int, g Game) (Played, view.PlayedGame, *Public, error) {
	p, public, err := r.Past(number)
	if err != nil {
		return p, view.PlayedGame{}, nil, err
	}
	game, err := find(p, g)
	return p, game, public, err
}

// A rerun is a finished game, played again from the log.
type rerun struct {
	round *round
	table *place
	game  view.PlayedGame
}

func (re rerun) show() (*Round, *view.Table) {
	shown := re.round.show(re.table)
	shown.GameNumber, shown.Lasted = re.game.Number, re.game.Lasted // a rerun keeps no time of its own
	if re.round.manyTables() {
		for _, part := range re.game.Parts {
			shown.Seats = append(shown.Seats, part.Seat)
		}
	}
	return re.round.shown(), shown
}

// rerun plays a game again, and returns it as it ended. Unless visit is nil, it is
// shown the table after each of its events.
func (r *Room) rerun(ctx context.Context, p Played, game view.PlayedGame, visit func(rerun)) (rerun, error) {
	book, _ := r.book(p.Game) // the room has loaded, so it is known
	start, err := r.startOf(ctx, p)
	if err != nil {
		return rerun{}, err
	}
	re := rerun{round: newRound(book, start, 0, table.When{}), game: game}
	re.round.openGame(game.Table, game.Setter, 0, table.When{})
	re.table = re.round.places[game.Table]
	err = r.registry.store.ReplayPart(ctx, r.id, game.After, game.Last, func(record store.Record) error {
		if record.Round != p.Number || record.Table != game.Table {
			return nil
		}
		err := re.table.Apply(record.Event, record.Seat, table.When{})
		if err == nil && visit != nil {
			re.table.Update()
			visit(re)
		}
		return err
	})
	switch {
	case errors.Is(err, store.ErrNoRoom):
		return re, errNoRoom()
	case err != nil:
		return re, err
	}
	re.table.Update()
	return re, nil
}

// Review studies a finished game, away from the room's lock.
func (r *Room) Review(ctx context.Context, number int, g Game) (Review, error) {
	p, game, public, err := r.pastGame(number, g)
	if err != nil {
		return Review{}, err
	}
	review, err := r.study(ctx, p, game)
	if err != nil {
		return Review{}, err
	}
	public.Round, public.Table = new(*review.Round), review.Table
	public.Round.Ended = p.Over
	return Review{Public: public, Review: review.Review, Nudges: game.Nudges}, nil
}

func (r *Room) study(ctx context.Context, p Played, game view.PlayedGame) (Review, error) {
	weight := 100
	if game.Table == classTable {
		weight = max(weight, game.Last-game.After)
	}
	review, err := r.registry.reviews.Get(ctx, reviewKey{r.id, p.Number, game.GameID}, weight, func(ctx context.Context) (Review, error) {
		end, err := r.rerun(ctx, p, game, nil)
		if err != nil {
			return Review{}, err
		}
		review := Review{Public: &Public{}}
		review.Round, review.Table = end.show()
		review.Review, err = end.round.book.Review(ctx, review.Table.Board, end.table.Hands())
		return review, err
	})
	return review, orBusy(err)
}

// orBusy turns an error of waiting too long for a worker into its refusal.
func orBusy(err error) error {
	if errors.Is(err, analysis.ErrBusy) || errors.Is(err, context.DeadlineExceeded) {
		return rules.NotStored.Refuse("reviewing", "The review is still being worked out. Try again in a moment.")
	}
	return err
}

func (r *Room) startOf(ctx context.Context, p Played) (start started, err error) {
	err = r.registry.store.ReplayPart(ctx, r.id, p.After, p.After+1, func(record store.Record) error {
		return rules.Decode(record.Event, func(e started) error { start = e; return nil })
	})
	return start, err
}
