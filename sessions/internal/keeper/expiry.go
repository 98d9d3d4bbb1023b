package keeper

import (
	"context"
	"time"

	"guessroom/sessions/store"
)

const (
	// ExpireTime is the longest that a room outlives its date.
	ExpireTime = time.Hour
	// The server's log warns for warningTime before rooms that are longOverdue are deleted.
	longOverdue = 48 * time.Hour
	warningTime = 24 * time.Hour
)

func (k *Keeper) expire(ctx context.Context) error {
	now := time.Now()
	overdue, err := k.store.Overdue(ctx, k.cutoff(now.Add(-longOverdue)))
	if err != nil {
		return err
	}
	warned, err := k.store.Warned(ctx)
	if err != nil {
		return err
	}
	upTo, warning := deletionDate(now, warned, overdue > 0)
	if !warning.Equal(warned) {
		if err := k.store.SetWarned(warning); err != nil {
			return err
		}
	}
	if upTo.IsZero() {
		k.log.Warn("rooms are long past their date, and will be deleted. If the clock or --retain is wrong, mend it before then",
			"rooms", overdue, "now", now.Format(time.RFC3339), "then", warning.Add(warningTime).Format(time.RFC3339))
		return nil
	}
	deleted, err := k.store.Expire(ctx, k.cutoff(upTo))
	if deleted > 0 {
		k.log.Info("rooms expired and were deleted", "rooms", deleted)
	}
	return err
}

// cutoff says which rooms have expired by a date.
func (k *Keeper) cutoff(date time.Time) store.Cutoff {
	return store.Cutoff{Classes: date.Add(-k.limits.RetainClass), Others: date.Add(-k.limits.Retain)}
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
