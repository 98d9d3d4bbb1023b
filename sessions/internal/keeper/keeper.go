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

// A Keeper is safe for concurrent use, but for Sweep, which one goroutine calls.
type Keeper struct {
	store  *store.Store
	limits sessions.Limits
	log    *slog.Logger

	databaseBytes atomic.Int64 // as of the last sweep
	warnOfStorage rate.Sometimes
	nextExpiry    time.Time
	eraser        eraser
}

// New returns the keeper of a store. The limits must have their defaults filled in.
func New(s *store.Store, limits sessions.Limits, log *slog.Logger) *Keeper {
	return &Keeper{store: s, limits: limits, log: log, warnOfStorage: rate.Sometimes{Interval: time.Hour}, eraser: eraser{store: s}}
}

// Sweep does the chores that are due. It is to be called every few seconds.
func (k *Keeper) Sweep(ctx context.Context) error {
	var err error
	if retain := k.limits.Retain; retain > 0 && !time.Now().Before(k.nextExpiry) {
		k.nextExpiry = time.Now().Add(min(retain, ExpireTime))
		err = k.expire(ctx)
	}
	return errors.Join(err, k.checkStorage(ctx), k.eraser.run(ctx))
}
