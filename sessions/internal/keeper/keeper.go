// Package keeper looks after the store as a whole: it deletes rooms as they expire, erases their
// traces, and keeps the database within its budget.
package keeper

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"guessroom/sessions"
	"guessroom/sessions/store"
)

const (
	// eraseRest follows each erasure, so that deleting in a loop does not keep the disk busy.
	eraseRest = time.Minute
	// purgesInASweep leaves most of the time between two sweeps to moves.
	purgesInASweep = 100
)

// A Keeper is safe for concurrent use, but for Sweep, which one goroutine calls.
type Keeper struct {
	store  *store.Store
	limits sessions.Limits
	log    *slog.Logger

	databaseBytes atomic.Int64 // as of the last sweep
	warnOfStorage rate.Sometimes
	nextExpiry    time.Time
	nextErasure   time.Time
}

// New returns the keeper of a store. The limits must have their defaults filled in.
func New(s *store.Store, limits sessions.Limits, log *slog.Logger) *Keeper {
	return &Keeper{store: s, limits: limits, log: log, warnOfStorage: rate.Sometimes{Interval: time.Hour}}
}

// Sweep does the chores that are due. It is to be called every few seconds.
func (k *Keeper) Sweep(ctx context.Context) error {
	var err error
	if retain := k.limits.Retain; retain > 0 && !time.Now().Before(k.nextExpiry) {
		k.nextExpiry = time.Now().Add(min(retain, ExpireTime))
		err = k.expire(ctx)
	}
	return errors.Join(err, k.erase(ctx), k.store.Purge(ctx, purgesInASweep), k.checkStorage(ctx), k.store.Tidy())
}

func (k *Keeper) erase(ctx context.Context) error {
	if time.Now().Before(k.nextErasure) {
		return nil
	}
	if unerased, err := k.store.Unerased(ctx); err != nil || !unerased {
		return err
	}
	err := k.store.Erase(ctx)
	if errors.Is(err, store.ErrInUse) { // the next sweep tries again
		return nil
	}
	k.nextErasure = time.Now().Add(eraseRest)
	return err
}
