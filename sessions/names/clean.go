// Package names makes what people call themselves and their rooms fit to show.
package names

import (
	"slices"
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
	MaxWhole = 80 // of a name on a class list, which only its pupil and their teachers see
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
func Clean(typed string) (string, error) { return clean(typed, MaxName) }

// CleanWhole is Clean for a name on a class list.
func CleanWhole(typed string) (string, error) { return clean(typed, MaxWhole) }

func clean(typed string, most int) (string, error) {
	if len(typed) > maxBytes {
		return "", rules.BadInput.Refuse("bad_name", "A name can have up to %d characters. That one has far more.", most)
	}
	switch name, length, piled := tidy(typed); {
	case piled:
		return "", rules.BadInput.Refuse("bad_name", "That name has too many accents or symbols piled on one character.")
	case length > most:
		return "", rules.BadInput.Refuse("bad_name", "A name can have up to %[1]d characters. That one has %[2]d.", most, length)
	case length == 0:
		return "", rules.BadInput.Refuse("bad_name", "Type a name, so that the others know who you are.")
	default:
		return name, nil
	}
}

// CleanTitle is Clean for a room's title, which may be empty.
func CleanTitle(typed string) (string, error) {
	if len(typed) > maxBytes {
		return "", rules.BadInput.Refuse("bad_title", "A title can have up to %d characters. That one has far more.", MaxTitle)
	}
	switch title, length, piled := tidy(typed); {
	case piled:
		return "", rules.BadInput.Refuse("bad_title", "That title has too many accents or symbols piled on one character.")
	case length > MaxTitle:
		return "", rules.BadInput.Refuse("bad_title", "A title can have up to %[1]d characters. That one has %[2]d.", MaxTitle, length)
	default:
		return title, nil
	}
}

// CleanTeams is Clean for the names of so many teams, which have a line each or, on one line, commas between. A name may be empty.
func CleanTeams(typed string, teams int) (named []string, err error) {
	typed, between := strings.TrimRightFunc(typed, unicode.IsSpace), "\n"
	if !strings.Contains(typed, between) {
		between = ","
	}
	if strings.Count(typed, between) >= teams {
		return nil, rules.BadInput.Refuse("bad_teams", "There are more names than teams. The number of teams is %d.", teams)
	}
	for name := range strings.SplitSeq(typed, between) {
		if strings.TrimSpace(name) == "" {
			named = append(named, "")
			continue
		}
		name, err = Clean(name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(named, func(other string) bool { return Key(other) == Key(name) }) {
			return nil, rules.BadInput.Refuse("bad_teams", "Two teams cannot both be called %s.", name)
		}
		named = append(named, name)
	}
	return named, nil
}

// CleanTalk is Clean for a question that goes on the projector.
func CleanTalk(typed string, most int) (string, error) {
	question, length, piled := tidy(typed[:min(len(typed), maxBytes)])
	if piled || length == 0 || length > most || len(typed) > maxBytes {
		return "", rules.BadInput.Refuse("bad_question", "A question to talk over needs from 1 to %d characters.", most)
	}
	return question, nil
}

// tidy returns text that is fit to show and its length in characters, unless one
// of them has too much piled on it.
func tidy(typed string) (text string, length int, piled bool) {
	var words []string
	for word := range strings.FieldsSeq(strings.Map(visible, strings.ToValidUTF8(typed, ""))) {
		word = strings.Trim(word, joiners)
		if strings.ContainsFunc(word, drawn) {
			words = append(words, word)
		}
	}
	text = norm.NFC.String(strings.Join(words, " "))
	for characters := uniseg.NewGraphemes(text); characters.Next(); length++ {
		if overloaded(characters.Runes()) {
			return "", 0, true
		}
	}
	return text, length, false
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
	distinct, most := name, MaxName
	if uniseg.GraphemeClusterCount(name) > MaxName {
		most = MaxWhole
	}
	for n := 2; taken(Key(distinct)); n++ {
		number := " " + strconv.Itoa(n)
		distinct = shorten(name, most-len(number)) + number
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
