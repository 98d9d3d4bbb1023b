package locale_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/leonelquinteros/gotext"

	"guessroom/handlers/webtest"
	"guessroom/sessions/names"
	"guessroom/views/locale"
)

// forms is how many plural forms each language has.
func forms() map[string]int {
	return map[string]int{"ar": 6, "de": 2, "es": 2, "fr": 2, "hi": 2, "pl": 3, "pt": 2, "tr": 2, "uk": 3, "ur": 2, "zh-Hans": 1}
}

func TestEveryCatalogueIsComplete(t *testing.T) {
	english := collect(t)
	if files, _ := filepath.Glob("catalogues/*.po"); len(files) != len(forms()) {
		t.Errorf("%v are not those in forms", files)
	}
	for tag, plurals := range forms() {
		file, err := os.ReadFile("catalogues/" + tag + ".po")
		if err != nil {
			t.Fatal(err)
		}
		if err := locale.Check(file); err != nil {
			t.Errorf("%s: %v", tag, err)
		}
		if !strings.Contains(string(file), "nplurals="+strconv.Itoa(plurals)) || regexp.MustCompile(`(?m)^#,.*fuzzy`).Match(file) {
			t.Errorf("%s has another number of plural forms, or an entry that needs work", tag)
		}
		po := gotext.NewPo()
		po.Parse(file)
		entries := po.GetDomain().GetTranslations()
		for text := range entries {
			if text != "" && english[text] == nil {
				t.Errorf("%s: %q is no longer a message", tag, text)
			}
		}
		for text, m := range english {
			want, entry := 1, entries[text]
			if m.plural != "" {
				want = plurals
			}
			if entry == nil || len(entry.Trs) != want || entry.PluralID != m.plural {
				t.Errorf("%s: %q needs %d forms", tag, text, want)
				continue
			}
			for _, form := range entry.Trs {
				if form == "" || strings.Count(form, "<b>") != strings.Count(text, "<b>") || strings.Count(form, "</b>") != strings.Count(text, "</b>") {
					t.Errorf("%s: %q is empty, or its <b> differs", tag, text)
				}
			}
		}
	}
}

func TestMsgfmtTakesEveryCatalogue(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs another program")
	}
	if _, err := exec.LookPath("msgfmt"); err != nil {
		webtest.Missing(t, "msgfmt", "Install gettext.")
	}
	for tag := range forms() {
		if out, err := exec.CommandContext(t.Context(), "msgfmt", "-c", "-o", os.DevNull, "catalogues/"+tag+".po").CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	}
}

func TestCheckNamesATranslationWithOtherArguments(t *testing.T) {
	if err := locale.Check([]byte(polish)); err != nil {
		t.Error(err)
	}
	for right, wrong := range map[string]string{"%[1]s lub %[2]s": "%[1]s lub", "%d punkty": "%s punkty", "%d punktów": "%d z %d", "Plansze": "100% plansz"} {
		if err := locale.Check([]byte(strings.Replace(polish, right, wrong, 1))); err == nil || !strings.Contains(err.Error(), wrong) {
			t.Errorf("%q: %v", wrong, err)
		}
	}
}

func TestAnEditorsGuessIsNoTranslation(t *testing.T) {
	file := "# A comment\n\n#, fuzzy\n" + strings.Replace(polish, `msgid "Boards"`, "#, fuzzy, go-format\n#| msgid \"Board\"\n"+`msgid "Boards"`, 1)
	for _, lineEnd := range []string{"\n", "\r\n"} {
		languages, err := locale.Load([]byte(strings.ReplaceAll(file, "\n", lineEnd)))
		if err != nil {
			t.Fatal(err)
		}
		if pl := languages.Choose("pl"); pl.Label("Boards") != "Boards" || pl.N("%d point", "%d points", 2) != "2 punkty" {
			t.Errorf("%q: %s", lineEnd, pl.Label("Boards"))
		}
	}
}

func TestEveryNameThatCanBePickedWouldBeTakenIfTyped(t *testing.T) {
	languages, err := locale.Load()
	if err != nil {
		t.Fatal(err)
	}
	for tag := range forms() {
		rng := rand.New(rand.NewPCG(1, 1))
		seen := map[string]bool{}
		for range 1000 {
			name := names.Pick(languages.Choose(tag), rng, func(string) bool { return false })
			if clean, err := names.Clean(name); err != nil || clean != name || names.Rude(name) {
				t.Fatalf("%s: %q (%v)", tag, name, err)
			}
			seen[name] = true
		}
		if len(seen) < 300 {
			t.Errorf("%s has only %d names", tag, len(seen))
		}
	}
}

func TestArgumentsKeepTheirOrderInASentenceThatRunsRightToLeft(t *testing.T) {
	arabic := load(t).Choose("ar")
	for got, want := range map[string]string{
		arabic.T("Not in the catalogue: %s", "1 2 3"):                 "Not in the catalogue: \u20681 2 3\u2069",
		arabic.T("Not in the catalogue: %.2q", "Ada"):                 "Not in the catalogue: \u2068\"Ad\"\u2069",
		arabic.T("Not in the catalogue: %[1]s %[2]d", "−3", 1296):     "Not in the catalogue: \u2068−3\u2069 1,296",
		arabic.T("Not in the catalogue: %[1]s %[2]s", "ليلى", "2027"): "Not in the catalogue: ليلى 2027",
		arabic.N("%d that is missing", "%d that are missing", 0):      "0 that are missing",
		arabic.Commas([]string{"Ada", "Ben"}):                         "\u2068Ada\u2069، \u2068Ben\u2069",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASchoolsOwnCatalogueLoadsOrIsRefusedWithTheCause(t *testing.T) {
	header := func(language, team string) []byte {
		return []byte("msgid \"\"\nmsgstr \"\"\n\"Language: " + language + "\\n\"\n\"Language-Team: " + team + "\\n\"\n")
	}
	languages, err := locale.Load(header("sr@latin", "Srpski"), header("uz_UZ@cyrillic", "Ўзбек"), header("ca", "Español"), header("de_DE", "Deutsch"))
	if err != nil {
		t.Fatal(err)
	}
	for accepted, want := range map[string]string{"sr-Latn": "sr-Latn Srpski", "uz-Cyrl": "uz-Cyrl-UZ Ўзбек", "ca": "ca ca", "es": "es Español", "de": "de-DE Deutsch"} {
		if l := languages.Choose(accepted); l.Tag()+" "+l.Name() != want {
			t.Errorf("%s gets %s %s", accepted, l.Tag(), l.Name())
		}
	}
	if err := locale.Check(header("es", "Espa\xf1ol")); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("a file in Latin-1 gets %v", err)
	}
}
