package locale

import (
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/feature/plural"
)

// Number writes 1296 as 1,296.
func (l *Language) Number(n int) string { return l.format("%d", []any{n}) }

// Percent writes 0.25 as 25%.
func (l *Language) Percent(share float64) string { return l.T("%.0f%%", 100*share) }

// Tenths writes a figure with one decimal, and never as -0.0.
func (l *Language) Tenths(x float64) string {
	return strings.Replace(l.format("%.1f", []any{math.Round(10*x)/10 + 0}), "-", "−", 1)
}

// Ordinal writes 2 as 2nd. Each message stands for one of Unicode's classes of
// ordinals, which a language may translate alike.
func (l *Language) Ordinal(n int) string {
	switch plural.Ordinal.MatchPlural(l.orEnglish().tag, n, 0, 0, 0, 0) {
	case plural.One:
		return l.T("%dst", n)
	case plural.Two:
		return l.T("%dnd", n)
	case plural.Few:
		return l.T("%drd", n)
	default:
		return l.T("%dth", n)
	}
}

// Date writes a day, in the time's own zone.
func (l *Language) Date(t time.Time) string {
	year, month, day := t.Date()
	months := [...]string{
		l.T("January"), l.T("February"), l.T("March"), l.T("April"), l.T("May"), l.T("June"),
		l.T("July"), l.T("August"), l.T("September"), l.T("October"), l.T("November"), l.T("December"),
	}
	return l.T("%[1]d %[2]s %[3]s", day, months[month-time.January], strconv.Itoa(year))
}

// Alphabetical returns a comparison of names by the language's alphabet. It is not safe for concurrent use.
func (l *Language) Alphabetical() func(a, b string) int {
	return collate.New(l.orEnglish().tag, collate.Numeric).CompareString
}

// Sentences runs together those that are not empty.
func (l *Language) Sentences(sentences ...string) (text string) {
	for _, next := range sentences {
		if text == "" || next == "" {
			text += next
		} else {
			text = l.T("%[1]s %[2]s", text, next)
		}
	}
	return text
}

// Commas writes "a, b, c".
func (l *Language) Commas(items []string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = l.format("%s", []any{item})
	}
	return strings.Join(parts, l.T(", "))
}

// List writes "a, b and c".
func (l *Language) List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return l.Commas(items)
	}
	return l.T("%[1]s and %[2]s", l.Commas(items[:last]), items[last])
}

// Either writes "a, b or c".
func (l *Language) Either(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return l.Commas(items)
	}
	return l.T("%[1]s or %[2]s", l.Commas(items[:last]), items[last])
}

// Few lists at most so many of the items, and counts the rest.
func (l *Language) Few(items []string, most int) string {
	if more := len(items) - most; more > 0 {
		return l.N("%[2]s and %[1]d more", "%[2]s and %[1]d more", more, l.Commas(items[:most]))
	}
	return l.List(items)
}
