package room

import (
	"context"

	"guessroom/rules"
)

// The most that a room's log may take. 64 MiB hold some half a million moves.
const (
	roomMiB     = 64
	practiceMiB = 1
	rowBytes    = 60 // that an event takes, beside its kind and data
)

// How full the server's storage is when each thing gives way. Practice goes first,
// since anybody can ask for it, and the rooms that are in use go last.
const (
	practiceGivesWay = 0.5
	newRoomsStop     = 0.75
	// practiceShare is what practice rooms could still fill once they have given way.
	practiceShare = 0.25
)

// storageUsed returns the share of its limit that the database took at the last sweep.
func (g *Registry) storageUsed() float64 {
	return float64(g.databaseBytes.Load()) / (1 << 20) / float64(g.limits.Storage)
}

// checkBudget refuses what would add to a log or a server that is full. The room's own
// moves go on, so that its games end.
func (r *Room) checkBudget() error {
	most := roomMiB
	if r.entry.Solo {
		most = practiceMiB
	}
	if r.logBytes >= most<<20 {
		return rules.TooMany.Refuse("room_stored_full", "This room has stored all the %d MiB that it may. Its results can still be downloaded. Make a new room to play on.", most)
	}
	if r.registry.storageUsed() >= 1 {
		return errServerFull()
	}
	return nil
}

func errServerFull() error {
	return rules.TooMany.Refuse("server_stored_full", "This server is running out of storage. Results can still be downloaded. Delete old rooms, or ask whoever runs it to allow more.")
}

// makeRoomFor refuses a room too many. Practice rooms are counted apart, since
// anybody can make one, and give way to new ones.
//
// Rooms made at the same instant can pass the limit by a few, which is harmless.
func (g *Registry) makeRoomFor(ctx context.Context, solo bool) error {
	if g.storageUsed() >= newRoomsStop {
		return errServerFull()
	}
	switch stored, err := g.store.Count(ctx, solo); {
	case err != nil || stored < g.limits.Rooms:
		return err
	case solo:
		return g.store.DeleteOldestSolo(ctx)
	}
	return rules.TooMany.RefuseN("no_rooms", "This server holds the %d room that it takes. Delete an old one first.", "This server holds all the %d rooms that it takes. Delete an old one first.", g.limits.Rooms)
}

// checkStorage notes the database's size, and acts on it.
func (g *Registry) checkStorage(ctx context.Context) error {
	size, err := g.store.Size(ctx)
	if err != nil {
		return err
	}
	g.databaseBytes.Store(size)
	if g.storageUsed() >= newRoomsStop {
		g.warnOfStorage.Do(func() {
			g.log.Warn("the database is near its limit, so new rooms are refused; delete rooms, or raise --max-storage", "MiB", size>>20, "limit", g.limits.Storage)
		})
	}
	if g.storageUsed() >= practiceGivesWay {
		return g.trimPractice(ctx)
	}
	return nil
}

// trimPractice deletes some of the oldest practice rooms, if there are more than their share holds.
func (g *Registry) trimPractice(ctx context.Context) error {
	const mostAtOnce = 100
	practices, err := g.store.Count(ctx, true)
	if err != nil {
		return err
	}
	most := int(practiceShare*float64(g.limits.Storage)) / practiceMiB
	for range min(mostAtOnce, practices-most) {
		if err := g.store.DeleteOldestSolo(ctx); err != nil {
			return err
		}
	}
	return nil
}
