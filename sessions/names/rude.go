package names

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	goaway "github.com/TwiN/go-away"
	"golang.org/x/text/unicode/norm"
)

// Rude reports whether a name should wait for the host's approval.
//
// It matches whole words, however they are disguised, and never a real name
// that merely contains one, as Nasser and Harshit do. The words are English, and
// come from go-away, whose own matching is by substring.
func Rude(name string) bool {
	name = strings.Map(undisguise, norm.NFKD.String(name))
	if rudeSign().MatchString(name) {
		return true
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	leet := strings.NewReplacer("0", "o", "1", "i", "!", "i", "3", "e", "4", "a", "@", "a", "5", "s", "$", "s", "7", "t", "*", "u")
	for _, reading := range []string{name, leet.Replace(name), splitHumps(name)} {
		words := spelledOut(strings.FieldsFunc(strings.ToLower(reading), func(r rune) bool { return !unicode.IsLetter(r) }))
		if slices.ContainsFunc(words, func(word string) bool { return rudeWord().MatchString(word) && !surname(word, words) }) {
			return true
		}
	}
	return false
}

// surname reports whether a rude word stands where it is a common family name.
func surname(word string, words []string) bool {
	return len(words) > 1 && word == words[len(words)-1] && slices.Contains([]string{"butt", "butts", "coon", "coons", "dyke", "dykes", "hoe"}, word)
}

var rudeSign = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[🖕🍆💩卐卍]|8=+[D>]`) })

var rudeWord = sync.OnceValue(func() *regexp.Regexp {
	// Each letter may be drawn out, as in "shiiit".
	anyOf := func(words ...string) string {
		return "(?:" + regexp.MustCompile(`\pL`).ReplaceAllString(strings.Join(words, "|"), "$0+") + ")"
	}
	whole := anyOf(slices.Concat(goaway.DefaultProfanities, []string{"hitler", "kkk", "paki", "spastic", "tosser", "fuk", "fck", "kys"})...)
	stems := anyOf("shit", "wank", "piss", "twat", "cunt", "crap", "slut", "sex", "porn", "poop", "retard")
	// These occur inside no real name.
	anywhere := anyOf(slices.Concat(goaway.DefaultFalseNegatives, []string{"fuck", "bitch", "faggot", "arsehole", "blowjob", "masturbat"})...)
	return regexp.MustCompile(`^(?:big|bull|dip|fat|my|ur|your|xx+)?(?:` + whole + `(?:s|z|bag|face|head|hole|hub|lord|sucker)?|` + stems + `(?:e|ed|er|ers|ing|o|y))(?:xx+)?$|` + anywhere)
})

// undisguise drops accents and joiners, and reads Cyrillic and Greek letters as
// the Latin ones that they look like.
func undisguise(r rune) rune {
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return -1
	}
	if i := slices.Index([]rune("аеіорсѕухαιο"), unicode.ToLower(r)); i >= 0 {
		return rune("aeiopcsyxaio"[i])
	}
	return r
}

// splitHumps puts a space in "MrSmith".
func splitHumps(name string) string {
	var b strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsLower(last) && unicode.IsUpper(r) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last = r
	}
	return b.String()
}

// spelledOut joins each run of single letters into a word.
func spelledOut(words []string) (joined []string) {
	for i, word := range words {
		if i > 0 && len(word) == 1 && len(words[i-1]) == 1 {
			joined[len(joined)-1] += word
		} else {
			joined = append(joined, word)
		}
	}
	return joined
}
