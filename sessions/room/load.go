package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"guessroom/sessions/store"
)

// readStored runs a part of loading. It takes a panic for damage too, since every
// later load would repeat it.
func (r *Room) readStored(read func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
		if err != nil {
			r.registry.logRarely("a room cannot be read; delete it with guessroom rooms delete, or restore a backup", "room", r.id[:min(len(r.id), ShortID)], "event", r.version+1, "error", err)
			err = ErrUnreadable
		}
	}()
	return read()
}

// ErrUnreadable is the error of getting a room whose log makes no sense.
var ErrUnreadable = errors.New("the room's log cannot be read")

// ShortID is how much of a room's id the log shows: enough to tell it from the
// others, and too little to watch it with.
const ShortID = 8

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
	err := r.registry.store.Replay(ctx, r.id, func(record store.Record) error {
		return r.readStored(func() error { return r.apply(record) })
	})
	if err == nil {
		err = r.readStored(r.updateTables)
	}
	if errors.Is(err, store.ErrNoRoom) {
		return errNoRoom()
	}
	if err != nil {
		return fmt.Errorf("load a room: %w", err)
	}
	r.presence.loaded = time.Now()
	r.runAll()
	r.weigh()
	loaded = true
	r.ready.Store(true)
	return nil
}
