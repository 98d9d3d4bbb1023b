// Package room runs rooms. It gives each state machine a lock, a store and an alarm, knows which
// pages are open, and keeps the registry of the rooms that are in memory.
//
// A room changes in one way only. Under its lock it decides which entries follow from a command,
// commits them to the store and then applies them. So nobody sees a move before it is on disk, and
// a failed commit leaves nothing to undo.
package room

import (
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// A Room is safe for concurrent use. Get it from the Registry for each request: one that has
// left memory refuses everything.
type Room struct {
	id       string
	registry *Registry
	ready    atomic.Bool  // the room has been loaded or made, so its lock is never held for long
	weight   atomic.Int64 // about how many bytes of memory the room takes

	mu sync.Mutex
	ledger
	unlogged   *play.Unlogged
	chance     *rand.Rand
	allowances map[rules.Seat]*rate.Limiter
	public     publicPages
	alarm      alarm
	changed    chan struct{} // closed and replaced at each new version
	used       time.Time     // when the room was last asked for
	gone       bool          // the room has left memory
}

// A Change tells the Registry's listener that a room looks different.
type Change struct {
	Room string
	// Urgent marks a change of phase or of a timer, as against one player's progress.
	Urgent bool
	// Table, unless it is 0, is the one of a Round's many tables that has changed. Its own
	// pages should see that at once, and those of other tables need not.
	Round, Table int
	// UrgentAtTable marks a change of phase or of a timer at that Table.
	UrgentAtTable bool
	// Gone means that the room has left memory, and viewers should come again.
	Gone bool
}

func newRoom(g *Registry, id string) *Room {
	r := &Room{
		id: id, registry: g, ledger: ledger{state: play.New(id, g.books)}, unlogged: play.NewUnlogged(),
		chance:     g.chance(),
		allowances: map[rules.Seat]*rate.Limiter{},
		changed:    make(chan struct{}),
		used:       time.Now(),
	}
	r.alarm.timer = time.AfterFunc(idleTime, r.wake)
	return r
}

// ID returns the room's id, which is all that a spectator needs.
func (r *Room) ID() string { return r.id }

func (r *Room) moment() play.Moment {
	g := r.registry
	return play.Moment{Now: time.Now(), Chance: r.chance, Limits: g.limits, ServerFull: g.keeper.Full(), ReadPast: r.readPast, Puzzle: g.stock.take, Unlogged: r.unlogged}
}

// enact makes a command come true, and then whatever has fallen due because of it.
func (r *Room) enact(from play.Sender, c Command, allow Allowance) (Outcome, error) {
	d, err := r.carryOut(from, c, allow)
	if err == nil && d.Changes() {
		r.run(d.Scope)
	}
	for _, next := range d.Then {
		if err == nil {
			_, err = r.enact(play.Sender{Who: from.Who}, next, allow)
		}
	}
	return d.Outcome, err
}

// carryOut decides, commits and applies a command. allow may be nil.
func (r *Room) carryOut(from play.Sender, c Command, allow Allowance) (play.Decision, error) {
	const tries = 20 // at drawing a PIN that no other room has
	for range tries {
		if r.gone {
			return play.Decision{}, play.ErrTryAgain()
		}
		m := r.moment()
		d, err := r.state.Decide(m, from, c)
		switch {
		case err != nil:
		case d.Deleted:
			err = r.delete()
		case allow != nil && len(d.Entries) > 0:
			err = allow(func() error { return r.commit(d) })
		default:
			err = r.commit(d)
		}
		if err == nil {
			r.unlogged.Follow(d, m.Now)
		}
		if !errors.Is(err, store.ErrPINTaken) {
			return d, err
		}
	}
	return play.Decision{}, rules.TooMany.Refuse("no_pins", "This server has run out of PINs. Ask whoever runs it to delete old rooms.")
}

func (r *Room) commit(d play.Decision) error {
	if len(d.Entries) == 0 {
		return nil
	}
	err := r.registry.store.Commit(d.Commit)
	switch {
	case err == nil:
		return r.publish(d)
	case errors.Is(err, store.ErrPINTaken):
		return err
	case errors.Is(err, store.ErrNoRoom):
		r.unload()
		return err
	case errors.Is(err, store.ErrConflict):
		r.unload()
	}
	return r.registry.notStored(err)
}

// publish applies stored entries and tells the viewers. If applying fails or panics, memory no
// longer matches the log, so the room is left to load afresh.
func (r *Room) publish(d play.Decision) error {
	applied := false
	defer func() {
		if !applied {
			r.unload()
		}
	}()
	news, err := r.apply(d.Entries)
	if err != nil {
		return err
	}
	applied = true
	r.weigh()
	close(r.changed)
	r.changed = make(chan struct{})
	change := Change{Room: r.id, Urgent: d.Urgent || news.ClassPhase}
	switch {
	case d.Scope.Whole():
		change.Urgent = change.Urgent || r.state.AtManyTables() // whose pages follow nothing else
	case d.Scope.Number != view.ClassTable:
		change.Round, change.Table, change.UrgentAtTable = d.Scope.Round, d.Scope.Number, news.TablePhase
	}
	r.registry.notify(change)
	r.registry.saveIfDue(r.id, &r.ledger)
	return nil
}

func (r *Room) delete() error {
	if err := r.registry.store.Delete(r.id); err != nil {
		return r.registry.notStored(err)
	}
	r.unload()
	return nil
}

func (r *Room) weigh() { r.weight.Store(int64(play.Weight(r.state, r.unlogged))) }

// evict is unload for a caller who does not hold the lock.
func (r *Room) evict() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unload()
}

// unload takes the room out of memory. All that matters of it is in the store.
func (r *Room) unload() {
	if r.gone {
		return
	}
	r.gone = true
	r.alarm.clear()
	close(r.changed)
	r.registry.notify(Change{Room: r.id, Gone: true})
	r.registry.forget(r)
}
