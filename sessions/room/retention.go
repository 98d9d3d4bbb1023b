package room

import (
	"context"
	"errors"
	"time"

	"guessroom/sessions"
	"guessroom/sessions/internal/table"
)

const (
	// noticeTime is the longest that a room stays open after the operator's command
	// has deleted it from the store.
	noticeTime = 3 * time.Second
	// expireTime is the longest that a room outlives its date.
	expireTime = time.Hour
	// The log warns for warningTime before it deletes rooms that are longOverdue.
	longOverdue = 48 * time.Hour
	warningTime = 24 * time.Hour
)

// Expiry returns when a room that last changed at the given time is deleted, or
// zero for never.
func (l Limits) Expiry(changed time.Time) time.Time {
	if l.Retain == 0 {
		return time.Time{}
	}
	return changed.Add(l.Retain)
}

// Renew puts off the deletion of a room that its host has opened. It stores
// nothing if that would gain next to nothing.
func (r *Room) Renew(who sessions.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	retain := r.registry.limits.Retain
	if r.gone || !r.projects(who) || retain == 0 || time.Since(r.updated) < retain/100 {
		return
	}
	_ = r.enact(Host, func(d *draft) error { return r.keep(d, Order{}) }) // a failure is logged, and must not hide the results
}

// sweep deletes rooms as they expire, closes the open ones that are no longer
// stored and erases their traces, until the context ends.
func (g *Registry) sweep(ctx context.Context) {
	ticks := time.NewTicker(noticeTime)
	defer ticks.Stop()
	eraser := eraser{store: g.store}
	for due := time.Now(); ; {
		var err error
		if retain := g.limits.Retain; retain > 0 && !time.Now().Before(due) {
			due = time.Now().Add(min(retain, expireTime))
			err = g.expire(ctx)
		}
		if err := errors.Join(err, g.closeDeleted(ctx), eraser.run(ctx)); err != nil && ctx.Err() == nil {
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
	upTo, err := g.trustedTime(ctx)
	if err != nil || upTo.IsZero() {
		return err
	}
	deleted, err := g.store.Expire(ctx, upTo.Add(-g.limits.Retain))
	if deleted > 0 {
		g.log.Info("rooms expired and were deleted", "rooms", deleted)
	}
	return err
}

// trustedTime returns the date up to which rooms may be deleted, or zero for none.
// A room that is long overdue means that the server was off, or that its clock has
// jumped. Those cannot be told apart, so the operator is warned first.
func (g *Registry) trustedTime(ctx context.Context) (time.Time, error) {
	now := time.Now()
	overdue, err := g.store.Overdue(ctx, now.Add(-g.limits.Retain-longOverdue))
	if err != nil {
		return time.Time{}, err
	}
	warned, err := g.store.Warned(ctx)
	switch {
	case err != nil:
		return time.Time{}, err
	case overdue == 0 && warned.IsZero():
		return now, nil
	case overdue == 0:
		return now, g.store.SetWarned(time.Time{})
	case warned.IsZero() || warned.After(now):
		warned, err = now, g.store.SetWarned(now)
	case now.Sub(warned) >= warningTime: // any jump since then needs a warning of its own
		return table.Earlier(now, warned.Add(longOverdue)), g.store.SetWarned(time.Time{})
	}
	g.log.Warn("rooms are long past their date, and will be deleted. If the clock or --retain is wrong, mend it before then",
		"rooms", overdue, "now", now.Format(time.RFC3339), "then", warned.Add(warningTime).Format(time.RFC3339))
	return time.Time{}, err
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
