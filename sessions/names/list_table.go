package names

import (
	"regexp"
	"slices"
	"strings"

	"guessroom/sessions/view"
)

// Finding the table in a pasted list, and its columns of names.

type table struct {
	words    Vocabulary
	rows     []row
	headings row // without cells, if there are none
	// The rows from first up to end are the body. The rest are titles, headings and feet.
	first, end int
}

func (t *table) body() []row { return t.rows[t.first:t.end] }

// findTable turns a list on one line into a column.
func findTable(rows []row, words Vocabulary) *table {
	t := &table{words: words, rows: rows, end: len(rows)}
	t.findHeadings()
	for t.first < t.end && t.isTitle(t.rows[t.first]) {
		t.first++
	}
	for t.first < t.end && t.isTitle(t.rows[t.end-1]) {
		t.end--
	}
	switch {
	case t.headings.isWide():
	case len(t.body()) == 1:
		return t.byCell()
	default:
		t.joinCommas()
	}
	return t
}

// findHeadings takes the early row that has the most, or of those the widest.
func (t *table) findHeadings() {
	const titleLines = 20
	most := 0
	for i, r := range t.rows[:min(len(t.rows), titleLines)] {
		count := t.countHeadings(i)
		if count > most || count == most && count > 0 && r.isWide() && !t.headings.isWide() {
			t.headings, t.first, most = r, i+1, count
		}
	}
}

// couldBeAName are headings that are names too.
var couldBeAName = regexp.MustCompile(`(?i)^\s*(first|given|last|family|adi|aluna)\s*$`)

// countHeadings does not count a role, which the next rows have too. And a lone heading is somebody's
// name if it comes after a row like those that follow.
func (t *table) countHeadings(at int) (count int) {
	r, next := t.rows[at], t.rows[at+1:min(len(t.rows), at+4)]
	for i, c := range r.cells {
		isRole := slices.ContainsFunc(next, func(other row) bool { return other.cell(i+1) == c && other.line() != r.line() })
		if t.words.heading(c) != noHeading && !isRole {
			count++
		}
	}
	isPupil := func(above row) bool {
		return len(above.cells) == len(r.cells) && above.isWide() == r.isWide() && !t.isTitle(above)
	}
	if count == 1 && (couldBeAName.MatchString(r.line()) || slices.ContainsFunc(t.rows[:at], isPupil)) {
		return 0
	}
	return count
}

var (
	// titleWords are in a list's title or foot. Franz List is a pupil.
	titleWords = regexp.MustCompile(`(?i)\b(year|form|grade|period|group) \d|^\s*(register|list[ea]?|\d+[a-z])\b|['’]s |:\s*(\d|$)`)
	// aboutTheList begins a line that is no pupil's, however many cells it has.
	aboutTheList = regexp.MustCompile(`(?i)^\s*(total|printed|teacher)\b|:\s*$`)
)

func (t *table) isTitle(r row) bool {
	filled := r.filled()
	return len(filled) == 0 || aboutTheList.MatchString(string(filled[0])) ||
		len(filled) == 1 && (titleWords.MatchString(string(filled[0])) || t.words.mentions(filled[0], aClass))
}

// byCell returns the table with each cell of its body as a row.
func (t *table) byCell() *table {
	var cells []row
	for _, r := range t.body() {
		for i, c := range r.filled() {
			if i > 0 && c.followsAName() && hasLowerCase(cells[len(cells)-1].line()) {
				cells[len(cells)-1].cells[0] += "," + c
				continue
			}
			for _, name := range namesInARow(string(c)) {
				cells = append(cells, rowOf(cell(name)))
			}
		}
	}
	return &table{words: t.words, rows: slices.Concat(t.rows[:t.first], cells, t.rows[t.end:]), first: t.first, end: t.first + len(cells)}
}

// chineseNames are three or more, with only spaces between them.
var chineseNames = regexp.MustCompile(`^\s*(\p{Han}{2,4}[\s\p{Z}]+){2,}\p{Han}{2,4}\s*$`)

func namesInARow(text string) []string {
	if chineseNames.MatchString(text) {
		return strings.Fields(text)
	}
	return strings.Split(text, " and ")
}

// joinCommas makes one cell of each line like "Okafor, Ada", which it tells from two columns by its
// space. If every line could as well be two whole names, it leaves the question to be asked.
func (t *table) joinCommas() {
	mayBeTwo := func(r row) bool {
		return r.isWide() && !slices.ContainsFunc(r.filled(), func(c cell) bool { return len(strings.Fields(string(c))) < 2 })
	}
	if !slices.ContainsFunc(t.body(), func(r row) bool { return !mayBeTwo(r) }) {
		return
	}
	for i, r := range t.body() {
		parts := slices.DeleteFunc(r.filled(), cell.followsAName)
		if r.separator == "," && strings.HasPrefix(string(r.cell(2)), " ") && len(parts) <= 2 && r.cell(1).isName() && r.cell(2).isName() {
			t.body()[i] = rowOf(cell(r.line()))
		}
	}
}

// nameColumns returns those that have a name's heading, or in which most cells could be names.
func (t *table) nameColumns() (columns []view.Column) {
	const sampled = 3
	var found [][]string
	var filled []int
	for _, r := range t.body() {
		for i, c := range r.cells {
			if i == len(found) {
				found, filled = append(found, nil), append(filled, 0)
			}
			if !c.isEmpty() {
				filled[i]++
			}
			if c.isName() {
				found[i] = append(found[i], c.read(anyStyle()).name())
			}
		}
	}
	for i, names := range found {
		varied := len(names) < sampled || len(slices.Compact(slices.Clone(names))) > 1
		if len(names) > 0 && (t.heading(i+1) != noHeading || len(found) == 1 || varied && 2*len(names) > filled[i]) {
			columns = append(columns, view.Column{Number: i + 1, Sample: names[:min(len(names), sampled)]})
		}
	}
	return columns
}

func (t *table) heading(column int) heading { return t.words.heading(t.headings.cell(column)) }

// guessColumns returns the zero choice if it is unclear.
func (t *table) guessColumns(columns []view.Column) view.ColumnChoice {
	headed := map[heading]view.Column{}
	for _, c := range slices.Backward(columns) {
		headed[t.heading(c.Number)] = c
	}
	first, last, whole := headed[firstNames], headed[surnames], headed[wholeNames]
	// In many languages the word for a name means its other half, beside a first name or a surname.
	isHalf := func(beside view.Column) bool {
		within := 0
		for _, r := range t.body() {
			if strings.Contains(" "+r.cell(whole.Number).key()+" ", " "+r.cell(beside.Number).key()+" ") {
				within++
			}
		}
		return whole.Number != 0 && beside.Number != 0 && 2*within <= len(t.body())
	}
	switch {
	case first.Number != 0 && last.Number != 0:
		return view.ColumnChoice{First: first.Number, Last: last.Number}
	case isHalf(first):
		return view.ColumnChoice{First: first.Number, Last: whole.Number}
	case isHalf(last):
		return view.ColumnChoice{First: whole.Number, Last: last.Number}
	case whole.Number != 0:
		return view.ColumnChoice{First: whole.Number}
	case headed[surnamesFirst].Number != 0:
		return view.ColumnChoice{First: headed[surnamesFirst].Number}
	case len(columns) == 1:
		return view.ColumnChoice{First: columns[0].Number}
	}
	return view.ColumnChoice{First: first.Number}
}
