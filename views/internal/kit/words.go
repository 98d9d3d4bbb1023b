package kit

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// Isolate keeps a right-to-left name from reordering the words around it.
func Isolate(name string) string {
	rightToLeft := func(r rune) bool {
		if r <= unicode.MaxLatin1 {
			return false
		}
		p, _ := bidi.LookupRune(r)
		return p.Class() == bidi.R || p.Class() == bidi.AL || p.Class() == bidi.AN
	}
	if strings.ContainsFunc(name, rightToLeft) {
		return "\u2068" + name + "\u2069"
	}
	return name
}

// Classes joins the class names that are not empty.
func Classes(names ...string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), " ")
}

// When returns the text if the condition holds, and otherwise nothing.
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// Spelt writes a code so that a screen reader says its digits, not a number.
func Spelt(code string) string { return strings.Join(strings.Split(code, ""), " ") }

// Minutes writes a time as 2:05.
func Minutes(d time.Duration) string {
	seconds := int(d.Round(time.Second).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
