// Package room runs rooms: their seats, rounds, timers and scores. It names no
// game.
//
// A room changes in one way only. Under its lock it checks who is asking,
// decides which facts follow, commits them to the store and then applies them.
// So nobody sees a move before it is on disk, and a failed commit leaves
// nothing to undo.
package room

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// Host is the host's seat. It counts as a player's only once the host plays.
const Host rules.Seat = 1

// A Room is safe for concurrent use. Get it from the Registry for each request:
// one that has left memory refuses everything.
type Room struct {
	id       string
	registry *Registry

	mu sync.Mutex
	state
	rng        *rand.Rand
	allowances map[rules.Seat]*rate.Limiter
	presence   presence
	clocks     clocks
	thinkers   thinkers
	timer      *time.Timer
	changed    chan struct{} // closed and replaced at each new version
	used       time.Time
	gone       bool
}

// A Change tells the Registry's listener that a room looks different.
type Change struct {
	Room string
	// Urgent is a change of phase or of a timer, as against one player's progress.
	Urgent bool
	// Gone means that the room has left memory, and viewers should come again.
	Gone bool
}

// ID returns the room's id, which is all that a spectator needs.
func (r *Room) ID() string { return r.id }

// A draft is the facts of one change, before they are stored.
type draft struct {
	records []store.Record
	entry   *store.Entry // how the room is found afterwards, if that changes
	pass    sessions.ID
	urgent  bool
	outcome Outcome
}

func (d *draft) file(e filed) {
	d.room(kindFiled, e)
	d.entry = (*store.Entry)(&e)
}

func (d *draft) room(kind string, data any) {
	d.records = append(d.records, store.Record{Event: rules.Fact(kind, data)})
}

// play adds the facts that follow from a move in a round.
func (d *draft) play(rd *round, m rules.Move, rng *rand.Rand) error {
	events, err := rd.game.Decide(m, rng)
	for _, e := range events {
		d.records = append(d.records, store.Record{Event: e, Round: rd.number, Seat: m.Seat})
	}
	return err
}

// change runs decide for the caller's seat, and makes its draft come true.
func (r *Room) change(who sessions.ID, decide func(rules.Seat, *draft) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err == nil {
		err = r.spend(seat)
	}
	if err != nil {
		return err
	}
	return r.enact(seat, func(d *draft) error { return decide(seat, d) })
}

// enact commits a draft, and then whatever has fallen due because of it.
func (r *Room) enact(seat rules.Seat, decide func(*draft) error) error {
	const tries = 20 // at drawing a PIN that no other room has
	for range tries {
		var d draft
		err := decide(&d)
		if err == nil {
			err = r.commit(seat, d)
		}
		if err == nil {
			r.settle()
		}
		if !errors.Is(err, store.ErrPINTaken) {
			return err
		}
	}
	return rules.TooMany.Refuse("no_pins", "This server has run out of PINs. Ask whoever runs it to delete old rooms.")
}

func (r *Room) identify(who sessions.ID) (rules.Seat, error) {
	seat, ok := r.holders[who]
	switch {
	case r.gone:
		return 0, errReloading()
	case who == "":
		return 0, rules.Stranger.Refuse("no_seat", "You have no seat in this room. Join with its PIN.")
	case !ok:
		return 0, rules.NotYours.Refuse("no_seat", "You have no seat in this room. Join with its PIN.")
	case r.seat(seat).standing == removed:
		return 0, rules.NotYours.Refuse("removed", "The host has removed you from this room. If that was a mistake, they can let you back in.")
	}
	r.touch(seat)
	return seat, nil
}

func (r *Room) identifyHost(who sessions.ID) error {
	seat, err := r.identify(who)
	if err == nil && seat != Host {
		return errNotHost()
	}
	return err
}

func (r *Room) commit(seat rules.Seat, d draft) error {
	if len(d.records) == 0 {
		return nil
	}
	now := time.UnixMilli(time.Now().UnixMilli()) // as precise as the log, so that replay agrees
	for i := range d.records {
		if d.records[i].At = now; d.records[i].Round == 0 {
			d.records[i].Seat = seat
		}
	}
	err := r.registry.store.Commit(store.Commit{Room: r.id, After: r.version, Records: d.records, Entry: d.entry, Pass: d.pass})
	switch {
	case err == nil:
		return r.publish(d)
	case errors.Is(err, store.ErrPINTaken):
		return err
	case errors.Is(err, store.ErrNoRoom):
		r.unload()
		return errNoRoom()
	case errors.Is(err, store.ErrConflict):
		r.unload()
	}
	return r.notStored(err)
}

func (r *Room) notStored(err error) error {
	r.registry.complain("a change was not stored; check that the disk has room", "error", err)
	return rules.NotStored.Refuse("not_stored", "The server could not save that, so nothing changed. Try again.")
}

// publish applies stored facts and tells the viewers. If that fails or panics,
// memory no longer matches the log, so the room is left to load afresh.
func (r *Room) publish(d draft) error {
	applied := false
	defer func() {
		if !applied {
			r.unload()
		}
	}()
	before := r.phase()
	for _, record := range d.records {
		if err := r.apply(record); err != nil {
			return fmt.Errorf("event %d: %w", r.version+1, err)
		}
	}
	applied = true
	close(r.changed)
	r.changed = make(chan struct{})
	r.registry.notify(Change{Room: r.id, Urgent: d.urgent || r.phase() != before})
	return nil
}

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
	r.timer.Stop()
	close(r.changed)
	r.registry.notify(Change{Room: r.id, Gone: true})
	r.registry.forget(r)
}
