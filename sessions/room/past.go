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
)

// reviewedEvents bounds the cache of reviews, by the events that they are of.
const reviewedEvents = 30_000

// A Review is a finished game, and what can be learnt from it.
type Review struct {
	// Public is the room as it is now, but with that round.
	*Public
	rules.Review
	Nudges []Nudge
}

// A Game names one of a round's. In the WholeClass, the zero Game is the only one.
// Otherwise a Table or Number of 0 is the latest that there is.
type Game struct{ Table, Number int }

// A finishedGame is all that a room keeps of one, and where the rest is in its log.
type finishedGame struct {
	Game
	summary  table.Summary
	setter   rules.Seat // at its start
	lastStep time.Duration
	nudges   []Nudge
	// Its events are among those of the log after first, up to last.
	first, last int
}

// A GameResult is who did what in a finished game.
type GameResult struct {
	Game
	Lines map[rules.Seat]Line // of those for whom it counts
}

// Games returns the round's that are over, by table and then in turn.
func (p Played) Games() []GameResult {
	games := make([]GameResult, len(p.finished))
	for i, g := range p.finished {
		games[i] = GameResult{Game: g.Game, Lines: map[rules.Seat]Line{}}
		for _, part := range g.summary {
			if guessed, set := p.start.roles(part); guessed || set {
				games[i].Lines[part.Seat] = Line{Set: !guessed, AlsoSet: guessed && set, Points: part.Points, Guesses: part.Spent, Time: part.Thought}
			}
		}
	}
	slices.SortStableFunc(games, func(a, b GameResult) int { return a.Table - b.Table })
	return games
}

// LatestOf returns the last finished game that a seat had a part in, among those with
// a number unless that is 0. If there is none, it names no table.
func (p Played) LatestOf(seat rules.Seat, number int) Game {
	for _, game := range slices.Backward(p.finished) {
		theirs := slices.ContainsFunc(game.summary, func(part table.Part) bool { return part.Seat == seat })
		if theirs && (number == 0 || number == game.Number) {
			return game.Game
		}
	}
	return Game{Number: number}
}

// find returns the latest finished game that a Game names.
func (p Played) find(g Game) (finishedGame, error) {
	for _, game := range slices.Backward(p.finished) {
		if (g.Table == 0 || g.Table == game.Table) && (g.Number == 0 || g.Number == game.Number) {
			return game, nil
		}
	}
	if !p.Over {
		return finishedGame{}, rules.NotNow.Refuse("round_live", "This game is still being played, or has not started. Its review opens when it ends.")
	}
	return finishedGame{}, rules.Missing.Refuse("no_round", "This round had no such game.")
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

func (r *Room) pastGame(number int, g Game) (Played, finishedGame, *Public, error) {
	p, public, err := r.Past(number)
	if err != nil {
		return p, finishedGame{}, nil, err
	}
	game, err := p.find(g)
	return p, game, public, err
}

// A rerun is a finished game, played again from the log.
type rerun struct {
	round *round
	table *place
	game  finishedGame
}

func (re rerun) show() *Round {
	shown := re.round.show(re.table)
	shown.GameNumber, shown.Lasted = re.game.Number, re.game.lastStep // a rerun keeps no time of its own
	if shown.ManyTables() {
		for _, part := range re.game.summary {
			shown.Seats = append(shown.Seats, part.Seat)
		}
	}
	return shown
}

// rerun plays a game again, and returns it as it ended. Unless visit is nil, it is
// shown the table after each of its events.
func (r *Room) rerun(ctx context.Context, p Played, game finishedGame, visit func(rerun)) (rerun, error) {
	book, _ := r.book(p.Game) // the room has loaded, so it is known
	re := rerun{round: newRound(book, p.start, 0, table.When{}), game: game}
	re.round.openGame(game.Table, game.setter, 0, table.When{})
	re.table = re.round.places[game.Table]
	err := r.registry.store.ReplayPart(ctx, r.id, game.first, game.last, func(record store.Record) error {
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

// Review is ReviewOf a round's latest game.
//
// Deprecated: use ReviewOf, since a round may have many games.
func (r *Room) Review(ctx context.Context, number int) (Review, error) {
	return r.ReviewOf(ctx, number, Game{})
}

// ReviewOf studies a finished game, away from the room's lock.
func (r *Room) ReviewOf(ctx context.Context, number int, g Game) (Review, error) {
	p, game, public, err := r.pastGame(number, g)
	if err != nil {
		return Review{}, err
	}
	review, err := r.study(ctx, p, game)
	if err != nil {
		return Review{}, err
	}
	public.Round = new(*review.Round)
	public.Round.Ended = p.Over
	return Review{Public: public, Review: review.Review, Nudges: game.nudges}, nil
}

func (r *Room) study(ctx context.Context, p Played, game finishedGame) (Review, error) {
	weight := 100
	if game.Table == classTable {
		weight = max(weight, game.last-game.first)
	}
	review, err := r.registry.reviews.Get(ctx, reviewKey{r.id, p.Number, game.Game}, weight, func(ctx context.Context) (Review, error) {
		end, err := r.rerun(ctx, p, game, nil)
		if err != nil {
			return Review{}, err
		}
		review := Review{Public: &Public{Round: end.show()}}
		review.Review, err = end.round.book.Review(ctx, review.Round.Board, end.table.Hands())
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
