package locale

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	anyVerb  = regexp.MustCompile(`%[.\d]*(?:\[\d\])?[a-z%]?`)
	numbered = regexp.MustCompile(`\[\d\]`)
)

// Check names each translation in a .po file that could not be given the English's arguments.
// One that is missing is no fault, since it falls back to English.
func Check(file []byte) error {
	if !utf8.Valid(file) {
		return errors.New("it is not saved as UTF-8; choose that character set in its properties, and save it again")
	}
	if _, err := languageOf(func() []byte { return file }); err != nil {
		return err
	}
	var faults []error
	entries := parse(file).GetDomain().GetTranslations()
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[id]
		for _, text := range entry.Trs {
			if id != "" && text != "" && !sameArguments(id, entry.PluralID, text) {
				faults = append(faults, fmt.Errorf("%q must have the same %% arguments as %q", text, id))
			}
		}
	}
	return errors.Join(faults...)
}

// sameArguments lets a plural form leave its count out, as English's "one" might.
func sameArguments(english, plural, translated string) bool {
	want, got := verbsOf(english+plural), verbsOf(translated)
	if plural != "" {
		isCount := func(verb string) bool { return verb == "%d" || verb == "%[1]d" }
		want, got = slices.DeleteFunc(want, isCount), slices.DeleteFunc(got, isCount)
	}
	// Only a numbered verb can be used twice, or beside another.
	verbs := anyVerb.FindAllString(strings.ReplaceAll(translated, "%%", ""), -1)
	unnumbered := func(verb string) bool { return !numbered.MatchString(verb) }
	return slices.Equal(want, got) && (len(verbs) < 2 || !slices.ContainsFunc(verbs, unnumbered))
}

func verbsOf(text string) []string {
	verbs := anyVerb.FindAllString(strings.ReplaceAll(text, "%%", ""), -1)
	slices.Sort(verbs)
	return slices.Compact(verbs)
}
