package names

import (
	"encoding/csv"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"guessroom/rules"
)

// A List is what has been read from a class list that a teacher pasted.
type List struct {
	Names []string // fit to show, but not yet distinct
	// Columns are those of a table that could hold names, for the teacher to choose from.
	Columns []Column
	Chosen  Choice // that gave the Names
}

// A Column is known by its Number, from 1, and its first few cells.
type Column struct {
	Number int
	Sample []string
}

// A Choice is the numbers of the columns that make up a name. The zero Choice leaves
// them to be found.
type Choice struct {
	First, Last int // Last is 0 if First has the whole name
	// Every makes each cell of the Columns a name of its own.
	Every bool
}

// ReadList finds the names in a list, a table or a line of addresses. If it refuses
// because the columns are unclear, the List still has those to choose from.
func ReadList(pasted string, chosen Choice) (List, error) {
	rows, err := readRows(pasted)
	if err != nil {
		return List{}, rules.BadInput.Refuse("bad_list", "That list cannot be read. Paste the names again, one to a line.")
	}
	t := findTable(rows)
	list := List{Columns: t.nameColumns(), Chosen: chosen}
	if chosen == (Choice{}) {
		list.Chosen = t.guessColumns(list.Columns)
	}
	switch c := list.Chosen; {
	case len(list.Columns) == 0:
		return list, errNoNames()
	case c == Choice{}:
		return list, rules.BadInput.Refuse("unclear_columns", "It is not clear which columns hold the names. Choose them.")
	case !c.Every && (!list.has(c.First) || c.Last != 0 && !list.has(c.Last) || c.First == c.Last):
		return list, rules.BadInput.Refuse("bad_columns", "Choose a column that has names, and another or none for the surnames.")
	}
	for _, row := range t.rows {
		for _, typed := range list.namesIn(row) {
			if name := listedName(typed); name != "" {
				list.Names = append(list.Names, name)
			}
		}
	}
	if len(list.Names) == 0 {
		return list, errNoNames()
	}
	return list, nil
}

func errNoNames() error {
	return rules.BadInput.Refuse("no_names", "There are no names in that list. Paste them one to a line, or as columns from a spreadsheet.")
}

func (l List) has(number int) bool {
	return slices.ContainsFunc(l.Columns, func(c Column) bool { return c.Number == number })
}

func (l List) namesIn(r row) (names []string) {
	if !l.Chosen.Every {
		return []string{r.cell(l.Chosen.First).name() + " " + r.cell(l.Chosen.Last).name()}
	}
	for i := range r {
		names = append(names, r[i].name())
	}
	return names
}

// A row is the cells of one line, as they were pasted.
type row []cell

func (r row) cell(number int) cell {
	if number < 1 || number > len(r) {
		return ""
	}
	return r[number-1]
}

// readRows leaves out the lines that have no letter.
func readRows(pasted string) (rows []row, err error) {
	text := strings.NewReplacer(
		"\ufeff", "", "\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
		"，", ",", "、", ",", "،", ",", "；", ";", "؛", ";",
	).Replace(strings.ToValidUTF8(pasted, ""))
	text = quotedNickname.ReplaceAllString(text, "$1 $2")
	text = lineBullet.ReplaceAllString(excelHint.ReplaceAllString(text, ""), "")
	if addressed := readAddresses(text); addressed != nil {
		return addressed, nil
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separatorOf(text), -1, true
	records, err := reader.ReadAll()
	for _, record := range records {
		var r row
		for _, field := range record {
			r = append(r, cell(field))
		}
		if strings.ContainsFunc(strings.Join(record, ""), unicode.IsLetter) {
			rows = append(rows, r)
		}
	}
	return rows, err
}

// excelHint is the line by which a file tells Excel its separator.
var excelHint = regexp.MustCompile(`^sep=.\n`)

// quotedNickname would open a field that never ends.
var quotedNickname = regexp.MustCompile(`(?m)^"([^",\n]*)" (\pL)`)

// lineBullet may have a tab after it, which is no separator.
var lineBullet = regexp.MustCompile(`(?m)^ *[` + bullets + `]+[ \t]+`)

// isSurnameFirst tells "Okafor, Ada" from two columns by its space, and from two
// whole names by a lone word.
func (r row) isSurnameFirst() bool {
	if len(r) != 2 || !strings.HasPrefix(string(r[1]), " ") || !r[0].isName() || !r[1].isName() {
		return false
	}
	return !strings.Contains(r[0].name(), " ") || !strings.Contains(r[1].name(), " ")
}

// readAddresses returns a row for each name in an email's To line, or nil for any other text.
func readAddresses(text string) (rows []row) {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == ';' })
	addresses, err := mail.ParseAddressList(strings.Join(lines, ","))
	if err != nil {
		return nil
	}
	for _, address := range addresses {
		rows = append(rows, row{cell(address.Name)})
	}
	return rows
}

// separatorOf returns the one that most lines have, or of those the least likely in a name.
func separatorOf(text string) rune {
	best, most := '\t', 0
	for _, separator := range "\t;|," {
		lines := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(line, separator) {
				lines++
			}
		}
		if lines > most {
			best, most = separator, lines
		}
	}
	return best
}
