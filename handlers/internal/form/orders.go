package form

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// Aim returns the round and the table that an action names.
func (f Fields) Aim() (aim view.Focus, err error) {
	aim.Round, _ = strconv.Atoi(f.Word("round"))
	aim.Table, _ = strconv.Atoi(f.Word("table"))
	switch {
	case f["round"] != "" && aim.Round < 1:
		err = rules.BadInput.Refuse("bad_round", "The round must be a number from 1.")
	case f["table"] != "" && aim.Table < 1:
		err = rules.BadInput.Refuse("bad_table", "The table must be a number from 1.")
	}
	return aim, err
}

// Order returns the host's order that the fields give.
func (f Fields) Order() (o room.Order, err error) {
	aim, err := f.Aim()
	if err != nil {
		return o, err
	}
	o = room.Order{Action: f.Word("action"), Seat: f.Word("seat"), Game: f.Word("game"), Value: f["value"], Turn: f["turn"], Round: aim.Round, Table: aim.Table, Columns: f.columns(), Ticked: f.ticked()}
	o.Value = cmp.Or(f[o.Action+"-value"], o.Value)                     // a form that has several actions keeps their values apart
	o.Number, _ = strconv.Atoi(cmp.Or(f.Word("team"), f.Word("value"))) // an action that needs a number refuses 0
	o.Tap, _ = strconv.Atoi(f.Word("tap"))
	o.ClassTitle = f["class_title"]
	if o.Action == "set_due" && o.Value == "" {
		o.Value, err = f.due()
	}
	return o, err
}

// columns returns the columns of a pasted list that the host has chosen, if any.
func (f Fields) columns() (chosen view.ColumnChoice) {
	if f.Word("first_column") == "every" {
		return view.ColumnChoice{Every: true}
	}
	chosen.First, _ = strconv.Atoi(f.Word("first_column")) // anything else is no column
	chosen.Last, _ = strconv.Atoi(f.Word("last_column"))
	return chosen
}

// ticked returns the names that are ticked in the preview of a class list, in order, or nil for any other form.
func (f Fields) ticked() []string {
	if !f.Yes("previewed") {
		return nil
	}
	byRow := map[int]string{}
	for row := range f.Under("tick-") {
		number, _ := strconv.Atoi(row)
		byRow[number] = f["name-"+row]
	}
	names := []string{}
	for _, number := range slices.Sorted(maps.Keys(byRow)) {
		names = append(names, byRow[number])
	}
	return names
}
