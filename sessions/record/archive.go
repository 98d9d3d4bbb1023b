// Package record has the past: reviews, replays, skills, progress and the standings of contests.
// It asks a room how its rounds were played, and reads their games from the log, away from the
// room's lock.
package record

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

const (
	// reviewedEvents bounds the cache of reviews, by the events that they are of.
	reviewedEvents = 30_000
	// contestedGames bounds the cache of standings, by the games that they are of.
	contestedGames = 100_000
)

// An Archive works out what can be learnt from finished games. It is safe for concurrent use.
type Archive struct {
	store   *store.Store
	books   play.Books
	log     *slog.Logger
	notKept rate.Sometimes

	studying *analysis.Pool
	laboured *analysis.Pool // for contests, and for reviews that have proved slow
	reviews  *analysis.Cache[gameKey, study]
	contests *analysis.Cache[gameKey, merits]
}

// A gameKey names a game among all rooms', or with the zero game a round.
type gameKey struct {
	room  string
	round int
	game  view.GameID
}

func (k gameKey) owner() string { return k.room }

// New returns the archive of a store's rooms. Its caller must close it.
func New(s *store.Store, books []rules.Rulebook, log *slog.Logger) *Archive {
	a := &Archive{
		store: s, books: books, log: log, notKept: rate.Sometimes{Interval: 10 * time.Second},
		studying: analysis.NewPool(analysis.HalfTheCores()), laboured: analysis.NewPool(1),
	}
	a.reviews = analysis.NewCache[gameKey, study](a.studying, reviewedEvents).WithSlowLane(a.laboured).InTurns(gameKey.owner)
	a.contests = analysis.NewCache[gameKey, merits](a.laboured, contestedGames).InTurns(gameKey.owner)
	return a
}

// Close stops the work that is under way.
func (a *Archive) Close() {
	a.studying.Close()
	a.laboured.Close()
}

// read hands over the entries that took a room from one version to another.
func (a *Archive) read(ctx context.Context, roomID string, after, last int, each func(sessions.Entry) error) error {
	err := a.store.ReplayPart(ctx, roomID, after, last, each)
	if errors.Is(err, store.ErrNoRoom) {
		return room.ErrNoRoom()
	}
	return err
}

// rerunOf reads how a round was started.
func (a *Archive) rerunOf(ctx context.Context, roomID string, p view.Played) (re play.Rerun, err error) {
	err = a.read(ctx, roomID, p.After, p.After+1, func(start sessions.Entry) (err error) {
		re, err = play.NewRerun(a.books, start)
		return err
	})
	return re, err
}

// isBusy reports whether an error is that of waiting too long for a worker.
func isBusy(err error) bool {
	return errors.Is(err, analysis.ErrBusy) || errors.Is(err, context.DeadlineExceeded)
}

// orBusy turns such an error into its refusal.
func orBusy(err error) error {
	if isBusy(err) {
		return rules.NotStored.Refuse("reviewing", "The review is still being worked out. Try again in a moment.")
	}
	return err
}
