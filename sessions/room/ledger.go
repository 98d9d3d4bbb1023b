package room

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

const (
	// saveEntries is how many entries may follow a checkpoint before the next is due, which bounds
	// the time that loading takes. A large state is saved less often, by entryShare.
	saveEntries = 500
	// entryShare is how many bytes of checkpoint are worth writing for each entry.
	entryShare = 200
	// longLog is the most entries that follow even a large state's checkpoint. A room that has more
	// has lost its checkpoint, is slow to load, and takes turns with others like it.
	longLog = 4 * saveEntries
)

// A ledger keeps a room's state in step with what is stored of the room: its log, its checkpoint and its past.
type ledger struct {
	state *play.State
	// recent is what the room has finished since its checkpoint. It is empty just after a round
	// has ended, unless the disk is full.
	recent     Recent
	savedBytes int // the size of the last checkpoint
}

// Recent is the part of a room's past that may not be in the store yet.
type Recent struct {
	view.Past
	// After is the version by which all that had finished is in the store.
	After int
}

// apply records entries that are stored.
func (l *ledger) apply(entries []sessions.Entry) (play.News, error) {
	news, err := l.state.Apply(entries)
	l.recent.Rounds = append(l.recent.Rounds, news.Rounds...)
	l.recent.Games = append(l.recent.Games, news.Games...)
	l.recent.LineUps = append(l.recent.LineUps, news.LineUps...)
	return news, err
}

// shared returns the recent past in a form that later entries leave unchanged.
func (l *ledger) shared() Recent {
	r := l.recent
	r.Rounds, r.Games, r.LineUps = slices.Clip(r.Rounds), slices.Clip(r.Games), slices.Clip(r.LineUps)
	return r
}

// saveIfDue stores a checkpoint with the recent past, once a round has ended or enough has happened.
// A failure loses nothing, since the log has it all, and the next call tries again.
func (g *Registry) saveIfDue(id string, l *ledger) {
	gap := min(max(saveEntries, l.savedBytes/entryShare), longLog)
	if len(l.recent.Rounds) == 0 && l.state.Version()-l.recent.After < gap {
		return
	}
	state, err := l.state.Checkpoint()
	if err == nil {
		err = g.store.Save(id, store.Checkpoint{Format: play.CheckpointFormat, Version: l.state.Version(), State: state}, l.recent.Past)
	}
	switch {
	case err == nil:
		l.recent, l.savedBytes = Recent{After: l.state.Version()}, len(state)
	case !errors.Is(err, store.ErrNoRoom):
		g.logRarely("a room's checkpoint was not stored; check that the disk has room", "error", err)
	}
}

// readLedger loads a room from its checkpoint and the entries after that, or else from its whole log.
func (g *Registry) readLedger(ctx context.Context, id string) (ledger, error) {
	l, read, err := g.readIfQuick(ctx, id)
	if read || err != nil {
		return l, err
	}
	err = g.replaying.Do(ctx, func(ctx context.Context) (err error) {
		l, _, err = g.restore(ctx, id) // somebody else may have caught up meanwhile
		if err != nil {
			return err
		}
		return g.catchUp(ctx, id, &l)
	})
	return l, err
}

// readIfQuick loads a room, unless a long log follows its checkpoint.
func (g *Registry) readIfQuick(ctx context.Context, id string) (l ledger, read bool, err error) {
	if err := g.loading.Acquire(ctx, 1); err != nil {
		return l, false, err
	}
	defer g.loading.Release(1)
	l, behind, err := g.restore(ctx, id)
	if err != nil || behind > longLog {
		return l, false, err
	}
	err = g.catchUp(ctx, id, &l)
	return l, true, err
}

// restore returns a room as of its checkpoint, and how many entries follow. Without a sound
// checkpoint, the room is empty and its whole log follows.
func (g *Registry) restore(ctx context.Context, id string) (l ledger, behind int, err error) {
	saved, behind, err := g.store.Checkpoint(ctx, id, play.CheckpointFormat)
	if err != nil {
		return l, 0, err
	}
	if state, unsound := play.Restore(id, g.books, saved.State); unsound == nil && state.Version() == saved.Version {
		return ledger{state: state, recent: Recent{After: saved.Version}, savedBytes: len(saved.State)}, behind, nil
	}
	return ledger{state: play.New(id, g.books)}, saved.Version + behind, nil
}

// catchUp applies the entries after a ledger's version. It saves as it goes, so that a long log
// takes little memory, and is never read twice.
func (g *Registry) catchUp(ctx context.Context, id string, l *ledger) error {
	return g.store.Read(ctx, id, store.Span{After: l.state.Version()}, func(entries []sessions.Entry) error {
		if err := l.applyStored(entries); err != nil {
			return err
		}
		g.saveIfDue(id, l)
		return nil
	})
}

// applyStored takes any failure for damage, and a panic too, since every later load would repeat it.
func (l *ledger) applyStored(entries []sessions.Entry) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("event %d: panic: %v", l.state.Version()+1, p)
		}
		if err != nil {
			err = fmt.Errorf("%w: %w", store.ErrDamagedRoom, err)
		}
	}()
	_, err = l.apply(entries)
	return err
}
