package webtest

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"guessroom/handlers"
)

// PseudoTag names the pseudo-locale, by a tag that is kept for private use.
const PseudoTag = "qaa"

var (
	pseudoLetters = strings.NewReplacer("a", "áá", "e", "éé", "i", "í", "o", "óó", "u", "ú", "y", "ý", "A", "Á", "E", "É", "I", "Í", "O", "Ó", "U", "Ú", "Y", "Ý")
	verbOrWord    = regexp.MustCompile(`%[.\d\[\]]*[a-z%]|[A-Za-z]+`)
	inTemplate    = regexp.MustCompile(`(?m)^msgid (".+")\n(?:msgid_plural (".+")\n)?`)
)

// Pseudo returns English with an accent on each vowel, and about a quarter longer.
// So a plain vowel on a page is text that no catalogue could translate.
func Pseudo(english string) string {
	return verbOrWord.ReplaceAllStringFunc(english, func(word string) string {
		if word[0] == '%' {
			return word
		}
		return pseudoLetters.Replace(word)
	})
}

// WithPseudoLocale translates the template, as a translator would.
func WithPseudoLocale(t *testing.T) func(*handlers.Config) {
	template, err := os.ReadFile(inRepository("views/locale/catalogues/guessroom.pot"))
	if err != nil {
		t.Fatal(err)
	}
	po := fmt.Appendf(nil, "msgid \"\"\nmsgstr %q\n\n", "Language: "+PseudoTag+"\nPlural-Forms: nplurals=2; plural=(n != 1);\n")
	for _, m := range inTemplate.FindAllStringSubmatch(string(template), -1) {
		one, _ := strconv.Unquote(m[1])
		if other, err := strconv.Unquote(m[2]); err == nil {
			po = fmt.Appendf(po, "%smsgstr[0] %q\nmsgstr[1] %q\n\n", m[0], Pseudo(one), Pseudo(other))
		} else {
			po = fmt.Appendf(po, "%smsgstr %q\n\n", m[0], Pseudo(one))
		}
	}
	return func(c *handlers.Config) { c.Catalogues = append(c.Catalogues, po) }
}
