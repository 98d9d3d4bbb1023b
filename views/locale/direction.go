package locale

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// In a sentence that runs right to left, "1 2 3" would be shown as "3 2 1", "−3" as "3−", and
// two Latin names would change places. So each such argument is isolated, and keeps its own order.

// An isolated string is one that any verb writes between Unicode's isolates.
type isolated string

func (s isolated) Format(f fmt.State, verb rune) {
	_, _ = fmt.Fprintf(f, "\u2068"+fmt.FormatString(f, verb)+"\u2069", string(s)) // f is a buffer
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
	rightToLeft := func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Thaana) }
	return strings.Trim(text, "0123456789") != "" && !strings.ContainsFunc(text, rightToLeft)
}
