package names

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// mostLines is far more than a register has, and bounds the page that shows them.
const mostLines = 2000

// ReadList finds the names in a list, a table or a line of addresses. They are fit to show, but not yet
// distinct. It drops nothing unseen: every line is among the Rows, even if it refuses the list for its columns.
func ReadList(pasted string, chosen view.ColumnChoice, words Vocabulary) (view.Pasted, error) {
	rows := readRows(pasted)
	t := findTable(rows[:min(len(rows), mostLines+1)], words)
	if len(t.rows) > mostLines {
		return view.Pasted{}, errTooLong()
	}
	list := view.Pasted{Columns: t.nameColumns(), Chosen: chosen}
	if chosen == (view.ColumnChoice{}) {
		list.Chosen = t.guessColumns(list.Columns)
	}
	err := checkChoice(list.Chosen, list.Columns)
	if err == nil && list.Chosen.Every {
		t = t.byCell()
	}
	switch {
	case len(t.rows) > mostLines:
		return view.Pasted{}, errTooLong()
	case err != nil:
		list.Rows = t.read(view.ColumnChoice{})
		return list, err
	case list.Chosen.Every:
		list.Rows = t.read(view.ColumnChoice{First: 1})
	default:
		list.Rows = t.read(list.Chosen)
	}
	for _, r := range list.Rows {
		if r.Counts() {
			list.Names = append(list.Names, r.Name)
		}
	}
	if list.Names == nil {
		return list, errNoNames()
	}
	return list, nil
}

// CleanList returns the names that a teacher has settled on, as they were typed.
func CleanList(typed []string) (names []string, err error) {
	for _, name := range typed {
		name, err := CleanWhole(name)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	if names == nil {
		return nil, rules.BadInput.Refuse("no_names", "Tick at least one name.")
	}
	return names, nil
}

func checkChoice(c view.ColumnChoice, columns []view.Column) error {
	has := func(number int) bool {
		return slices.ContainsFunc(columns, func(c view.Column) bool { return c.Number == number })
	}
	switch {
	case len(columns) == 0:
		return errNoNames()
	case c == view.ColumnChoice{}:
		return rules.BadInput.Refuse("unclear_columns", "It is not clear which columns hold the names. Choose them.")
	case !c.Every && (!has(c.First) || c.Last != 0 && !has(c.Last) || c.First == c.Last):
		return rules.BadInput.Refuse("bad_columns", "Choose a column that has names, and another or none for the surnames.")
	}
	return nil
}

func errNoNames() error {
	return rules.BadInput.Refuse("no_names", "There are no names in that list. Paste them one to a line, or as columns from a spreadsheet.")
}

func errTooLong() error {
	return rules.BadInput.Refuse("bad_list", "A list can have up to %d lines. Paste one class at a time.", mostLines)
}
