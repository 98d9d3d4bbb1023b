package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/leonelquinteros/gotext"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed catalogues/*.po
var catalogues embed.FS

// english is what a nil Language stands for. It has no messages, and never changes.
var english = newLanguage(language.BritishEnglish, gotext.NewPo())

func newLanguage(tag language.Tag, po *gotext.Po) *Language {
	digits, _ := tag.SetTypeForKey("nu", "latn") // the same as on the pegs; it fails only for a malformed key
	return &Language{tag: tag, name: tag.String(), lookUp: po.Get, lookUpN: po.GetN, printer: message.NewPrinter(digits)}
}

// Languages are those that a server offers.
type Languages struct {
	all     []*Language // English first
	matcher language.Matcher
}

// Load reads the catalogues that are built in, and any more .po files' contents.
func Load(more ...[]byte) (Languages, error) {
	names, err := fs.Glob(catalogues, "catalogues/*.po")
	if err != nil {
		return Languages{}, err
	}
	var files [][]byte
	for _, name := range names {
		file, err := catalogues.ReadFile(name)
		if err != nil {
			return Languages{}, err
		}
		files = append(files, file)
	}
	all, tags := []*Language{english}, []language.Tag{english.tag}
	for _, file := range append(files, more...) {
		po := gotext.NewPo()
		po.Parse(file)
		tag, err := language.Parse(po.Language)
		if err != nil {
			return Languages{}, fmt.Errorf("a catalogue's Language is %q: %w", po.Language, err)
		}
		if i := slices.Index(tags, tag); i >= 0 {
			all[i] = newLanguage(tag, po)
		} else {
			all, tags = append(all, newLanguage(tag, po)), append(tags, tag)
		}
	}
	return Languages{all: all, matcher: language.NewMatcher(tags)}, nil
}

// All returns the languages, English first. The caller must not change the list.
func (ls Languages) All() []*Language { return ls.all }

// Choose returns the best language for an Accept-Language header. One that is
// unknown or malformed gets English.
func (ls Languages) Choose(accepted string) *Language {
	_, i := language.MatchStrings(ls.matcher, accepted)
	return ls.all[i]
}
