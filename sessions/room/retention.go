package room

import (
	"context"
	"errors"
	"time"
)

const (
	// noticeTime is the longest that a room stays open after the operator's command
	// has deleted it from the store.
	noticeTime = 3 * time.Second
	// expireTime is the longest that a room outlives its date.
	expireTime = time.Hour
)

// Expiry returns when a room that last changed at the given time is deleted, or
// zero for never.
func (l Limits) Expiry(changed time.Time) time.Time {
	if l.Retain == 0 {
		return time.Time{}
	}
	return changed.Add(l.Retain)
}

// sweep deletes rooms as they expire, and closes the open ones that are no longer
// stored, until the context ends.
func (g *Registry) sweep(ctx context.Context) {
	ticks := time.NewTicker(noticeTime)
	defer ticks.Stop()
	for due := time.Now(); ; {
		var err error
		if retain := g.limits.Retain; retain > 0 && !time.Now().Before(due) {
			due = time.Now().Add(min(retain, expireTime))
			err = g.expire(ctx)
		}
		if err := errors.Join(err, g.closeDeleted(ctx)); err != nil && ctx.Err() == nil {
			g.logRarely("old rooms could not be cleared away", "error", err)
		}
		select {
		case <-ticks.C:
		case <-ctx.Done():
			return
		}
	}
}

func (g *Registry) expire(ctx context.Context) error {
	deleted, err := g.store.Expire(ctx, time.Now().Add(-g.limits.Retain))
	if deleted > 0 {
		g.log.Info("rooms expired and were deleted", "rooms", deleted)
	}
	return err
}

func (g *Registry) closeDeleted(ctx context.Context) error {
	rooms := map[string]*Room{}
	var ids []string
	for _, r := range g.open() {
		r.mu.Lock()
		if r.version > 0 { // it has been stored, unlike one that is being made
			rooms[r.id], ids = r, append(ids, r.id)
		}
		r.mu.Unlock()
	}
	if ids == nil {
		return nil
	}
	missing, err := g.store.Missing(ctx, ids...)
	if err != nil {
		return err
	}
	for _, id := range missing {
		rooms[id].evict()
	}
	return nil
}
