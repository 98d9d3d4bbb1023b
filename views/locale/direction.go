package locale

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// In a sentence that runs right to left, "1 2 3" would be shown as "3 2 1", "−3" as "3−", and
// two Latin names would change places. So each such argument is isolated, and keeps its own order.

// An isolated string is one that any verb writes between Unicode's isolates.
type isolated string

func (s isolated) Format(f fmt.State, verb rune) {
	_, _ = fmt.Fprintf(f, isolate(fmt.FormatString(f, verb)), string(s)) // The state is a buffer, so writing cannot fail.
}

func isolateAll(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok && couldReorder(text) {
			args[i] = isolated(text)
		}
	}
	return args
}

func couldReorder(text string) bool {
	return strings.Trim(text, "0123456789") != "" && !strings.ContainsFunc(text, runsRightToLeft)
}

func runsRightToLeft(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return false
	}
	p, _ := bidi.LookupRune(r)
	return p.Class() == bidi.R || p.Class() == bidi.AL || p.Class() == bidi.AN
}

// Isolate keeps a right-to-left name from reordering the words around it, in any language.
func Isolate(name string) string {
	if strings.ContainsFunc(name, runsRightToLeft) {
		return isolate(name)
	}
	return name
}

func isolate(text string) string { return "\u2068" + text + "\u2069" }

// Bare returns text without its isolates.
func Bare(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u2068", ""), "\u2069", "")
}
