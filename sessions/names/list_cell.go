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

const bullets = `-–—•*·▪◦●○■>☐✓`

var (
	bullet = regexp.MustCompile(`^[\s\p{Z}]*([` + bullets + `]+|[#(]?\p{Nd}+([.):]|\s)|[a-z]\))`)
	// besideAName is an address, or a remark in brackets.
	besideAName = regexp.MustCompile(`<[^<>]*>|[^\s<,]*@[^\s,]*|\([^()]*\)|\[[^\[\]]*\]`)
	// writtenDate has its month in words.
	writtenDate = regexp.MustCompile(`\d{1,2}(st|nd|rd|th|\.)? \pL+\.?,? \d{2,4}|\pL+\.? \d{1,2}(st|nd|rd|th)?, \d{4}`)
	// counter tells apart two of one name.
	counter = regexp.MustCompile(`^\d{1,3}$`)
	// notNames fill the other columns of a register.
	notNames = regexp.MustCompile(`(?i)^([a-z]|male|female|boy|girl|yes|no|true|false|present|absent|n/a)$`)
)

// name returns the cell's, with the first name first.
func (c cell) name() string {
	text := bullet.ReplaceAllString(string(c), "")
	text = writtenDate.ReplaceAllString(besideAName.ReplaceAllString(text, " "), " ")
	last, first, _ := strings.Cut(text, ",")
	words := nameWords(first)
	if words == nil {
		return strings.Join(inOrder(nameWords(last)), " ")
	}
	return strings.Join(append(words, nameWords(last)...), " ")
}

// nameWords leaves out numbers, dates and codes.
func nameWords(text string) (words []string) {
	fields := strings.Fields(text)
	for i, word := range fields {
		word = strings.Trim(word, `"“”,;:|`)
		isWord := strings.ContainsFunc(word, unicode.IsLetter) && !strings.ContainsFunc(word, unicode.IsDigit)
		if isWord || i > 0 && i == len(words) && i == len(fields)-1 && counter.MatchString(word) {
			words = append(words, word)
		}
	}
	return words
}

// inOrder turns "OKAFOR Ada" round.
func inOrder(words []string) []string {
	n := slices.IndexFunc(words, func(word string) bool { return word != strings.ToUpper(word) })
	if n < 1 || !slices.ContainsFunc(words[:n], inCapitals) {
		return words
	}
	return slices.Concat(words[n:], words[:n])
}

// inCapitals is false of initials, such as "JJ".
func inCapitals(word string) bool {
	return utf8.RuneCountInString(strings.ReplaceAll(word, ".", "")) > 2 && word == strings.ToUpper(word) && word != strings.ToLower(word)
}

func (c cell) isName() bool {
	name := c.name()
	return name != "" && !notNames.MatchString(name)
}

// listedName is empty for one that cannot be shown. One that is too long keeps its start
// and its surname's initial.
func listedName(typed string) string {
	name, length, _ := tidy(inTitleCase(typed))
	if length <= MaxName {
		return name
	}
	space := strings.LastIndex(name, " ")
	if space < 0 {
		return shorten(name, MaxName)
	}
	initial := " " + shorten(name[space+1:], 1) + "."
	return shorten(name[:space], MaxName-len(" X.")) + initial
}

// inTitleCase leaves alone what somebody has capitalised with care, such as "de la McDonald".
func inTitleCase(name string) string {
	careless := name == strings.ToLower(name) || slices.ContainsFunc(strings.Fields(name), inCapitals) && name == strings.ToUpper(name)
	words := strings.Fields(name)
	for i, word := range words {
		if careless || inCapitals(word) {
			words[i] = afterApostrophe.ReplaceAllStringFunc(cases.Title(language.Und).String(word), strings.ToUpper)
		}
	}
	return strings.Join(words, " ")
}

// afterApostrophe is the start of O'Neil.
var afterApostrophe = regexp.MustCompile(`^\pL['’]\pL`)
