package handlers_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/xuri/excelize/v2"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
	"guessroom/rules"
	"guessroom/views"
)

// Each of these languages has a script to itself, so a letter tells which it is from.
func ownScripts() map[string]*unicode.RangeTable {
	return map[string]*unicode.RangeTable{"uk": unicode.Cyrillic, "zh-Hans": unicode.Han, "ar": unicode.Arabic, "hi": unicode.Devanagari}
}

var (
	notForReading = regexp.MustCompile(`(?s)<script.*?</script>|<nav id="languages".*?</nav>|<textarea.*?</textarea>|<time.*?</time>`)
	spokenLabels  = regexp.MustCompile(`(?:aria-label|alt|placeholder)="([^"]*)"`)
	anyWord       = regexp.MustCompile(`[A-Za-z]{2,}|[^\PLA-Za-z]+`) // one Latin letter is a card's
)

// strayWords returns those on a page that are neither in a script nor the same in every language.
func strayWords(page string, script *unicode.RangeTable) []string {
	same := strings.Fields("Ada Ben Cem Dev Guessroom MasterMind PIN QR CSV Excel Knuth player.py Player.java")
	page = notForReading.ReplaceAllString(page, "")
	text := words(page)
	for _, label := range spokenLabels.FindAllStringSubmatch(page, -1) {
		text += " " + label[1]
	}
	for _, word := range same {
		text = strings.ReplaceAll(text, word, " ")
	}
	return slices.DeleteFunc(anyWord.FindAllString(text, -1), func(word string) bool {
		return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.In(r, script, unicode.Common) })
	})
}

func TestNoPageGetsAnythingInAnothersLanguage(t *testing.T) {
	t.Parallel()
	if stray := strayWords(`<p aria-label="Хід">你好 Ada Guess</p>`, unicode.Han); !slices.Equal(stray, []string{"Guess", "Хід"}) {
		t.Fatalf("the check finds %q", stray)
	}
	formats := map[string][]string{
		"class": nil, "tables": {"format", "tables"}, "own pace": {"format", "own_pace"}, "teams": {"sides", "teams"},
		"homework": {"format", "own_pace", "due", time.Now().Add(time.Hour).UTC().Format(time.RFC3339)},
	}
	moves := map[string]string{"mastermind": "guess&value=0123", "highlow": "call&value=lower", "bikelock": "unlock&value=1234"}
	for _, book := range views.AllGames().Rulebooks() {
		game, move := book.Name, moves[book.Name] // without one, a game's refusal is read
		hasTeams := slices.ContainsFunc(book.Options, func(o rules.Option) bool { return o.Name == "sides" })
		for format, options := range formats {
			if hasTeams || format != "teams" {
				t.Run(game+" "+format, func(t *testing.T) { playInFourLanguages(t, game, move, options) })
			}
		}
	}
}

func playInFourLanguages(t *testing.T, game, move string, options []string) {
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("Ada", "Ben", "Cem", "Dev")
	check := func(tag, where, page string) {
		if stray := strayWords(page, ownScripts()[tag]); len(stray) > 0 {
			t.Errorf("%s in %s has %q", where, tag, stray)
		}
	}
	type reader struct {
		tag    string
		socket *webtest.Socket
	}
	var readers, pupils []reader
	for tag := range ownScripts() {
		for _, query := range []string{"?", "?view=screen&", "?view=watch&", "?view=watch&table=2&"} {
			readers = append(readers, reader{tag, host.Socket(query + "lang=" + tag)})
		}
		pupils = append(pupils, reader{tag, class[len(pupils)].Socket("?lang=" + tag)})
	}
	pages := func(paths ...string) {
		for tag := range ownScripts() {
			for _, path := range paths {
				check(tag, "the host's "+path, host.Do("GET", path, "", "Accept-Language", tag).Body)
				check(tag, "Ada's "+path, class[0].Do("GET", path, "", "Accept-Language", tag).Body)
			}
		}
	}
	host.Start(game, "computer", options...)
	round := host.View().Text("round.number")
	for i, pupil := range slices.Concat(pupils, pupils) {
		pupil.socket.Send(fmt.Sprintf("k%d moves\nround=1&move=%s", i, move))
	}
	for i, pupil := range pupils {
		check(pupil.tag, "a pupil's frames", readUntil(t, pupil.socket, fmt.Sprintf(`data-answer="k%d"`, i+len(pupils))))
	}
	pages("", "?round=1", "watch", "screen", "frames", "rounds/1", "/")
	host.OK(host.Post("controls", fields{"action": "end", "round": round}))
	closed := `<data value="` + host.Control("close", "").Text("version") + `"`
	pages("", "results", "progress", "rounds/1", "rounds/1/replay?step=2", "class", "slips")
	for _, r := range slices.Concat(readers, pupils) {
		check(r.tag, "a socket", readUntil(t, r.socket, closed))
	}
}

var pageLanguage = regexp.MustCompile(`<html lang="([^"]*)" dir="(...)"`)

func TestAPagesLanguageIsAskedForRememberedOrAccepted(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		cookies := map[string]string{}
		for _, c := range []struct{ path, accept, want string }{
			{"", "fr-CA,en;q=0.5", "fr ltr"}, {"", "es-419", "es ltr"}, {"", "zh-CN", "zh-Hans ltr"}, {"", "pt-PT", "pt ltr"}, {"", "ur-PK", "ur rtl"},
			{"", "ja", "en-GB ltr"}, {"", ";;=", "en-GB ltr"},
			{"?lang=ar", "fr", "ar rtl"}, {"results", "fr", "ar rtl"}, {"screen", "fr", "ar rtl"},
			{"screen?lang=de", "fr", "de ltr"}, {"", "fr", "ar rtl"}, {"/?lang=pl", "fr", "pl ltr"}, {"screen", "fr", "de ltr"},
			{"frames?lang=tr", "fr", ""}, {"/nowhere", "fr", "pl ltr"}, {"?lang=%22%3E", "fr", "en-GB ltr"},
		} {
			var sent []string
			for _, cookie := range cookies {
				sent = append(sent, cookie)
			}
			r := l.host.Do("GET", c.path, "", "Accept-Language", c.accept, "Cookie", strings.Join(sent, "; "))
			for _, set := range r.Header.Values("Set-Cookie") {
				cookie, _, _ := strings.Cut(set, ";")
				name, _, _ := strings.Cut(cookie, "=")
				cookies[name] = cookie
			}
			got := ""
			if match := pageLanguage.FindStringSubmatch(r.Body); match != nil {
				got = match[1] + " " + match[2]
			}
			if got != c.want {
				t.Errorf("%q with %q is in %q, want %q", c.path, c.accept, got, c.want)
			}
		}
		l.host.Post("moves?lang=de", fields{"move": "guess"}).Want(l, "error.message", "No round has started yet.")
		reads(l.T, l.host.Page("results.csv?lang=de").Body, "name")
	})
}

func TestThePickerLeadsToThePageThatItIsOn(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		room, key := "/rooms/"+l.host.Room, l.host.View().Text("key")
		for want, page := range map[string]webtest.Reply{
			room + "/watch?board=3&amp;lang=uk": l.host.Page("watch?lang=de&board=3"),
			room + "?lang=uk":                   postForm(l.host, "moves", "move", "guess"),
			"/join?key=" + key + "&amp;lang=uk&amp;name=" + strings.Repeat("a", 30): postForm(l.host.Stranger(), "/join", "key", key, "name", strings.Repeat("a", 30)),
			"/?lang=uk&amp;pin=" + l.host.PIN:                                       postForm(l.host.Stranger(), "/join", "pin", l.host.PIN, "name", ""),
			room + "/class?lang=uk":                                                 postForm(l.host, "class", "action", "preview_class", "value", "Ada"),
			"/?lang=uk":                                                             l.host.Page("//elsewhere.example/"),
		} {
			if !strings.Contains(page.Body, `<a href="`+want+`" lang="uk">Українська</a>`) {
				t.Errorf("no link to %s in %s", want, notForReading.FindAllString(page.Body, -1))
			}
		}
	})
}

func TestNamesAreMadeUpInThePupilsLanguage(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		ada := l.host.Join("Ada")
		ada.Page("?lang=uk")
		ada.View()
		l.host.Page("?lang=hi")
		l.order("pick_name", 2, "")
		l.host.Do("POST", "controls", "action=add_computer&value=easy")
		postForm(l.host.Stranger(), "/join?lang=zh-Hans", "pin", l.host.PIN, "pick", "1")
		for i, tag := range []string{"uk", "hi", "zh-Hans"} {
			name := l.host.Get("watch").Text(fmt.Sprint("players.", i, ".name"))
			if name == "" || name == "Ada" || len(strayWords(name, ownScripts()[tag])) > 0 {
				t.Errorf("%q is not in %s", name, tag)
			}
		}
	})
}

func TestADeskThatChoseALanguageStillBecomesTheProjector(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		code := l.host.OK(l.host.Post("controls", fields{"action": "transfer", "seat": "host"})).Text("pass.code")
		l.host.OK(l.host.Stranger().Post("/join", fields{"pin": code}))
		if to := l.host.Page("?lang=de").Header.Get("Location"); !strings.HasSuffix(to, "/screen") {
			t.Errorf("it was sent to %q", to)
		}
	})
}

func TestASchoolsCorrectionCannotBreakTheWorkbook(t *testing.T) {
	t.Parallel()
	const german = "msgid \"\"\nmsgstr \"Language: de_DE\\nLanguage-Team: Deutsch\\n\"\n\nmsgid \"Summary\"\nmsgstr \"Runden/Spiele\"\n\nmsgid \"Rounds\"\nmsgstr \"runden spiele\"\n"
	inLesson(t, func(l *lesson) {
		book, err := excelize.OpenReader(strings.NewReader(l.host.Do("GET", "results.xlsx", "", "Accept-Language", "de").Body))
		l.must(err)
		if sheets := book.GetSheetList(); !slices.Equal(sheets, []string{"Runden Spiele", "runden spiele2"}) {
			t.Errorf("the sheets are %q", sheets)
		}
	}, func(c *handlers.Config) { c.Catalogues = [][]byte{[]byte(german)} })
}

func TestAWorkbookRunsInItsReadersDirection(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		for language, want := range map[string]bool{"ar": true, "en": false} {
			book, err := excelize.OpenReader(strings.NewReader(l.host.Do("GET", "results.xlsx", "", "Accept-Language", language).Body))
			l.must(err)
			sheet, err := book.GetSheetView(book.GetSheetName(1), 0)
			l.must(err)
			if *sheet.RightToLeft != want {
				t.Errorf("in %s, right to left is %v", language, !want)
			}
		}
	})
}

func TestEachViewerOfARoomReadsTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	host, ada := webtest.RaceForTwo(t, webtest.WithPseudoLocale(t))
	foreign, _ := ada.Dial("", "Accept-Language", webtest.PseudoTag)
	english := ada.Socket("")
	foreign.Until(webtest.Pseudo("Crack the host’s code"))
	english.Until("Crack the host’s code")
	if got := told(foreign, "k moves\nmove=guess&value=1"); got != "422 "+webtest.Pseudo("A guess has 4 digits, each from 0 to 5.") {
		t.Errorf("a refusal: %s", got)
	}
	foreign.Send("k moves\nmove=guess&value=0123")
	if frames := readUntil(t, foreign, `id="mine-1-1"`); strings.Contains(frames, "exact") {
		t.Errorf("English: %s", frames)
	}
	if frames := readUntil(t, english, `id="mine-1-1"`); !strings.Contains(frames, "0 exact · 0 near") || strings.Contains(frames, "éé") {
		t.Errorf("not English: %s", frames)
	}
	refusal := host.Do("POST", "moves", "move=set&value=0000", "Accept", "application/json", "Accept-Language", webtest.PseudoTag)
	refusal.Want(t, "error.message", "The code is already set.")
}
