package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Finding the table in a pasted list, and its columns of names.

type table struct {
	headings row // or nil
	rows     []row
}

// findTable leaves out any title, and turns a list on one line into a column.
func findTable(rows []row) (t table) {
	const titleLines = 10
	above := 0
	for i, r := range rows[:min(len(rows), titleLines)] {
		if r.countHeadings() > t.headings.countHeadings() {
			t.headings, above = r, i+1
		}
	}
	// A list that runs over pages has its headings on each.
	t.rows = withoutTitles(slices.DeleteFunc(rows[above:], func(r row) bool { return slices.Equal(r, t.headings) }))
	if t.headings == nil && len(t.rows) > 1 && t.rows[0].standsAbove(t.rows[1:]) {
		t.rows = t.rows[1:]
	}
	switch {
	case len(t.headings) > 1:
	case len(t.rows) == 1:
		t.rows = t.rows[0].asColumn()
	default:
		for i, r := range t.rows {
			if r.isSurnameFirst() {
				t.rows[i] = row{r[0] + "," + r[1]}
			}
		}
	}
	return t
}

// countHeadings takes "Given" or "Last" for somebody's name, unless it stands beside another heading.
func (r row) countHeadings() int {
	headings := slices.DeleteFunc(slices.Clone(r), func(c cell) bool { return c.heading() == noHeading })
	if len(headings) == 1 && couldBeAName.MatchString(string(headings[0])) {
		return 0
	}
	return len(headings)
}

var couldBeAName = regexp.MustCompile(`(?i)^\s*(first|given|fore|last|family)\s*$`)

func withoutTitles(rows []row) []row {
	for len(rows) > 0 && rows[0].isTitle() {
		rows = rows[1:]
	}
	for len(rows) > 0 && rows[len(rows)-1].isTitle() {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func (r row) asColumn() (rows []row) {
	for _, c := range r {
		for name := range strings.SplitSeq(string(c), " and ") {
			rows = append(rows, row{cell(name)})
		}
	}
	return rows
}

func (r row) filled() row {
	return slices.DeleteFunc(slices.Clone(r), func(c cell) bool { return strings.TrimSpace(string(c)) == "" })
}

var (
	// titleWords are in a list's title or foot. Franz List is a pupil.
	titleWords = regexp.MustCompile(`(?i)\b(class(e|list)?|clase|klasse(nliste)?|roster)\b|\b(year|form|grade|period|group) \d|^\s*(register|list[ea]?|\d+[a-z])\b|['’]s |:\s*$`)
	// remark begins a line that is about the list, however many cells it has.
	remark = regexp.MustCompile(`(?i)^\s*(total|printed|teacher)\b`)
)

func (r row) isTitle() bool {
	filled := r.filled()
	return len(filled) == 0 || remark.MatchString(string(filled[0])) || len(filled) == 1 && titleWords.MatchString(string(filled[0]))
}

// standsAbove reports whether a first row lacks the columns or the numbers that all the others have.
func (r row) standsAbove(others []row) bool {
	wide := func(r row) bool { return len(r.filled()) > 1 }
	numbered := func(r row) bool { return bullet.MatchString(string(r[0])) }
	all := func(test func(row) bool) bool {
		return !slices.ContainsFunc(others, func(other row) bool { return !test(other) })
	}
	return !wide(r) && all(wide) || !numbered(r) && all(numbered)
}

// nameColumns returns those that have a name's heading, or in which most cells could be names.
func (t table) nameColumns() (columns []Column) {
	const sampled = 3
	var found [][]string
	var filled []int
	for _, r := range t.rows {
		for i, c := range r {
			if i == len(found) {
				found, filled = append(found, nil), append(filled, 0)
			}
			if strings.TrimSpace(string(c)) != "" {
				filled[i]++
			}
			if c.isName() {
				found[i] = append(found[i], c.name())
			}
		}
	}
	for i, names := range found {
		headed := t.headings.cell(i+1).heading() != noHeading
		varied := len(names) < sampled || len(slices.Compact(slices.Clone(names))) > 1
		if len(names) > 0 && (headed || len(found) == 1 || varied && 2*len(names) > filled[i]) {
			columns = append(columns, Column{Number: i + 1, Sample: names[:min(len(names), sampled)]})
		}
	}
	return columns
}

// guessColumns returns the zero Choice if it is unclear.
func (t table) guessColumns(columns []Column) Choice {
	headed := map[heading]Column{}
	for _, c := range slices.Backward(columns) {
		headed[t.headings.cell(c.Number).heading()] = c
	}
	first, last, whole := headed[firstName], headed[surname], headed[wholeName]
	switch {
	case first.Number != 0 && last.Number != 0:
		return Choice{First: first.Number, Last: last.Number}
	case first.Number != 0 && whole.Number != 0 && !strings.Contains(whole.Sample[0], first.Sample[0]): // as with Vorname and Name
		return Choice{First: first.Number, Last: whole.Number}
	case whole.Number != 0:
		return Choice{First: whole.Number}
	case first.Number != 0:
		return Choice{First: first.Number}
	case len(columns) == 1:
		return Choice{First: columns[0].Number}
	}
	return Choice{}
}

// A heading is what a column says that it holds.
type heading int

const (
	noHeading heading = iota
	wholeName
	firstName
	surname
)

// These are of a heading's letters alone, in lower case.
var (
	headingQualifiers = regexp.MustCompile(`^(students?|pupils?|childs?|learners?|legal|preferred)*`)
	pupilsAlone       = regexp.MustCompile(`^(student|pupil|learner)s?$`)
	headingWords      = map[heading]*regexp.Regexp{
		wholeName: regexp.MustCompile(`^((full|display)?names?(of(student|pupil|child))?|(last|sur)(name)?(first|fore)(name)?|namevorname|nom(complet|prénom|delélève)?|élèves?|nome(completo)?|nombre(completo|yapellidos)|alumn[oa]s?|alun[oa]s?|schüler(in)?|imięinazwisko|naam)$`),
		firstName: regexp.MustCompile(`^((first|given|fore)(names?)?|christiannames?|vorname|pr[ée]nom|nombres?|imię|voornaam)$`),
		surname:   regexp.MustCompile(`^((last|family)(names?)?|surnames?|nachname|familienname|nomdefamille|apellidos?|sobrenome|apelido|cognome|nazwisko|achternaam)$`),
	}
)

func (c cell) heading() heading {
	if strings.ContainsFunc(string(c), unicode.IsDigit) { // such as "Pupil 1"
		return noHeading
	}
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(string(c)), func(r rune) bool { return !unicode.IsLetter(r) }), "")
	bare := headingQualifiers.ReplaceAllString(letters, "")
	if pupilsAlone.MatchString(letters) {
		return wholeName
	}
	for h, words := range headingWords {
		if words.MatchString(bare) {
			return h
		}
	}
	return noHeading
}
