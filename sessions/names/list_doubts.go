package names

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"guessroom/sessions/view"
)

// Reading each row's name, and finding the rows that are unlike the others.

// read returns every row, with the name that some columns give.
func (t *table) read(chosen view.ColumnChoice) []view.PastedRow {
	usual, caser := t.styleOf(chosen.First), newCaser(t.rows)
	rows, tags := make([]view.PastedRow, len(t.rows)), make([]string, len(t.rows))
	for i, r := range t.rows {
		first, last := r.cell(chosen.First).read(usual), r.cell(chosen.Last).read(anyStyle())
		if chosen.Last == 0 {
			first.putInOrder(usual.capitals, t.heading(chosen.First) == surnamesFirst)
		}
		name, err := CleanWhole(shorten(caser.inTitleCase(wholeName(first.name(), last.name())), MaxWhole))
		rows[i] = view.PastedRow{Line: r.line(), Cells: r.texts(), Name: name, Turned: first.turned, Remark: strings.TrimSpace(first.remark + " " + last.remark)}
		tags[i] = first.tag + last.tag
		switch {
		case i < t.first || i >= t.end || t.headings.cells != nil && r.cell(chosen.First) == t.headings.cell(chosen.First) && chosen.First != 0:
			rows[i].Doubt = view.Heading
		case err != nil:
			rows[i].Doubt = view.NoName
		}
	}
	marks := t.marks(rows)
	t.doubtUnlike(rows, marks)
	t.doubtRoles(rows, chosen)
	tellApart(rows, tags)
	doubtRepeats(rows, marks)
	t.doubtOdd(rows, chosen.First)
	return rows
}

// wholeName puts a Chinese surname first, where it belongs.
func wholeName(first, last string) string {
	if letter, _ := utf8.DecodeRuneInString(last); unicode.Is(unicode.Han, letter) {
		return last + " " + first
	}
	return first + " " + last
}

func (t *table) styleOf(column int) style {
	capitals, commas := 0, 0
	for _, r := range t.body() {
		name := r.cell(column).read(anyStyle())
		words := name.words
		plainly := func(word string) bool {
			return inCapitals(word) && (isUpperCase(words[0]) || len(words) == 2 || !isAcronym(word))
		}
		if slices.ContainsFunc(words, plainly) && slices.ContainsFunc(words, hasLowerCase) {
			capitals++
		}
		if name.sorted {
			commas++
		}
	}
	return style{capitals: 2*capitals > len(t.body()), commas: 2*commas > len(t.body())}
}

// fewOf returns how many of some rows can be exceptions.
func fewOf(rows int) int { return max(2, rows/10) }

// doubtOdd finds the few names that have digits or a word in capitals, where no others have.
func (t *table) doubtOdd(rows []view.PastedRow, column int) {
	hasDigits := func(c cell) bool {
		return c.read(anyStyle()).name() != "" && digitsInAName.MatchString(bullet.ReplaceAllString(string(c), ""))
	}
	endsInCapitals := func(c cell) bool {
		words := c.read(style{}).words
		return len(words) == 2 && isCapitalised(words[0]) && cell(words[1]).followsAName() && !isSuffix(words[1])
	}
	for _, isOdd := range []func(cell) bool{hasDigits, endsInCapitals} {
		places := undoubted(rows)
		odd := slices.DeleteFunc(slices.Clone(places), func(i int) bool { return !isOdd(t.rows[i].cell(column)) })
		for _, i := range odd {
			if len(odd) <= fewOf(len(places)) && 2*len(odd) < len(places) {
				rows[i].Doubt = view.Odd
			}
		}
	}
}

// digitsInAName passes over the number in "Sam 2".
var digitsInAName = regexp.MustCompile(`\d.*\D`)

// undoubted returns the places of the rows that are still taken for pupils.
func undoubted(rows []view.PastedRow) (places []int) {
	for i, r := range rows {
		if r.Doubt == view.NoDoubt {
			places = append(places, i)
		}
	}
	return places
}

// marks are what tells a row's pupil from any other, by kind.
type marks map[string]string

const (
	addressMark = "address"
	bulletMark  = "bullet"
)

var (
	address = regexp.MustCompile(`[^\s<(,;|]+@[^\s>),;|]+`)
	// identifier is a pupil's number, which a date, a time or a mark out of 100 is not.
	identifier = regexp.MustCompile(`^[\pL\p{Nd}_]*\p{Nd}[\pL\p{Nd}_]*$`)
)

// marks returns each row's. A column in which two names share a number gives none.
func (t *table) marks(rows []view.PastedRow) []marks {
	const shortestIdentifier = 4
	all, owners, shared := make([]marks, len(rows)), map[[2]string]string{}, map[string]bool{}
	for _, i := range undoubted(rows) {
		all[i] = marks{addressMark: Key(address.FindString(rows[i].Line)), bulletMark: strings.TrimSpace(bullet.FindString(rows[i].Line))}
		for column, c := range t.rows[i].cells {
			text, kind := strings.TrimSpace(string(c)), strconv.Itoa(column)
			if !identifier.MatchString(text) || column > 0 && len(text) < shortestIdentifier {
				continue
			}
			owner, known := owners[[2]string{kind, text}]
			shared[kind] = shared[kind] || known && owner != rows[i].Name
			all[i][kind], owners[[2]string{kind, text}] = text, rows[i].Name
		}
	}
	for _, m := range all {
		maps.DeleteFunc(m, func(kind, mark string) bool { return mark == "" || shared[kind] })
	}
	return all
}

// doubtUnlike finds the few rows that lack a mark which all the others have, and a lone cell above or below a table.
func (t *table) doubtUnlike(rows []view.PastedRow, all []marks) {
	places, having, wide := undoubted(rows), map[string]int{}, 0
	for _, i := range places {
		for kind := range all[i] {
			having[kind]++
		}
		if t.rows[i].isWide() {
			wide++
		}
	}
	isUsual := func(count int) bool { return count >= 3 && len(places)-count <= fewOf(len(places)) }
	maps.DeleteFunc(having, func(_ string, count int) bool { return !isUsual(count) })
	for n, i := range places {
		unlike := (n == 0 || n == len(places)-1 && len(t.rows[i].cells) == 1) && wide >= 2 && wide == len(places)-1 && !t.rows[i].isWide()
		// Many a pupil has no address, but then has a date or a number.
		hasNumber := strings.ContainsFunc(bullet.ReplaceAllString(rows[i].Line, ""), unicode.IsDigit)
		for kind := range having {
			unlike = unlike || all[i][kind] == "" && (kind != addressMark || !hasNumber)
		}
		if unlike {
			rows[i].Doubt = view.Unlike
		}
	}
}

// doubtRoles finds the rows that say that they are an adult's, or that do not say "student" where others do.
func (t *table) doubtRoles(rows []view.PastedRow, chosen view.ColumnChoice) {
	says := func(c cell, m meaning) bool {
		found := t.words.meanings(c)
		return len(found) == 1 && found[0]&m != 0
	}
	places, saysPupil := undoubted(rows), map[int]bool{}
	for _, i := range places {
		for column, c := range t.rows[i].cells {
			saysPupil[column] = saysPupil[column] || says(c, pupil)
		}
	}
	var adults []int
	for _, i := range places {
		isAdult := says(cell(rows[i].Remark), staff)
		for column, c := range t.rows[i].cells {
			if column+1 == chosen.First || column+1 == chosen.Last || c.isEmpty() {
				continue
			}
			isAdult = isAdult || says(c, staff)
			if saysPupil[column] && !says(c, pupil) {
				rows[i].Doubt = view.OtherRole
			}
		}
		if isAdult {
			adults = append(adults, i)
		}
	}
	for _, i := range adults {
		if len(adults) <= fewOf(len(places)) && 2*len(adults) < len(places) { // any more are the pupils' contacts
			rows[i].Doubt = view.OtherRole
		}
	}
}

// tellApart keeps the initials in "Sam (B)" and "Sam (K)".
func tellApart(rows []view.PastedRow, tags []string) {
	count := map[string]int{}
	for _, i := range undoubted(rows) {
		count[Key(rows[i].Name)]++
	}
	for _, i := range undoubted(rows) {
		if name, err := CleanWhole(rows[i].Name + " " + tags[i]); err == nil && tags[i] != "" && count[Key(rows[i].Name)] > 1 {
			rows[i].Name, rows[i].Remark = name, ""
		}
	}
}

// doubtRepeats takes two rows of one name for two pupils only if their marks differ.
func doubtRepeats(rows []view.PastedRow, all []marks) {
	named, known := map[string]bool{}, map[[2]string]bool{}
	for _, i := range undoubted(rows) {
		name, mark := Key(rows[i].Name), cmp.Or(all[i][addressMark], all[i].numbers())
		switch {
		case mark != "" && known[[2]string{name, mark}]:
			rows[i].Doubt = view.Repeat
		case mark == "" && named[name]:
			rows[i].Doubt = view.Namesake
		}
		named[name], known[[2]string{name, mark}] = true, true
	}
}

func (m marks) numbers() string {
	return strings.Join(slices.Sorted(maps.Values(m)), " ")
}
