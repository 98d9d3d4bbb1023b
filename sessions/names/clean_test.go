package names_test

import (
	"strings"
	"testing"

	"guessroom/sessions/names"
)

func TestRealNamesAreKeptAsTyped(t *testing.T) {
	for _, name := range []string{
		"Li", "李", "Zoë", "O'Neil", "Lee, Jo", "Nasser", "Ana Lopez", "Conrad306", "<b>Al</b>", "=1+1",
		"👩\u200d👩\u200d👧\u200d👦", "علی\u200cرضا", "Nguyễn Thị", "श्रीलक्ष्मी", "བསྒྲུབས", "❤️",
		"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f", strings.Repeat("👍🏽", 24),
	} {
		if got, err := names.Clean(name); got != name || err != nil {
			t.Errorf("Clean(%q) = %q, %v", name, got, err)
		}
	}
}

func TestNamesAreTidied(t *testing.T) {
	for typed, want := range map[string]string{
		"  Ada \t\n Lovelace\u00a0": "Ada Lovelace",
		"Zoe\u0308":                 "Zoë",
		"\u202eAda\u202c":           "Ada",
		"A\u200bd\x00a\xff":         "Ada",
		"\u200dAda\u2800\u3164":     "Ada",
	} {
		if got, err := names.Clean(typed); got != want || err != nil {
			t.Errorf("Clean(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestBadNamesGetTheirReason(t *testing.T) {
	for typed, want := range map[string]string{
		"":                                 "Type a name",
		"\u200b":                           "Type a name",
		"\u2800 \u200d\ufe0f":              "Type a name",
		"Z" + strings.Repeat("\u0301", 12): "too many accents",
		strings.Repeat("👩\u200d", 20) + "👩": "piled on one character",
		strings.Repeat("a", 25):             "up to 24 characters. That one has 25.",
		strings.Repeat("李", 500):            "That one has 500.",
	} {
		if got, err := names.Clean(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Clean(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestDistinct(t *testing.T) {
	long := strings.Repeat("👍🏽", 24)
	taken := map[string]bool{}
	for _, c := range [][2]string{
		{"Sam", "Sam"}, {"sam", "sam 2"}, {"ＳＡＭ", "ＳＡＭ 3"}, {"S\u200dam", "S\u200dam 4"}, {"Samir", "Samir"},
		{long, long}, {long, strings.Repeat("👍🏽", 22) + " 2"},
	} {
		got := names.Distinct(c[0], func(key string) bool { return taken[key] })
		if got != c[1] {
			t.Errorf("Distinct(%q) = %q, want %q", c[0], got, c[1])
		}
		taken[names.Key(got)] = true
	}
}
