package locale_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/views/locale"
)

const polish = `msgid ""
msgstr ""
"Language: pl\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "%d point"
msgid_plural "%d points"
msgstr[0] "jeden punkt"
msgstr[1] "%d punkty"
msgstr[2] "%d punktów"

msgid "%[1]s must be %[2]s."
msgstr "%[2]s: tylko to przyjmuje %[1]s."

msgid "%[1]s or %[2]s"
msgstr "%[1]s lub %[2]s"

msgid "Boards"
msgstr "Plansze"

msgid "Join at <b>%s</b>"
msgstr "<script>Dołącz</script> na <b>%s</b>"
`

func load(t testing.TB) locale.Languages {
	languages, err := locale.Load([]byte(polish))
	if err != nil {
		t.Fatal(err)
	}
	return languages
}

func TestALanguageIsChosenByTheBrowsersList(t *testing.T) {
	languages := load(t)
	for accepted, want := range map[string]string{"": "en-GB", "en-US": "en-GB", "pl-PL,en;q=0.5": "pl", "ja,pl;q=0.1": "pl", "ja": "en-GB", ";;;=": "en-GB"} {
		if got := languages.Choose(accepted).Tag(); got != want {
			t.Errorf("%q: %s, want %s", accepted, got, want)
		}
	}
	urdu, err := locale.Load([]byte(strings.Replace(polish, "Language: pl", "Language: ur", 1)))
	if err != nil || urdu.Choose("ur").Direction() != "rtl" || urdu.Choose("en").Direction() != "ltr" {
		t.Errorf("Urdu and English do not run their own ways: %v", err)
	}
	if _, err := locale.Load([]byte("not a catalogue")); err == nil {
		t.Error("a catalogue without a language was taken")
	}
}

func TestMessages(t *testing.T) {
	var english *locale.Language
	pl := load(t).Choose("pl")
	book := rules.Rulebook{Options: []rules.Option{{Name: "sides", Label: "Boards", Choices: []rules.Choice{{Value: "each"}, {Value: "all"}, {Value: "teams"}}}}}
	_, err := book.Settle(map[string]string{"sides": "x"})
	refusal, _ := errors.AsType[*rules.Refusal](err)
	for _, c := range [][2]string{
		{english.N("%d point", "%d points", 1), "1 point"},
		{english.N("%d point", "%d points", 0), "0 points"},
		{english.N("%d point", "%d points", 1296), "1,296 points"},
		{english.N("name", "names", 2), "names"},
		{pl.N("%d point", "%d points", 1), "jeden punkt"},
		{pl.N("%d point", "%d points", 22), "22 punkty"},
		{pl.N("%d point", "%d points", 12), "12 punktów"},
		{pl.T("Not in the catalogue: %s", "100%d"), "Not in the catalogue: 100%d"},
		{pl.N("%d pull", "%d pulls", 5), "5 pulls"},
		{pl.Label(""), ""},
		{refusal.Error(), "Boards (sides) must be each, all or teams."},
		{english.Phrase(refusal.Phrase), "Boards must be each, all or teams."},
		{pl.Phrase(refusal.Phrase), "each, all lub teams: tylko to przyjmuje Plansze."},
		{english.Ordinal(1) + english.Ordinal(12) + english.Ordinal(22) + english.Ordinal(103), "1st12th22nd103rd"},
		{english.Date(time.Date(2027, 3, 9, 12, 0, 0, 0, time.Local)), "9 March 2027"},
		{english.Tenths(-0.01) + " " + english.Tenths(-1.26) + " " + pl.Tenths(1.5), "0.0 −1.3 1,5"},
		{english.Percent(0.754), "75%"},
		{english.Few(strings.Fields("a b c"), 3) + "; " + english.Few(strings.Fields("a b c d"), 2), "a, b and c; a, b and 2 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestMarkupKeepsTranslationsAndNamesAsText(t *testing.T) {
	pl := load(t).Choose("pl")
	for want, component := range map[string]templ.Component{
		"&lt;script&gt;Dołącz&lt;/script&gt; na <b>&lt;b&gt;%s</b>": pl.Markup("Join at <b>%s</b>", "<b>%s"),
		"<i>x</i> &amp; 3": pl.Markup("%[1]s & %[2]d", templ.Raw("<i>x</i>"), 3),
	} {
		if got, err := templ.ToGoHTML(t.Context(), component); string(got) != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}

func BenchmarkAMessageWithANumber(b *testing.B) {
	english := load(b).Choose("en")
	for b.Loop() {
		english.T("guess %d", 4)
	}
}
