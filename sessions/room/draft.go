package room

import (
	"math/rand/v2"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/store"
)

// A draft is the facts of one change, before they are stored.
type draft struct {
	records []store.Record
	entry   *store.Entry  // how the room is found afterwards, if that changes
	passes  []sessions.ID // the hashes of new codes
	request int64         // the key to know the change by, if it is asked for again
	urgent  bool
	outcome Outcome
	due     time.Time // until when the room counts as used, if that changes

	only atTable // the table that the facts are about
	wide bool    // or they are about more
}

// room adds one of the room's own facts.
func (d *draft) room(kind string, data any) {
	d.records = append(d.records, store.Record{Event: rules.Fact(kind, data)})
	d.wide = true
}

// setEntry changes how the room is found.
func (d *draft) setEntry(e entrySet) {
	d.room(kindEntrySet, e)
	d.entry = (*store.Entry)(&e)
}

// game adds the facts that follow from a seat's move at a table.
func (d *draft) game(t *table.Table, mover rules.Seat, events []rules.Event) {
	for _, e := range events {
		d.records = append(d.records, store.Record{Event: e, Round: t.Round(), Table: t.Number(), Seat: mover})
		d.touch(atTable{t.Round(), t.Number()})
	}
}

// direct adds the facts that follow from one of the room's own moves.
func (d *draft) direct(t *table.Table, m rules.Move, rng *rand.Rand) error {
	events, err := t.Direct(m, rng)
	d.game(t, rules.Nobody, events)
	return err
}

// table adds one of the room's own facts that changes only one table.
func (d *draft) table(at atTable, kind string, data any) {
	d.records = append(d.records, store.Record{Event: rules.Fact(kind, data)})
	d.touch(at)
}

func (d *draft) touch(at atTable) {
	d.wide = d.wide || d.only != atTable{} && d.only != at
	d.only = at
}

// onlyTable returns the table that all the facts are about, if there is one.
func (d *draft) onlyTable() (at atTable, ok bool) { return d.only, !d.wide && len(d.records) > 0 }
