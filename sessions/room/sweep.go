package room

import (
	"context"
	"errors"
	"time"
)

// sweepTime is the longest that a room stays open after the operator's command has deleted it from the store.
const sweepTime = 3 * time.Second

// sweep has the keeper do its chores, closes the rooms that are no longer stored and keeps the
// budget for memory, until the context ends.
func (g *Registry) sweep(ctx context.Context) {
	ticks := time.NewTicker(sweepTime)
	defer ticks.Stop()
	for {
		if err := errors.Join(g.keeper.Sweep(ctx), g.CloseDeleted(ctx)); err != nil && ctx.Err() == nil {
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

// CloseDeleted takes the rooms that are no longer stored out of memory, which closes their pages.
func (g *Registry) CloseDeleted(ctx context.Context) error {
	rooms := map[string]*Room{}
	var ids []string
	for _, r := range g.all() {
		if !r.mu.TryLock() { // a room that is busy finds out at its next commit, or the next sweep
			continue
		}
		if r.state.Version() > 0 { // the room has been stored, unlike one that is being made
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
