package record

import (
	"cmp"
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// A Round is one of a room's, as it was played or has been so far. Its games are read when they are wanted.
type Round struct {
	view.Played
	// Room is the room as it is now. It is nil for a round that is being rated.
	Room *view.Public

	// Sight is whose play the reader may see.
	Sight view.Sight

	roomID string
	recent room.Recent
	mends  sessions.Mends // the round's own
}

// Round returns the round of a room that has a number, if a device may see anything of it.
func (a *Archive) Round(ctx context.Context, r *room.Room, who sessions.ID, number int) (rd Round, err error) {
	public, recent, open := r.SoFar(who, number)
	rd = Round{Room: public, roomID: r.ID(), recent: recent}
	var missing error
	if open != nil {
		rd.Played = *open
	} else {
		rd.Played, missing = a.finishedRound(ctx, r.ID(), recent, number)
	}
	rd.Sight, err = r.SightOf(who, rd.Played) // first, so that a stranger cannot count the rounds
	if err := cmp.Or(err, missing); err != nil {
		return Round{}, err
	}
	mends, err := a.store.Mends(ctx, r.ID(), public.Version)
	rd.mends = mends.Where(func(m sessions.Mend) bool { return m.Round == number })
	rd.Played = rd.Swapped(rd.mends.OfLines(number)...)
	return rd, err
}

func (a *Archive) finishedRound(ctx context.Context, roomID string, recent room.Recent, number int) (view.Played, error) {
	if i := slices.IndexFunc(recent.Rounds, func(p view.Played) bool { return p.Number == number }); i >= 0 {
		return recent.Rounds[i], nil
	}
	stored, _, err := a.store.Rounds(ctx, roomID, store.Selection{First: number, Last: number})
	switch {
	case err != nil:
		return view.Played{}, err
	case len(stored) == 0:
		return view.Played{}, rules.Missing.Refuse("no_round", "This room has no such round.")
	}
	return stored[0], nil
}

func (rd Round) key(game view.GameID) gameKey {
	return gameKey{rd.roomID, rd.Number, rd.Started.UnixMilli(), len(rd.mends), game}
}

// eachGame hands over a round's finished games, as they have been mended and the latest first, until each returns false.
func (a *Archive) eachGame(ctx context.Context, rd Round, each func(view.PlayedGame) (more bool)) error {
	more := func(game view.PlayedGame) bool {
		return each(game.Swapped(rd.Seating, rd.mends.Since(rd.Number, game.Last)...))
	}
	for _, game := range slices.Backward(rd.recent.Games) {
		if game.Round == rd.Number && !more(game) {
			return nil
		}
	}
	return a.store.Games(ctx, rd.roomID, rd.Number, rd.recent.After, more)
}

// games returns those of a round's finished games that pass a test, in the order in which they
// ended. The test is given the latest first.
func (a *Archive) games(ctx context.Context, rd Round, test func(view.PlayedGame) bool) (games []view.PlayedGame, err error) {
	err = a.eachGame(ctx, rd, func(game view.PlayedGame) bool {
		if test(game) {
			games = append(games, game)
		}
		return true
	})
	slices.Reverse(games)
	return games, err
}

// inSight reports whether the reader may have the class's review of a game. Of many games, a pupil may have only their own.
func (rd Round) inSight(game view.PlayedGame) bool {
	_, own := game.Part(rd.Sight.Own)
	return rd.Sight.All || own || !rd.ManyTables()
}

func anyGame(view.PlayedGame) bool { return true }

// ListGames hands use those of a round's finished games that are in sight, by table. A contest has many thousands, so callers take turns.
func (a *Archive) ListGames(ctx context.Context, rd Round, use func([]view.PlayedGame) error) error {
	return inTurn(ctx, a.reporting, rd.roomID, func() error {
		games, err := a.games(ctx, rd, rd.inSight)
		if err != nil {
			return err
		}
		for i := range games {
			games[i].Parts = slices.DeleteFunc(slices.Clone(games[i].Parts), func(part view.GamePart) bool { return !rd.Sight.Has(part.Seat) })
		}
		return use(view.ByTable(games))
	})
}

// A Choice says which game of a round is meant. It is the latest that fits.
type Choice struct {
	view.GameID
	// Seat is whose game is preferred, if the choice names no table.
	Seat    rules.Seat
	ForPage bool // a person is to look at the game, and not a program
}

func (a *Archive) choose(ctx context.Context, rd Round, c Choice) (view.PlayedGame, error) {
	if c.Seat != rules.Nobody && !rd.Sight.Has(c.Seat) {
		return view.PlayedGame{}, view.ErrOutOfSight()
	}
	var chosen *view.PlayedGame
	err := a.eachGame(ctx, rd, func(game view.PlayedGame) bool {
		if c.Table != 0 && c.Table != game.Table || c.Number != 0 && c.Number != game.Number {
			return true
		}
		_, theirs := game.Part(c.Seat)
		if chosen == nil || theirs {
			chosen = &game
		}
		return !theirs && c.Table == 0 && c.Seat != rules.Nobody
	})
	switch {
	case err != nil:
		return view.PlayedGame{}, err
	case chosen != nil && !rd.inSight(*chosen):
		return view.PlayedGame{}, view.ErrOutOfSight()
	case chosen != nil:
		return *chosen, nil
	case rd.Over:
		return view.PlayedGame{}, rules.Missing.Refuse("no_round", "This round had no such game.")
	}
	return view.PlayedGame{}, rules.NotNow.Refuse("round_live", "This game is still being played, or has not started. Its review opens when it ends.")
}

// read hands over each entry in a span of a round's room.
func (a *Archive) read(ctx context.Context, rd Round, span store.Span, each func(sessions.Entry) error) error {
	return a.store.Read(ctx, rd.roomID, span, func(entries []sessions.Entry) error {
		for _, e := range entries {
			if err := each(e); err != nil {
				return err
			}
		}
		return nil
	})
}

// rerunOf reads how a round was started.
func (a *Archive) rerunOf(ctx context.Context, rd Round) (re play.Rerun, err error) {
	err = a.read(ctx, rd, store.Span{After: rd.After, Last: rd.After + 1}, func(start sessions.Entry) (err error) {
		re, err = play.NewRerun(a.books, start)
		return err
	})
	return re, err
}

// mended returns an event of one of the round's games, as later mends have left it.
func (rd Round) mended(re play.Rerun, e sessions.Entry) (_ sessions.Entry, err error) {
	book, settings := re.Rules()
	for _, swap := range rd.mends.Since(rd.Number, e.Version) {
		e.Seat, e.Table = swap.Of(e.Seat), rd.TableAfter(swap, e.Table)
		e.Event, err = book.Swapped(e.Event, settings, swap)
		if err != nil {
			break
		}
	}
	return e, err
}

// playAgain reads a round's events once, and plays some of its games from them. The games must be
// in the order in which they ended. It shows visit each game's table as the game ends or, with
// everyEvent, after each of its events.
func (a *Archive) playAgain(ctx context.Context, rd Round, re play.Rerun, games []view.PlayedGame, everyEvent bool, visit func(view.PlayedGame, *table.Table) error) error {
	if len(games) == 0 {
		return nil
	}
	span := store.Span{After: games[0].After, Last: games[len(games)-1].Last, Round: rd.Number}
	toPlay := map[int][]view.PlayedGame{} // each table's games, from the one that it is at
	for _, game := range games {
		span.After = min(span.After, game.After)
		toPlay[game.Table] = append(toPlay[game.Table], game)
	}
	tables := map[int]*table.Table{}
	return a.read(ctx, rd, span, func(e sessions.Entry) error {
		e, err := rd.mended(re, e)
		if err != nil {
			return err
		}
		if len(toPlay[e.Table]) == 0 || e.Version <= toPlay[e.Table][0].After {
			return nil
		}
		game := toPlay[e.Table][0]
		if tables[e.Table] == nil {
			tables[e.Table] = re.Table(game)
		}
		t, ends := tables[e.Table], e.Version == game.Last
		if err := t.Apply(e.Event, e.Seat, table.When{}); err != nil || !ends && !everyEvent {
			return err
		}
		if ends {
			tables[e.Table], toPlay[e.Table] = nil, toPlay[e.Table][1:]
		}
		t.Update()
		return visit(game, t)
	})
}
