package room

import (
	"context"
	"errors"
	"time"

	"guessroom/sessions"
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
// stored, erases their traces and keeps the budgets, until the context ends.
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
		if err := errors.Join(err, g.checkStorage(ctx), g.closeDeleted(ctx), eraser.run(ctx)); err != nil && ctx.Err() == nil {
			g.logRarely("old rooms could not be cleared away", "error", err)
		}
		g.shed(nil)
		select {
		case <-ticks.C:
		case <-ctx.Done():
			return
		}
	}
}

func (g *Registry) expire(ctx context.Context) error {
	now := time.Now()
	overdue, err := g.store.Overdue(ctx, now.Add(-g.limits.Retain-longOverdue))
	if err != nil {
		return err
	}
	warned, err := g.store.Warned(ctx)
	if err != nil {
		return err
	}
	upTo, warning := deletionDate(now, warned, overdue > 0)
	if !warning.Equal(warned) {
		if err := g.store.SetWarned(warning); err != nil {
			return err
		}
	}
	if upTo.IsZero() {
		g.log.Warn("rooms are long past their date, and will be deleted. If the clock or --retain is wrong, mend it before then",
			"rooms", overdue, "now", now.Format(time.RFC3339), "then", warning.Add(warningTime).Format(time.RFC3339))
		return nil
	}
	deleted, err := g.store.Expire(ctx, upTo.Add(-g.limits.Retain))
	if deleted > 0 {
		g.log.Info("rooms expired and were deleted", "rooms", deleted)
	}
	return err
}

// deletionDate returns the date up to which rooms may be deleted, or else since when the
// operator is being warned. A room that is long overdue means that the server was off, or
// that its clock has jumped, and those cannot be told apart.
func deletionDate(now, warned time.Time, anyLongOverdue bool) (upTo, warning time.Time) {
	switch since := now.Sub(warned); {
	case !anyLongOverdue:
		return now, time.Time{}
	case warned.IsZero() || since < 0:
		return time.Time{}, now
	case since < warningTime:
		return time.Time{}, warned
	default: // any jump since then needs a warning of its own
		return warned.Add(min(since, longOverdue)), time.Time{}
	}
}

func (g *Registry) closeDeleted(ctx context.Context) error {
	rooms := map[string]*Room{}
	var ids []string
	for _, r := range g.open() {
		if !r.mu.TryLock() { // one that is busy finds out at its next commit, or the next sweep
			continue
		}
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
