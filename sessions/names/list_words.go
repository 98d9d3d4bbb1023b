package names

import (
	"regexp"
	"strings"
	"unicode"

	"guessroom/rules"
)

// A Vocabulary has the words of registers' headings and roles, by their keys. It is safe for concurrent use.
type Vocabulary map[string]meaning

// A meaning is a set of the things that a word says.
type meaning int

const (
	givenName meaning = 1 << iota
	familyName
	anyName
	pupil
	staff  // or anybody else who is no pupil
	aClass // which a title names
	filler // may stand in a heading, and says nothing
)

// longestPhrase is how many words an entry may have.
const longestPhrase = 3

// NewVocabulary returns a Vocabulary of English, with the Dutch and Italian words that no catalogue has.
func NewVocabulary() Vocabulary {
	v := Vocabulary{"voornaam": givenName, "achternaam": familyName, "cognome": familyName, "naam": anyName}
	v.Learn(nil)
	return v
}

// Learn adds a language's words. Nobody may be using the Vocabulary yet.
func (v Vocabulary) Learn(l Language) {
	for m, words := range map[meaning]rules.Phrase{
		givenName:  rules.Say("first name, first names, first, forename, forenames, given name, given names, given, Christian name"),
		familyName: rules.Say("surname, surnames, last name, last, family name, family"),
		anyName:    rules.Say("name, names, full name, display name"),
		pupil:      rules.Say("pupil, pupils, student, students, learner, learners, child’s name, name of child"),
		staff:      rules.Say("teacher, staff, assistant, aide, tutor, parent, guardian, relative, administrator, manager, observer, organiser, organizer"),
		aClass:     rules.Say("class, class list, roster"),
		filler:     rules.Say("of, the, and, s, legal, preferred"),
	} {
		for entry := range strings.SplitSeq(Translate(l, words), ",") {
			v[strings.Join(wordsOf(entry), "")] |= m
		}
	}
	delete(v, "")
}

var apostrophes = regexp.MustCompile(`['’ʼ]`)

func wordsOf(text string) []string {
	text = strings.NewReplacer("ı", "i", "\u0307", "").Replace(Key(text)) // Turkish capitals fold to other letters
	return strings.FieldsFunc(apostrophes.ReplaceAllString(text, " "), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// meanings returns that of each phrase in a cell, in order. A word that is unknown has 0.
func (v Vocabulary) meanings(c cell) (found []meaning) {
	for words := wordsOf(string(c)); len(words) > 0; {
		length := min(len(words), longestPhrase)
		for length > 1 && v[strings.Join(words[:length], "")] == 0 {
			length--
		}
		found, words = append(found, v[strings.Join(words[:length], "")]), words[length:]
	}
	return found
}

// mentions reports whether a cell has any word of a meaning.
func (v Vocabulary) mentions(c cell, m meaning) bool {
	for _, found := range v.meanings(c) {
		if found&m != 0 {
			return true
		}
	}
	return false
}

// A heading is what a column says that it holds.
type heading int

const (
	noHeading heading = iota
	wholeNames
	surnamesFirst // whole names, with the surname first
	firstNames
	surnames
)

// heading returns noHeading for a cell with any word that is unknown, such as "Parent name".
func (v Vocabulary) heading(c cell) heading {
	if first, numbered := strings.CutSuffix(string(c), " 1"); numbered && v.heading(cell(first)) == surnames { // of a Spanish pupil's two
		return surnames
	}
	const ofNames = givenName | familyName | anyName
	var all, first meaning
	parts := 0
	for _, m := range v.meanings(c) {
		if m&(ofNames|pupil|filler) == 0 {
			return noHeading
		}
		all |= m
		if m&ofNames != 0 {
			parts++
		}
		if first == 0 {
			first = m & ofNames
		}
	}
	switch {
	case parts > 1 && (first == familyName || first == anyName && all&givenName != 0):
		return surnamesFirst
	case parts > 1, all&anyName != 0:
		return wholeNames
	case all&givenName != 0:
		return firstNames
	case all&familyName != 0:
		return surnames
	case all&pupil != 0:
		return wholeNames
	}
	return noHeading
}
