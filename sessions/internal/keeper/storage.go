package keeper

import (
	"context"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
)

// These say how full the server's storage is when each thing gives way. Practice goes first,
// since anybody can ask for it, and the rooms that are in use go last.
const (
	practiceGivesWay = 0.5
	newRoomsStop     = 0.75
	// practiceShare is what practice rooms could still fill once they have given way.
	practiceShare = 0.25
)

// storageUsed returns the share of its limit that the database took at the last sweep.
func (k *Keeper) storageUsed() float64 {
	return float64(k.databaseBytes.Load()) / (1 << 20) / float64(k.limits.Storage)
}

// Full reports whether the database has reached its limit, so that rooms may add nothing to it.
func (k *Keeper) Full() bool { return k.storageUsed() >= 1 }

// MakeRoomFor refuses a room too many. Practice rooms are counted apart, since
// anybody can make one, and give way to new ones.
//
// Rooms made at the same instant can pass the limit by a few, which is harmless.
func (k *Keeper) MakeRoomFor(ctx context.Context, solo bool) error {
	if k.storageUsed() >= newRoomsStop {
		return play.ErrServerFull()
	}
	switch stored, err := k.store.Count(ctx, solo); {
	case err != nil || stored < k.limits.Rooms:
		return err
	case solo:
		return k.store.DeleteOldestSolo(ctx)
	}
	return rules.TooMany.RefuseN("no_rooms", "This server holds the %d room that it takes. Delete an old one first.", "This server holds all the %d rooms that it takes. Delete an old one first.", k.limits.Rooms)
}

// checkStorage notes the database's size, and acts on it.
func (k *Keeper) checkStorage(ctx context.Context) error {
	size, err := k.store.Size(ctx)
	if err != nil {
		return err
	}
	k.databaseBytes.Store(size)
	if k.storageUsed() >= newRoomsStop {
		k.warnOfStorage.Do(func() {
			k.log.Warn("the database is near its limit, so new rooms are refused; delete rooms, or raise --max-storage", "MiB", size>>20, "limit", k.limits.Storage)
		})
	}
	if k.storageUsed() >= practiceGivesWay {
		return k.trimPractice(ctx)
	}
	return nil
}

// trimPractice deletes some of the oldest practice rooms, if there are more than their share holds.
func (k *Keeper) trimPractice(ctx context.Context) error {
	const mostAtOnce = 100
	practices, err := k.store.Count(ctx, true)
	if err != nil {
		return err
	}
	most := int(practiceShare*float64(k.limits.Storage)) / sessions.PracticeMiB
	for range min(mostAtOnce, practices-most) {
		if err := k.store.DeleteOldestSolo(ctx); err != nil {
			return err
		}
	}
	return nil
}
