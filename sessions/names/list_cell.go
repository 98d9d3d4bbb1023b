package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Taking the name, and nothing else, from one cell of a pasted list.

type cell string

func (c cell) isEmpty() bool { return strings.TrimSpace(string(c)) == "" }

const bullets = `-–—•*·▪◦●○■>☐✓`

var (
	bullet = regexp.MustCompile(`^[\s\p{Z}]*([` + bullets + `]+|[#(]?\p{Nd}+([.):]|\s)|[a-z]\))`)
	// anAddress may stand beside a name.
	anAddress = regexp.MustCompile(`<[^<>]*>|\([^()]*@[^()]*\)|[^\s<,]*@[^\s,]*`)
	bracketed = regexp.MustCompile(`[(\[（]([^()\[\]（）]*)[)\]）]`)
	// beforeRemark parts a name from what is said about it.
	beforeRemark = regexp.MustCompile(`\s[-/]|-\s|[–—:*(\[=]`)
	// writtenDate has its month in words.
	writtenDate = regexp.MustCompile(`\d{1,2}(st|nd|rd|th|\.)? \pL+\.?,? \d{2,4}|\pL+\.? \d{1,2}(st|nd|rd|th)?, \d{4}`)
	// counter tells apart two of one name, and so does an initial.
	counter = regexp.MustCompile(`^\d{1,3}$`)
	initial = regexp.MustCompile(`^\p{Lu}\p{Ll}?\.?$`)
	suffix  = regexp.MustCompile(`^\s*((?i:[js]n?r)\.?|II|III|IV)\s*$`)
	acronym = regexp.MustCompile(`^\s*[A-Z]{2,4}\s*$`)
	// notNames fill the other columns of a register.
	notNames = regexp.MustCompile(`(?i)^([a-z]|male|female|boy|girl|yes|no|true|false|present|absent|n/a)$`)
)

func isSuffix(text string) bool { return suffix.MatchString(text) }

func isAcronym(text string) bool { return acronym.MatchString(text) && !isSuffix(text) }

// followsAName reports whether a cell is like "Jr." or "ADHD", and so belongs to the one before.
func (c cell) followsAName() bool {
	return isSuffix(string(c)) || isAcronym(string(c)) && inCapitals(strings.TrimSpace(string(c)))
}

func hasLowerCase(text string) bool { return text != strings.ToUpper(text) }

// inCapitals is false of initials, such as "JJ".
func inCapitals(word string) bool {
	return utf8.RuneCountInString(strings.ReplaceAll(word, ".", "")) > 2 && isUpperCase(word)
}

func isUpperCase(text string) bool {
	return !hasLowerCase(text) && text != strings.ToLower(text) && !isSuffix(text)
}

// A reading is a cell's name, and what else the cell said.
type reading struct {
	words  []string
	remark string
	tag    string // an initial in brackets
	turned bool   // the words have changed places, or may need to
	sorted bool   // a comma has said which is the surname
}

func (r reading) name() string { return strings.Join(r.words, " ") }

func (r *reading) leaveOut(remark string) {
	remark = strings.Join(strings.Fields(remark), " ")
	if strings.ContainsFunc(remark, unicode.IsLetter) {
		r.remark = strings.TrimSpace(r.remark + " " + remark)
	}
}

// A style is how most of a list's names are written. What departs from it is a remark.
type style struct {
	capitals bool // as in "OKAFOR Ada" or "Ada OKAFOR"
	commas   bool // as in "Okafor, Ada"
}

// anyStyle reads as much as it can as a name.
func anyStyle() style { return style{capitals: true, commas: true} }

func (c cell) read(usual style) (r reading) {
	text := anAddress.ReplaceAllString(bullet.ReplaceAllString(string(c), ""), " ")
	for _, match := range bracketed.FindAllStringSubmatch(text, -1) {
		r.leaveOut(match[1])
		r.tag = initial.FindString(match[1])
	}
	text = writtenDate.ReplaceAllString(bracketed.ReplaceAllString(text, " "), " ")
	for _, part := range beforeRemark.Split(text, -1) {
		if r.words == nil {
			r.readCommas(part, usual)
		} else {
			r.leaveOut(part)
		}
	}
	end := len(r.words)
	isRemark := func(word string) bool {
		return !usual.capitals && isUpperCase(word) && !initial.MatchString(word) || startsLower([]string{word})
	}
	for !r.sorted && end > 2 && isCapitalised(r.words[0]) && isCapitalised(r.words[1]) && isRemark(r.words[end-1]) {
		end--
	}
	r.leaveOut(strings.Join(r.words[end:], " "))
	r.words = r.words[:end]
	return r
}

// readCommas tells "Okafor, Ada" from "Ben Smith, Jr." and "Ben Costa, ADHD".
func (r *reading) readCommas(text string, usual style) {
	parts := strings.Split(text, ",")
	r.words = nameWords(parts[0])
	for _, part := range parts[1:] {
		words := nameWords(part)
		shouts := hasLowerCase(parts[0]) && inCapitals(strings.TrimSpace(part))
		followsWholeName := len(r.words) > 1 && isCapitalised(r.words[0])
		isPhrase := startsLower(words) || !usual.commas && (len(words) == 1 || slices.ContainsFunc(words, func(w string) bool { return !isCapitalised(w) }))
		switch {
		case words == nil:
		case isSuffix(part):
			r.words = append(r.words, words...)
		case r.sorted, shouts, followsWholeName && isPhrase:
			r.leaveOut(part)
		default:
			r.words, r.sorted, r.turned = append(words, r.words...), true, len(r.words) > 1
		}
	}
}

func isCapitalised(word string) bool { return hasLowerCase(word) && !startsLower([]string{word}) }

func startsLower(words []string) bool {
	first, _ := utf8.DecodeRuneInString(strings.Join(words, ""))
	return unicode.IsLower(first)
}

// nameWords leaves out numbers, dates and codes, and whatever follows one after a name.
func nameWords(text string) (words []string) {
	fields := strings.Fields(text)
	for i, word := range fields {
		word = strings.Trim(word, `"“”,;|`)
		isWord := strings.ContainsFunc(word, unicode.IsLetter) && !strings.ContainsFunc(word, unicode.IsDigit)
		if isWord || i > 0 && i == len(words) && i == len(fields)-1 && counter.MatchString(word) {
			words = append(words, word)
		} else if words != nil && strings.ContainsFunc(word, unicode.IsDigit) {
			break
		}
	}
	return words
}

// putInOrder turns "OKAFOR Ada" round, and so any two words under a heading that puts surnames first.
func (r *reading) putInOrder(surnamesInCapitals, surnamesFirst bool) {
	n := slices.IndexFunc(r.words, hasLowerCase)
	switch {
	case r.sorted:
	case n > 0 && isUpperCase(r.words[0]) && (surnamesInCapitals || slices.ContainsFunc(r.words[:n], inCapitals)):
		r.words = slices.Concat(r.words[n:], r.words[:n])
	case surnamesFirst && len(r.words) == 2:
		r.words = []string{r.words[1], r.words[0]}
	case surnamesFirst && len(r.words) > 2 && !patronymic.MatchString(r.words[2]):
		r.turned = true
	}
}

func (c cell) key() string { return Key(c.read(anyStyle()).name()) }

func (c cell) isName() bool {
	name := c.read(anyStyle()).name()
	return name != "" && !notNames.MatchString(name)
}

// A caser gives names their usual capitals, and never changes a letter.
type caser struct {
	// mayBeTurkish is set for a list in which I may be the capital of ı, and i the small İ.
	mayBeTurkish bool
}

func newCaser(rows []row) caser {
	return caser{slices.ContainsFunc(rows, func(r row) bool { return strings.ContainsAny(r.line(), "İıĞğŞş") })}
}

// inTitleCase leaves alone what somebody has capitalised with care, such as "de la McDonald", and what it cannot be sure of.
func (c caser) inTitleCase(name string) string {
	words := strings.Fields(name)
	careless := name == strings.ToLower(name) || slices.ContainsFunc(words, inCapitals) && !hasLowerCase(name)
	title := cases.Title(language.Und)
	switch {
	case strings.ContainsAny(name, "İı"):
		title = cases.Title(language.Turkish)
	case c.mayBeTurkish && ambiguousI.MatchString(name):
		return name
	}
	for i, word := range words {
		isParticle := i > 0 && isUpperCase(word) && !strings.Contains(word, ".") && slices.ContainsFunc(words[i+1:], inCapitals)
		if (careless || inCapitals(word) || isParticle) && !isSuffix(word) {
			words[i] = afterApostrophe.ReplaceAllStringFunc(title.String(word), strings.ToUpper)
		}
	}
	return strings.Join(words, " ")
}

var (
	// afterApostrophe is the start of O'Neil.
	afterApostrophe = regexp.MustCompile(`^[A-Z]['’]\pL`)
	// ambiguousI would change case.
	ambiguousI = regexp.MustCompile(`\pLI|(^|[\s-])i`)
)
