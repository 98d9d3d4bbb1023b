package room

import (
	"math/rand/v2"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/store"
)

// A draft is the facts of one change, before they are stored.
type draft struct {
	records []store.Record
	entry   *store.Entry // how the room is found afterwards, if that changes
	pass    sessions.ID
	request int64 // the key to know the change by, if it is asked for again
	urgent  bool
	outcome Outcome
}

// room adds one of the room's own facts.
func (d *draft) room(kind string, data any) {
	d.records = append(d.records, store.Record{Event: rules.Fact(kind, data)})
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
	}
}

// direct adds the facts that follow from one of the room's own moves.
func (d *draft) direct(t *table.Table, m rules.Move, rng *rand.Rand) error {
	events, err := t.Direct(m, rng)
	d.game(t, rules.Computer, events)
	return err
}

// onlyTable returns the number of the table that all the facts are about, if
// there is one.
func (d *draft) onlyTable() (number int, ok bool) {
	for _, record := range d.records {
		if record.Round == 0 || record.Table != d.records[0].Table {
			return 0, false
		}
		number, ok = record.Table, true
	}
	return number, ok
}
