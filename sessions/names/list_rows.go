package names

import (
	"encoding/csv"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Splitting a pasted list into rows and cells.

// A row is the cells of one line, as they were pasted.
type row struct {
	cells     []cell
	separator string
}

func rowOf(c cell) row { return row{cells: []cell{c}} }

func (r row) cell(number int) cell {
	if number < 1 || number > len(r.cells) {
		return ""
	}
	return r.cells[number-1]
}

func (r row) texts() (texts []string) {
	for _, c := range r.cells {
		texts = append(texts, string(c))
	}
	return texts
}

func (r row) line() string { return strings.TrimSpace(strings.Join(r.texts(), r.separator)) }

func (r row) filled() []cell { return slices.DeleteFunc(slices.Clone(r.cells), cell.isEmpty) }

func (r row) isWide() bool { return len(r.filled()) > 1 }

var (
	// excelHint is the line by which a file tells Excel its separator.
	excelHint = regexp.MustCompile(`^sep=.\n`)
	// lineBullet may have a tab after it, which is no separator.
	lineBullet = regexp.MustCompile(`(?m)^ *[` + bullets + `]+[ \t]+`)
	// columnGap parts the columns of a table that was copied from a PDF.
	columnGap = regexp.MustCompile(`([^\s,;|]) {3,}([^\s|])`)
	// mailHeader is the "To:" before some addresses.
	mailHeader = regexp.MustCompile(`(?im)^ *(?:to|b?cc|an|à|para|do|kime|кому|إلى|收件人) ?[:：](.*@)`)
)

// readRows leaves out only the lines that have neither a letter nor a digit.
func readRows(pasted string) (rows []row) {
	text := strings.NewReplacer(
		"\ufeff", "", "\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
		"，", ",", "、", ",", "،", ",", "；", ";", "؛", ";",
	).Replace(strings.ToValidUTF8(pasted, ""))
	text = lineBullet.ReplaceAllString(excelHint.ReplaceAllString(text, ""), "")
	text = mailHeader.ReplaceAllString(text, "$1")
	if addressed := readAddresses(text); addressed != nil {
		return addressed
	}
	if !strings.Contains(text, "\t") {
		text = columnGap.ReplaceAllString(text, "$1\t$2")
	}
	separator := separatorOf(text)
	for _, record := range readRecords(text, separator) {
		r := row{separator: string(separator)}
		for _, field := range record {
			r.cells = append(r.cells, cell(field))
		}
		if strings.ContainsFunc(r.line(), func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }) {
			rows = append(rows, r)
		}
	}
	return rows
}

// readRecords lets a quoted cell run over several lines only in a table that is well formed. In
// anything else a stray quote must not swallow the pupils after it.
func readRecords(text string, separator rune) (records [][]string) {
	read := func(text string) ([][]string, error) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord = separator, -1
		return reader.ReadAll()
	}
	whole, err := read(text)
	if err == nil && !slices.ContainsFunc(whole, func(record []string) bool { return len(record) == 1 && strings.Contains(record[0], "\n") }) {
		return whole
	}
	for line := range strings.SplitSeq(text, "\n") {
		one, err := read(line)
		if err != nil {
			one = [][]string{strings.Split(line, string(separator))}
		}
		records = append(records, one...)
	}
	return records
}

// readAddresses returns a row for each of the addresses in an email's header, or nil for any other text.
func readAddresses(text string) (rows []row) {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == ';' })
	addresses, err := mail.ParseAddressList(strings.Join(lines, ","))
	if err != nil {
		return nil
	}
	for _, address := range addresses {
		rows = append(rows, rowOf(cell(strings.TrimSpace(address.Name+" <"+address.Address+">"))))
	}
	return rows
}

// separatorOf returns the one that is least likely in a name, of those that most lines have.
func separatorOf(text string) rune {
	best, most := '\t', 0
	for _, separator := range ",|;\t" {
		lines := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(line, separator) {
				lines++
			}
		}
		if lines > 0 && 3*lines >= 2*most {
			best, most = separator, max(most, lines)
		}
	}
	return best
}
