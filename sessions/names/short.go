package names

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Short returns the short name of each of some whole names: the given name, with as much of the
// surname as tells it from the others. Two of one whole name keep the number that tells them apart.
func Short(whole []string) []string {
	people, namesakes := make([]person, len(whole)), map[string][]string{}
	for i, name := range whole {
		people[i] = personNamed(name)
		given := Key(people[i].given)
		namesakes[given] = append(namesakes[given], Key(people[i].surname))
	}
	short := make([]string, len(whole))
	for i, p := range people {
		start := startOf(p.surname, namesakes[Key(p.given)])
		if words := strings.Fields(start); uniseg.GraphemeClusterCount(p.given+start) >= MaxName && len(words) > 1 { // the words before the last are those that others have too
			start = words[len(words)-1]
		}
		short[i] = shorten(strings.Join(strings.Fields(p.given+" "+start+" "+p.counter), " "), MaxName)
	}
	return short
}

// A person is a whole name in its parts. The surname is all that follows the first word, and may be empty.
type person struct{ given, surname, counter string }

// patronymic ends a Ukrainian or Russian name that has its surname first.
var patronymic = regexp.MustCompile(`(?i)(ович|евич|[ії]вна|[ое]вна)$`)

func personNamed(name string) (p person) {
	words := strings.Fields(name)
	if last := len(words) - 1; last > 0 && counter.MatchString(words[last]) {
		words, p.counter = words[:last], words[last]
	}
	first, width := utf8.DecodeRuneInString(name)
	surnameFirst := unicode.In(first, unicode.Han, unicode.Hangul)
	switch {
	case len(words) == 0:
	case surnameFirst && len(words) == 2:
		p.surname, p.given = words[0], words[1]
	case surnameFirst && len(words) == 1 && utf8.RuneCountInString(words[0]) == 3:
		p.surname, p.given = words[0][:width], words[0][width:]
	case len(words) == 3 && patronymic.MatchString(words[2]) && !patronymic.MatchString(words[1]):
		p.surname, p.given = words[0], words[1]
	default:
		p.given, p.surname = words[0], strings.Join(words[1:], " ")
	}
	return p
}

// startOf returns the fewest characters of a surname with which no other starts. The others are
// keys, and may include its own.
func startOf(surname string, others []string) string {
	own, start := Key(surname), ""
	characters := uniseg.NewGraphemes(surname)
	for _, other := range others {
		for other != own && strings.HasPrefix(other, Key(start)) && characters.Next() {
			start += characters.Str()
		}
	}
	if start == surname || start == "" || strings.HasSuffix(start, " ") {
		return start
	}
	return start + "."
}
