package views

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// count writes "1 point" or "2 points".
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// have agrees with "n of 29".
func have(n int) string {
	if n == 1 {
		return "has"
	}
	return "have"
}

func ordinal(n int) string {
	suffix := "th"
	if n/10%10 != 1 && n%10 >= 1 && n%10 <= 3 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}

// opening capitalises "the host" and "the computer", and leaves a name as it is.
func opening(who string) string {
	if rest, ok := strings.CutPrefix(who, "the "); ok {
		return "The " + rest
	}
	return who
}

// isolate keeps a right-to-left name from reordering the words around it.
func isolate(name string) string {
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

// spaced writes a PIN as it is read aloud: 482 913.
func spaced(pin string) string {
	if len(pin) <= 3 {
		return pin
	}
	return pin[:3] + " " + spaced(pin[3:])
}

// classes joins the class names that are not empty.
func classes(names ...string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), " ")
}

// when returns the text if the condition holds, and otherwise nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// upperFirst starts a sentence with one of our own words.
func upperFirst(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// spelt writes a code so that a screen reader says its digits, not a number.
func spelt(code string) string {
	if strings.Trim(code, "0123456789") != "" {
		return code
	}
	return strings.Join(strings.Split(code, ""), " ")
}

// grouped writes 1296 as 1,296.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return grouped(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}

// date writes a day in the server's time zone.
func date(t time.Time) string { return t.Local().Format("2 January 2006") }
