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
// that merely contains one, as Nasser and Harshit do. The English words
// come from go-away, whose own matching is by substring.
func Rude(name string) bool {
	if slices.ContainsFunc([]string{name, unleet(name), splitHumps(name)}, rudeAbroad) {
		return true
	}
	name = strings.Map(undisguise, norm.NFKD.String(name))
	if rudeSign().MatchString(name) {
		return true
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	for _, reading := range []string{name, unleet(name), splitHumps(name)} {
		words := spelledOut(strings.FieldsFunc(strings.ToLower(reading), func(r rune) bool { return !unicode.IsLetter(r) }))
		for i, word := range words {
			if rudeWord().MatchString(word) && !endsAName(words, i) && !chineseName(words, i) {
				return true
			}
		}
	}
	return false
}

// unleet reads digits and signs as the letters that they look like. A number that
// stands alone is a number.
func unleet(name string) string {
	leet := strings.NewReplacer("0", "o", "1", "i", "!", "i", "3", "e", "4", "a", "@", "a", "5", "s", "$", "s", "7", "t", "*", "u")
	words := strings.Fields(name)
	for i, word := range words {
		if isNumber := len(word) > 1 && strings.Trim(word, "#0123456789") == ""; !isNumber {
			words[i] = leet.Replace(word)
		}
	}
	return strings.Join(words, " ")
}

// The words that make a phrase of a rude one that follows them.
const (
	verbs      = "love|luv|like|eat|lick|suck|kiss|sniff|smell|touch|have|want"
	pronouns   = "i|im|we|u|ur|you|your|youre|re|my|his|her|the"
	adjectives = "big|fat|huge|tiny|nice|hairy|stinky|smelly|dirty|dumb|stupid"
	// These make an insult of a rude word that they are run together with, and end or begin no real name.
	endings    = "bag|face|head|hole|hub|lord|sucker|lover|licker|eater|sniffer|brain|breath|cheek|clown|crack|hat|wad|weed|wipe|stain|muncher|monkey|nugget|waffle|pants|goblin|kisser|pipe|show|storm|stick|boy|girl|master|king|queen|teacher"
	beginnings = "bull|dip|dog|horse|jack|smart|lazy|ugly|wet|bat|ape|donkey|monkey|pig|mega|super|holy|little|lil"
)

var phraseWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:` + verbs + `|is|are|am)s?|` + pronouns + `|` + adjectives + `|ua)$`) // "u a" is spelled out as one
})

// endsAName reports whether a rude word is a common family name, and ends a name
// and not a phrase.
func endsAName(words []string, at int) bool {
	if at == 0 || at < len(words)-1 || !slices.Contains([]string{"butt", "butts", "coon", "coons", "dyke", "dykes", "hoe"}, words[at]) {
		return false
	}
	before := words[at-1]
	if before == "a" && at > 1 { // an article or an initial
		before = words[at-2]
	}
	return !phraseWord().MatchString(before)
}

// syllables matches one or two of a romanised Chinese name.
var syllables = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])[iu]?(?:[aeiou]|ai|ei|ao|ou|ee|oo|oe)(?:ng?)?){1,2}$`)
})

// chineseName reports whether a rude word is also part of Chinese names, and stands
// among nothing but others.
func chineseName(words []string, at int) bool {
	foreign := func(word string) bool { return !syllables().MatchString(word) || phraseWord().MatchString(word) }
	return len(words) > 1 && slices.Contains([]string{"hoe", "shiting"}, words[at]) && !slices.ContainsFunc(words, foreign)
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
	// A phrase may be run together. "A" or "I" alone would begin real names, such as Ashit.
	phrase := `(?:(?:` + pronouns + `)?(?:` + verbs + `)s?a?|ura|yourea)?(?:my|ur|your)?(?:` + adjectives + `|` + beginnings + `)?`
	return regexp.MustCompile(`^(?:xx+)?` + phrase + `(?:` + whole + `{1,2}(?:` + endings + `)?[sz]?|` + stems + `(?:e|ed|er|ers|ing|o|y)(?:` + endings + `|` + whole + `)?)(?:xx+)?$|` + anywhere)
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
