package record

import (
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// A study is a game as it ended, and its game's review of it.
type study struct {
	round *view.Round
	table *view.Table
	rules.Review
}

// Review returns what can be learnt from a finished game.
func (a *Archive) Review(ctx context.Context, r *room.Room, round int, id view.GameID) (view.Review, error) {
	played, game, public, err := findGame(r, round, id)
	if err != nil {
		return view.Review{}, err
	}
	found, err := a.study(ctx, r.ID(), played, game)
	if err != nil {
		return view.Review{}, orBusy(err)
	}
	public.Round, public.Table = new(*found.round), found.table
	public.Round.Ended = played.Over
	return view.Review{Public: public, Review: found.Review, Nudges: game.Nudges}, nil
}

// findGame returns the latest finished game that an id names, with its round, and the room as it is now.
func findGame(r *room.Room, round int, id view.GameID) (view.Played, view.PlayedGame, *view.Public, error) {
	played, public, err := r.Played(round)
	if err != nil {
		return played, view.PlayedGame{}, nil, err
	}
	for _, game := range slices.Backward(played.Finished) {
		if (id.Table == 0 || id.Table == game.Table) && (id.Number == 0 || id.Number == game.Number) {
			return played, game, public, nil
		}
	}
	err = rules.Missing.Refuse("no_round", "This round had no such game.")
	if !played.Over {
		err = rules.NotNow.Refuse("round_live", "This game is still being played, or has not started. Its review opens when it ends.")
	}
	return played, view.PlayedGame{}, nil, err
}

func (a *Archive) study(ctx context.Context, roomID string, p view.Played, game view.PlayedGame) (study, error) {
	weight := 100
	if game.Table == view.ClassTable { // whose events are not mixed with other tables'
		weight = max(weight, game.Last-game.After)
	}
	return a.reviews.Get(ctx, gameKey{roomID, p.Number, game.GameID}, weight, func(ctx context.Context) (found study, err error) {
		re, err := a.rerunOf(ctx, roomID, p)
		if err != nil {
			return found, err
		}
		t, err := a.playAgain(ctx, roomID, re, game, nil)
		if err != nil {
			return found, err
		}
		book, _ := re.Rules()
		found.round, found.table = re.Show(game, t)
		found.Review, err = book.Review(ctx, found.table.Board, t.Hands())
		return found, err
	})
}

// playAgain returns a game as it ended. Unless visit is nil, it is shown the table after each of the game's events.
func (a *Archive) playAgain(ctx context.Context, roomID string, re play.Rerun, game view.PlayedGame, visit func(*table.Table)) (*table.Table, error) {
	t := re.Table(game)
	err := a.read(ctx, roomID, game.After, game.Last, func(e sessions.Entry) error {
		if (table.ID{Round: e.Round, Number: e.Table}) != t.ID() {
			return nil
		}
		err := t.Apply(e.Event, e.Seat, table.When{})
		if err == nil && visit != nil {
			t.Update()
			visit(t)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	t.Update()
	return t, nil
}
