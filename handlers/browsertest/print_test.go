package browsertest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"

	"guessroom/handlers/webtest"
	"guessroom/rules/puzzletest"
)

// printed returns the text of each page that a tab prints. With SHOTS set, it keeps the file.
func printed(t *testing.T, tab *webtest.Tab, name string, paper page.PrintToPDFParams) []string {
	t.Helper()
	pdftotext := webtest.Need(t, "pdftotext", "poppler-utils")
	file := filepath.Join(cmp.Or(os.Getenv("SHOTS"), t.TempDir()), name+".pdf")
	if err := os.WriteFile(file, webtest.Call(tab, page.PrintToPDF, paper).Data, 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), pdftotext, "-raw", file, "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\f"), "\f")
}

func TestAWorksheetIsTwoPagesAndAReportOneOnAnyPaper(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	names := []string{"Ada Okafor", "Ben Costa", "Cem Yilmaz"}
	host.Control("class_list", strings.Join(names, "\n"))
	class := host.JoinAll(names[:2]...)
	for range 6 {
		host.Control("new_lesson", "")
		for _, game := range []string{"mastermind", "highlow"} {
			host.Start(game, "", "level", "auto", "games", "0")
			for i := range 7 {
				class[0].Answer(puzzletest.RightIf(i != 2))
				class[0].Move("next", "")
			}
			host.Control("end", "")
		}
		host.Start("mastermind", "", "puzzle", "2521")
		for guess := range strings.FieldsSeq("0011 2233 4455 0123 2340 2415 2501 2541 2551 2521") {
			class[0].Move("guess", guess)
		}
		class[1].Move("guess", "2521")
	}
	tab := webtest.NewBrowser(t).Device("printer", webtest.Laptop).As(host, "")
	for _, language := range []string{"en", "ar"} {
		for size, paper := range map[string]page.PrintToPDFParams{"a4": {PaperWidth: 8.27, PaperHeight: 11.69}, "letter": {PaperWidth: 8.5, PaperHeight: 11}} {
			for _, sheet := range []string{"mastermind-11", "highlow-5"} {
				tab.Go(host.Base + "/worksheet?sheet=" + sheet + "&lang=" + language)
				if pages := printed(t, tab, sheet+"-"+size+"-"+language, paper); len(pages) != 2 {
					t.Errorf("%s in %s takes %d pages of %s", sheet, language, len(pages), size)
				}
			}
			tab.Go(host.URL("reports?lang=" + language))
			pages := printed(t, tab, "reports-"+size+"-"+language, paper)
			if !slices.EqualFunc(pages, names, strings.Contains) {
				t.Errorf("three reports in %s are printed on %s as %q", language, size, pages)
			}
		}
	}
}

func TestEveryReportPrintsWhole(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	var names []string
	for i, name := range webtest.ClassNames() {
		names = append(names, fmt.Sprintf("%s Q%c%c", name, 'a'+i/26, 'a'+i%26))
	}
	host.Control("class_list", strings.Join(names, "\n"))
	class := host.JoinAll(names...)
	const lessons = 12
	for range lessons {
		host.Control("new_lesson", "")
		host.Start("mastermind", "host")
		host.Move("set", "2521")
		for _, pupil := range class {
			pupil.Move("guess", "2521")
		}
	}
	tab := webtest.NewBrowser(t).Device("printer", webtest.Laptop)
	for report, column := range map[string]string{"progress": "Lesson", "results": "Round", "slips": ""} {
		tab.As(host, report)
		text := " " + strings.Join(strings.Fields(strings.Join(printed(t, tab, report, page.PrintToPDFParams{}), " ")), " ") + " "
		for _, name := range names {
			if !strings.Contains(text, name) {
				t.Errorf("%s is printed without %s", report, name)
			}
		}
		for n := 1; column != "" && n <= lessons; n++ {
			if cells := strings.Count(text, fmt.Sprint(column, " ", n, " ")); cells < len(names) {
				t.Errorf("%s is printed with %d cells of %s %d", report, cells, column, n)
			}
		}
	}
}
