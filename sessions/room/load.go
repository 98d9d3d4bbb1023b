package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
)

// ErrUnreadable is the error of getting a room whose log makes no sense.
var ErrUnreadable = errors.New("the room's log cannot be read")

// ShortID is how much of a room's id the server's log shows: enough to tell the room from the
// others, and too little to watch it with.
const ShortID = 8

// entriesAtOnce bounds how much of a log is in memory while its room loads.
const entriesAtOnce = 1000

func (r *Room) load(ctx context.Context) error {
	loaded := false
	defer func() {
		if !loaded {
			r.unload()
		}
	}()
	if err := r.registry.memory.admit(r.id); err != nil {
		return err
	}
	switch err := r.readLog(ctx); {
	case errors.Is(err, store.ErrNoRoom):
		return ErrNoRoom()
	case err != nil:
		return fmt.Errorf("load a room: %w", err)
	}
	r.unlogged.Attendance.Restore(time.Now())
	r.run(play.Scope{})
	r.weigh()
	loaded = true
	r.ready.Store(true)
	return nil
}

func (r *Room) readLog(ctx context.Context) error {
	var batch []sessions.Entry
	err := r.registry.store.Replay(ctx, r.id, func(e sessions.Entry) (err error) {
		batch = append(batch, e)
		if len(batch) == entriesAtOnce {
			err = r.applyStored(batch)
			batch = batch[:0]
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.applyStored(batch)
}

// applyStored takes a panic for damage too, since every later load would repeat it.
func (r *Room) applyStored(entries []sessions.Entry) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
		if err != nil {
			r.registry.logRarely("a room cannot be read; delete it with guessroom rooms delete, or restore a backup", "room", r.id[:min(len(r.id), ShortID)], "event", r.state.Version()+1, "error", err)
			err = ErrUnreadable
		}
	}()
	_, err = r.state.Apply(entries)
	return err
}
