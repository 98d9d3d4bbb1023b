package keeper

import (
	"context"
	"errors"
	"time"

	"guessroom/sessions/store"
)

const (
	// eraseWait is the longest that erasing waits for a lull in play.
	eraseWait = 8 * time.Minute
	// eraseRest follows each time, so that deleting in a loop cannot stall the server.
	eraseRest = 5 * time.Minute
)

// An eraser chooses when to clear the traces of deleted rooms, since moves wait for that.
type eraser struct {
	store     *store.Store
	changes   int       // the store's count at the last run
	pending   time.Time // since when there have been traces, or zero
	restUntil time.Time
}

func (e *eraser) run(ctx context.Context) error {
	now, changes := time.Now(), e.store.Counts().Changes
	lull := changes == e.changes
	e.changes = changes
	if unerased, err := e.store.Unerased(ctx); err != nil || !unerased {
		return err
	}
	if e.pending.IsZero() {
		e.pending = now
	}
	if now.Before(e.restUntil) || !lull && now.Sub(e.pending) < eraseWait {
		return nil
	}
	err := e.store.Erase(ctx)
	if errors.Is(err, store.ErrInUse) {
		return nil
	}
	e.pending, e.restUntil = time.Time{}, now.Add(eraseRest)
	return err
}
