// Package room runs rooms: their seats, teams, rounds and scores. Each game in
// play is at a table of its own, and the package names none.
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
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/store"
)

// A Room is safe for concurrent use. Get it from the Registry for each request:
// one that has left memory refuses everything.
type Room struct {
	id       string
	registry *Registry
	ready    atomic.Bool  // it has been loaded or made, so its lock is never held for long
	weight   atomic.Int64 // about how many bytes of memory it takes

	mu sync.Mutex
	state
	rng        *rand.Rand
	allowances map[rules.Seat]*rate.Limiter
	presence   presence
	languages  map[rules.Seat]names.Language
	unheard    unheard
	alarm      alarm
	thinking   bool          // a computer player is working out its move
	changed    chan struct{} // closed and replaced at each new version
	used       time.Time
	gone       bool
}

// A Change tells the Registry's listener that a room looks different.
type Change struct {
	Room string
	// Urgent is a change of phase or of a timer, as against one player's progress.
	Urgent bool
	// Table, unless it is 0, is the one of a Round's many that has changed. Its own
	// pages should see that at once, and those of other tables need not.
	Round, Table int
	// UrgentAtTable is a change of phase or of a timer at that Table.
	UrgentAtTable bool
	// Gone means that the room has left memory, and viewers should come again.
	Gone bool
}

// ID returns the room's id, which is all that a spectator needs.
func (r *Room) ID() string { return r.id }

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
			r.runAfter(d)
		}
		if !errors.Is(err, store.ErrPINTaken) {
			return err
		}
	}
	return rules.TooMany.Refuse("no_pins", "This server has run out of PINs. Ask whoever runs it to delete old rooms.")
}

// runAfter does what a change has made due. A move at one table leaves the
// others alone, so it costs the same however many there are.
func (r *Room) runAfter(d draft) {
	if at, ok := d.onlyTable(); ok {
		rd := r.roundNumbered(at.Round)
		p := rd.places[at.Table]
		r.run(rd, p)
		if p.Over() && !rd.hasNext(p) {
			r.runRound(rd)
		}
	} else {
		r.runAll()
	}
}

// enactOwn is enact for what the room does by itself. After a failure, which it logs,
// the alarm tries again.
func (r *Room) enactOwn(failure string, decide func(*draft) error) {
	if err := r.enact(rules.Nobody, decide); err != nil {
		r.registry.logRarely(failure, "error", err)
		r.alarm.ringBy(time.Now().Add(time.Second))
	}
}

func (r *Room) identify(who sessions.ID) (rules.Seat, error) {
	seat, ok := r.holders[who]
	if r.gone {
		return 0, errReloading()
	}
	if r.holding(who) == rules.Nobody {
		if err := r.checkAsked(who); err != nil {
			return 0, err
		}
	}
	switch {
	case who == "":
		return 0, rules.Stranger.Refuse("no_seat", "You have no seat in this room. Join with its PIN.")
	case !ok:
		return 0, rules.NotYours.Refuse("no_seat", "You have no seat in this room. Join with its PIN.")
	case r.seat(seat).standing == removed:
		return 0, rules.NotYours.Refuse("removed", "The host has removed you from this room. If that was a mistake, they can let you back in.")
	}
	return seat, r.touch(seat)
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
		d.records[i].At = now
		if d.records[i].Round == 0 {
			d.records[i].Seat = seat
		}
	}
	d.records[0].Request = d.request
	err := r.registry.store.Commit(store.Commit{Room: r.id, After: r.version, Records: d.records, Entry: d.entry, Passes: d.passes, Due: d.due})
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
	return r.registry.notStored(err)
}

func (g *Registry) notStored(err error) error {
	g.logRarely("a change was not stored; check that the disk has room", "error", err)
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
	before, beforeAtTables := r.phases, r.tablePhases
	for _, record := range d.records {
		if err := r.apply(record); err != nil {
			return fmt.Errorf("event %d: %w", r.version+1, err)
		}
	}
	if err := r.updateTables(); err != nil {
		return fmt.Errorf("event %d: %w", r.version, err)
	}
	applied = true
	r.weigh()
	close(r.changed)
	r.changed = make(chan struct{})
	change := Change{Room: r.id, Urgent: d.urgent || r.phases != before}
	if at, ok := d.onlyTable(); ok && at.Table != classTable {
		change.Round, change.Table, change.UrgentAtTable = at.Round, at.Table, r.tablePhases != beforeAtTables
	} else if !ok && slices.ContainsFunc(r.openRounds(), (*round).manyTables) {
		change.Urgent = true // a table's pages follow nothing else
	}
	r.registry.notify(change)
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
	r.alarm.clear()
	close(r.changed)
	r.registry.notify(Change{Room: r.id, Gone: true})
	r.registry.forget(r)
}
