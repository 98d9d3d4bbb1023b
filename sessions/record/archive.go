// Package record has the past: results, reviews, replays, skills, progress and the standings of contests.
// It reads the store, and asks a room only for what the store may not have yet.
package record

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

const (
	// reviewedEvents bounds the cache of reviews, by the events that they are of.
	reviewedEvents = 30_000
	// contestedGames bounds the cache of standings, by the games that they are of.
	contestedGames = 100_000
	// ratedSeats bounds the cache of games' skills, which holds them until their round's are stored.
	ratedSeats = 10_000
)

// An Archive works out what can be learnt from finished games. It is safe for concurrent use.
type Archive struct {
	store  *store.Store
	books  play.Books
	log    *slog.Logger
	rarely rate.Sometimes

	studying *analysis.Pool
	laboured *analysis.Pool // for contests, and for reviews that have proved slow
	// These two pools have one worker each, so that few rooms' whole pasts are in memory at a time, and no page waits for a file.
	reporting, exporting *analysis.Pool
	reviews              *analysis.Cache[gameKey, study]
	ratings              *analysis.Cache[gameKey, skills]
	stopRating           func()
	contests             *analysis.Cache[gameKey, merits]
}

// A gameKey names a game among all rooms', or with the zero game a round.
type gameKey struct {
	room  string
	round int
	// started tells the round from that of a deleted room whose id has been used again.
	started int64
	mends   int // how many the round has had
	game    view.GameID
}

func (k gameKey) owner() string { return k.room }

// New returns the archive of a store's rooms. Its caller must close it.
func New(s *store.Store, books []rules.Rulebook, log *slog.Logger) *Archive {
	a := &Archive{
		store: s, books: books, log: log, rarely: rate.Sometimes{Interval: 10 * time.Second},
		studying: analysis.NewPool(analysis.HalfTheCores()), laboured: analysis.NewPool(1), reporting: analysis.NewRestingPool(), exporting: analysis.NewPool(1),
	}
	a.reviews = analysis.NewCache[gameKey, study](a.studying, reviewedEvents).WithSlowLane(a.laboured).InTurns(gameKey.owner)
	a.contests = analysis.NewCache[gameKey, merits](a.laboured, contestedGames).InTurns(gameKey.owner)
	a.ratings = analysis.NewCache[gameKey, skills](a.studying, ratedSeats).WithSlowLane(a.laboured).InTurns(gameKey.owner)
	ctx, cancel := context.WithCancel(context.Background())
	var rating sync.WaitGroup
	rating.Go(func() { a.rateInBackground(ctx) })
	a.stopRating = func() { cancel(); rating.Wait() }
	return a
}

// Close stops the work that is under way.
func (a *Archive) Close() {
	a.stopRating()
	a.reporting.Close()
	a.exporting.Close()
	a.studying.Close()
	a.laboured.Close()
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
