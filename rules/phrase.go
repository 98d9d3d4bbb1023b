package rules

import "fmt"

// A Phrase is one whole message for a person. Its English is kept apart from its
// arguments, so that a page can look it up in its reader's language.
type Phrase struct {
	Format string // the English, with verbs as for fmt.Sprintf
	// Plural, unless it is empty, is the format for any count but 1. The count is
	// the first argument.
	Plural string
	// Args may hold other Phrases, and a Term, a OneOf or an AllOf.
	Args []any
}

// Say returns a Phrase. The format must be a literal, for translators to be given it.
func Say(format string, args ...any) Phrase { return Phrase{Format: format, Args: args} }

// String returns the phrase in English.
func (p Phrase) String() string {
	switch {
	case len(p.Args) == 0:
		return p.Format
	case p.Plural != "" && p.Args[0] != 1:
		return fmt.Sprintf(p.Plural, p.Args...)
	}
	return fmt.Sprintf(p.Format, p.Args...)
}

// A Term is a field or a value. Programs know it by its Name, and pages by its Label, which they translate.
type Term struct{ Name, Label string }

func (t Term) String() string { return t.Name }

// OneOf is words that programs use, to be listed with "or".
type OneOf []string

func (words OneOf) String() string { return joinWords(words, "or") }

// AllOf is words that programs use, to be listed with "and".
type AllOf []string

func (words AllOf) String() string { return joinWords(words, "and") }
