// Package names makes what people call themselves and their rooms fit to show.
package names

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"guessroom/rules"
)

// The longest name and title, in characters as a reader counts them.
const (
	MaxName  = 24
	MaxTitle = 40
)

const (
	maxMarks = 6    // on one letter; Tibetan and Burmese need up to five
	maxRunes = 16   // in one character; the longest emoji have ten
	maxBytes = 4096 // that are worth looking through
	joiners  = "\u200c\u200d"
	blanks   = "\u115f\u1160\u2800\u3164\uffa0" // letters and symbols that draw nothing
)

// Clean returns a player's name without invisible characters or spare spaces,
// or a refusal that says what is wrong with it.
func Clean(typed string) (string, error) {
	name, err := clean(typed, "name", MaxName)
	if err == nil && name == "" {
		err = rules.BadInput.Refuse("bad_name", "Type a name, so that the others know who you are.")
	}
	return name, err
}

// CleanTitle is Clean for a room's title, which may be empty.
func CleanTitle(typed string) (string, error) { return clean(typed, "title", MaxTitle) }

func clean(typed, what string, most int) (string, error) {
	if len(typed) > maxBytes {
		return "", rules.BadInput.Refuse("bad_"+what, "A %s can have up to %d characters. That one has far more.", what, most)
	}
	var words []string
	for word := range strings.FieldsSeq(strings.Map(visible, strings.ToValidUTF8(typed, ""))) {
		if word = strings.Trim(word, joiners); strings.ContainsFunc(word, drawn) {
			words = append(words, word)
		}
	}
	text := norm.NFC.String(strings.Join(words, " "))
	count := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); count++ {
		if overloaded(characters.Runes()) {
			return "", rules.BadInput.Refuse("bad_"+what, "That %s has too many accents or symbols piled on one character.", what)
		}
	}
	if count > most {
		return "", rules.BadInput.Refuse("bad_"+what, "A %s can have up to %d characters. That one has %d.", what, most, count)
	}
	return text, nil
}

// visible drops the characters that hide or reorder text. It keeps the joiners,
// which Persian and emoji need, and the tags that spell regional flags.
func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r), strings.ContainsRune(blanks, r):
		return ' '
	case strings.ContainsRune(joiners, r), r >= 0xe0020 && r <= 0xe007f:
		return r
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		return -1
	}
	return r
}

func drawn(r rune) bool { return !unicode.In(r, unicode.M, unicode.Cf) }

func overloaded(character []rune) bool {
	marks := 0
	for _, r := range character {
		if unicode.In(r, unicode.Mn, unicode.Me) {
			marks++
		}
	}
	return marks > maxMarks || len(character) > maxRunes
}

// Key returns a form that is equal for names that a reader would confuse, such
// as "Sam" and "sam".
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}

// Distinct returns the name, with a number after it if its Key is taken.
func Distinct(name string, taken func(key string) bool) string {
	distinct := name
	for n := 2; taken(Key(distinct)); n++ {
		number := " " + strconv.Itoa(n)
		distinct = shorten(name, MaxName-len(number)) + number
	}
	return distinct
}

func shorten(text string, most int) string {
	end := 0
	for characters := uniseg.NewGraphemes(text); most > 0 && characters.Next(); most-- {
		_, end = characters.Positions()
	}
	return strings.TrimSpace(text[:end])
}
