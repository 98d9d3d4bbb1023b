package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/leonelquinteros/gotext"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed catalogues/*.po
var catalogues embed.FS

// english is what a nil Language stands for. It has no messages, and never changes.
var english = newLanguage(language.BritishEnglish, "English", func() []byte { return nil })

// newLanguage reads the file when somebody first needs it, since a school reads few of them.
func newLanguage(tag language.Tag, name string, file func() []byte) *Language {
	digits, _ := tag.SetTypeForKey("nu", "latn") // Digits match those on the pegs. Only a malformed key fails.
	script, _ := tag.Script()
	return &Language{
		tag: tag, code: tag.String(), name: name, printer: message.NewPrinter(digits),
		rightToLeft: slices.Contains([]string{"Arab", "Hebr", "Thaa"}, script.String()),
		file:        file,
		catalogue:   sync.OnceValue(func() *gotext.Po { return parse(file()) }),
	}
}

// Briefly returns the language for one use, after which its catalogue need not stay in memory.
func (l *Language) Briefly() *Language { return newLanguage(l.tag, l.name, l.file) }

var (
	// header is a .po file's first entry, with the comments before it.
	header = regexp.MustCompile(`(?m)\A(?:.*\n)*?msgid ""\r?\n(?:\S.*\n?)*`)
	// fuzzyEntry is an editor's guess at a translation, which gotext would take for a finished one.
	fuzzyEntry = regexp.MustCompile(`#,.*fuzzy.*\n(?:\S.*\n?)*`)
)

func parse(file []byte) *gotext.Po {
	head := header.Find(file) // The header counts even if it is fuzzy.
	po := gotext.NewPo()
	po.Parse(slices.Concat(head, fuzzyEntry.ReplaceAll(file[len(head):], nil)))
	return po
}

// scriptFirst matches gettext's sr_RS@latin, whose script comes before the region in a tag.
var scriptFirst = regexp.MustCompile(`^([a-z]+)(_[A-Z]+)(@latin|@cyrillic)$`)

// tagOf reads a language as gettext names it.
func tagOf(name string) (language.Tag, error) {
	name = scriptFirst.ReplaceAllString(name, "$1$3$2")
	return language.Parse(strings.NewReplacer("@latin", "-Latn", "@cyrillic", "-Cyrl", "@", "-").Replace(name))
}

// replaces goes by the name too, since an editor may have made "de" into "de_DE".
func (l *Language) replaces(other *Language) bool {
	base, _ := l.tag.Base()
	otherBase, _ := other.tag.Base()
	return l.tag == other.tag || l.name == other.name && base == otherBase
}

// languageOf reads only a catalogue's header.
func languageOf(file func() []byte) (*Language, error) {
	po := parse(header.Find(file()))
	tag, err := tagOf(po.Language)
	if err != nil {
		return nil, fmt.Errorf("a catalogue's Language is %q: %w", po.Language, err)
	}
	name := po.Headers.Get("Language-Team")
	if name == "" {
		name = tag.String()
	}
	return newLanguage(tag, name, file), nil
}

// Languages are those that a server offers.
type Languages struct {
	all     []*Language // English first
	matcher language.Matcher
}

// Load offers the catalogues that are built in, and any more .po files' contents. One of
// those replaces any other of its language.
func Load(more ...[]byte) (Languages, error) {
	names, err := fs.Glob(catalogues, "catalogues/*.po")
	if err != nil {
		return Languages{}, err
	}
	var files []func() []byte
	for _, name := range names {
		files = append(files, func() []byte {
			file, _ := catalogues.ReadFile(name) // The file has just been listed.
			return file
		})
	}
	for _, file := range more {
		files = append(files, func() []byte { return file })
	}
	all, tags := []*Language{english}, []language.Tag{english.tag}
	for _, file := range files {
		l, err := languageOf(file)
		if err != nil {
			return Languages{}, err
		}
		if i := slices.IndexFunc(all, l.replaces); i >= 0 {
			all[i], tags[i] = l, l.tag
			continue
		}
		if slices.ContainsFunc(all, func(other *Language) bool { return other.name == l.name }) { // it was copied from that one's file
			l.name = l.code
		}
		all, tags = append(all, l), append(tags, l.tag)
	}
	return Languages{all: all, matcher: language.NewMatcher(tags)}, nil
}

// All returns the languages, English first. The caller must not change the list.
func (ls Languages) All() []*Language { return ls.all }

// Choose returns the best language for a tag or an Accept-Language header. One that is
// unknown or malformed gets English.
func (ls Languages) Choose(accepted string) *Language {
	_, i := language.MatchStrings(ls.matcher, accepted)
	return ls.all[i]
}
