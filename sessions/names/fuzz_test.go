package names

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"Zoë", " Lee,  Jo ", "李", "👩\u200d🚀", "علی\u200cرضا", "\u2800", "a\u202eb", "sh1t", "e\u0301\u0301", "\xff", strings.Repeat("🇬🇧", 24)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := Clean(typed)
		if err != nil {
			return
		}
		Rude(name)
		again, err := Clean(name)
		other := Distinct(name, func(key string) bool { return key == Key(name) })
		for fault, found := range map[string]bool{
			"cleaning it again changes it": err != nil || again != name,
			"it draws nothing":             !strings.ContainsFunc(name, drawn),
			"it is not plain text":         !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }),
			"it is too long":               max(uniseg.GraphemeClusterCount(name), uniseg.GraphemeClusterCount(other)) > MaxName,
			"its twin is not told apart":   Key(other) == Key(name),
		} {
			if found {
				t.Errorf("%+q became %+q, and %s", typed, name, fault)
			}
		}
	})
}
