// Package locale puts text into a viewer's language.
//
// A message is a whole sentence or label, written in English where it is used, as
// a literal, with the verbs of package fmt. With several arguments they are
// numbered, as in %[2]s, so that a translator can reorder them. "make generate"
// collects the messages in catalogues/guessroom.pot.
package locale

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leonelquinteros/gotext"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"guessroom/rules"
)

// A Language is one catalogue of messages. A nil one is English, as is any message
// that a catalogue lacks. It is safe for concurrent use.
type Language struct {
	tag         language.Tag
	code, name  string
	rightToLeft bool
	file        func() []byte
	catalogue   func() *gotext.Po
	printer     *message.Printer
}

func (l *Language) orEnglish() *Language {
	if l == nil {
		return english
	}
	return l
}

// Tag returns the language's name in BCP 47, such as "en-GB".
func (l *Language) Tag() string { return l.orEnglish().code }

// Name returns what the language calls itself.
func (l *Language) Name() string { return l.orEnglish().name }

// Direction returns "ltr" or "rtl", as HTML has them.
func (l *Language) Direction() string {
	if l.orEnglish().rightToLeft {
		return "rtl"
	}
	return "ltr"
}

// T returns a message.
func (l *Language) T(text string, args ...any) string { return l.format(l.Label(text), args) }

// N returns a message that depends on a count, which is its first argument.
func (l *Language) N(one, other string, n int, args ...any) string {
	return l.format(l.plural(one, other, n), append([]any{n}, args...))
}

// Label returns a rulebook's title, or one of its options' labels or hints.
func (l *Language) Label(text string) string {
	if text == "" { // In a catalogue, the empty message is the header.
		return ""
	}
	lookUp := l.orEnglish().catalogue().Get // Under its own name, go vet takes Get for Printf.
	return lookUp(text)
}

func (l *Language) plural(one, other string, n int) string {
	po := l.orEnglish().catalogue()
	if !po.IsTranslatedN(one, n) { // English's own rule chooses the form.
		po = english.catalogue()
	}
	lookUp := po.GetN
	return lookUp(one, other, n)
}

// Phrase returns a message that was made where the reader was not known.
func (l *Language) Phrase(p rules.Phrase) string {
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		switch arg := arg.(type) {
		case rules.Phrase:
			args[i] = l.Phrase(arg)
		case rules.Term:
			args[i] = l.Label(arg.Label)
		case rules.OneOf:
			args[i] = l.Either(arg)
		case rules.AllOf:
			args[i] = l.List(arg)
		default:
			args[i] = arg
		}
	}
	if p.Plural != "" {
		return l.format(l.plural(p.Format, p.Plural, p.Args[0].(int)), args)
	}
	return l.format(l.Label(p.Format), args)
}

// format writes numbers as the language does. Most messages have only text and
// small whole numbers, for which package fmt does the same in a tenth of the time.
func (l *Language) format(text string, args []any) string {
	if !strings.Contains(text, "%") {
		return text
	}
	separated := slices.ContainsFunc(args, hasSeparators)
	if l.orEnglish().rightToLeft {
		args = isolateAll(args)
	}
	if separated {
		return l.orEnglish().printer.Sprintf(text, args...)
	}
	return fmt.Sprintf(text, args...)
}

func hasSeparators(arg any) bool {
	switch n := arg.(type) {
	case string:
		return false
	case int:
		return n < 0 || n >= 1000
	}
	return true
}
