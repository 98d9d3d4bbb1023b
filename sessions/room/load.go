package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
)

// ErrUnreadable is the error of getting a room whose log makes no sense.
var ErrUnreadable = errors.New("the room's log cannot be read")

// ShortID is how much of a room's id the server's log shows: enough to tell the room from the
// others, and too little to watch it with.
const ShortID = 8

func (r *Room) load(ctx context.Context) (err error) {
	loaded := false
	defer func() {
		if !loaded {
			r.unload()
		}
	}()
	l, err := r.registry.readLedger(ctx, r.id)
	if err != nil {
		return r.registry.explainLoad(r.id, err)
	}
	r.ledger = l
	r.unlogged.Attendance.Restore(time.Now())
	r.run(play.Scope{})
	r.weigh()
	loaded = true
	r.ready.Store(true)
	return nil
}

func (g *Registry) explainLoad(id string, err error) error {
	switch {
	case errors.Is(err, store.ErrNoRoom):
		return err
	case errors.Is(err, store.ErrDamagedRoom):
		g.logRarely("a room cannot be read; delete it with guessroom rooms delete, or restore a backup", "room", id[:min(len(id), ShortID)], "error", err)
		return ErrUnreadable
	}
	return fmt.Errorf("load a room: %w", err)
}

// prepareRooms makes checkpoints for the rooms that would be slow to load, as all are after an
// upgrade. It runs none of them, so their clocks stay stopped.
func (g *Registry) prepareRooms(ctx context.Context) {
	ids, err := g.store.Behind(ctx, play.CheckpointFormat, longLog)
	if err != nil && ctx.Err() == nil {
		g.log.Error("the rooms to prepare could not be listed", "error", err)
	}
	progress, prepared := rate.Sometimes{Interval: 10 * time.Second}, 0
	for i, id := range ids {
		progress.Do(func() { g.log.Info("preparing rooms to open quickly", "done", i, "of", len(ids)) })
		began := time.Now()
		if _, err := g.readLedger(ctx, id); err == nil {
			prepared++
		} else if ctx.Err() == nil {
			_ = g.explainLoad(id, err) // which logs damage
		}
		if !analysis.Rest(ctx, time.Since(began)) {
			return
		}
	}
	if len(ids) > 0 {
		g.log.Info("rooms have been prepared to open quickly", "done", prepared, "of", len(ids))
	}
}
