package browsertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"

	"guessroom/handlers/webtest"
)

func TestEveryReportPrintsWhole(t *testing.T) {
	t.Parallel()
	pdftotext := webtest.Need(t, "pdftotext", "poppler-utils")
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
		file := filepath.Join(t.TempDir(), "report.pdf")
		if shots := os.Getenv("SHOTS"); shots != "" {
			file = filepath.Join(shots, report+".pdf")
		}
		if err := os.WriteFile(file, webtest.Call(tab, page.PrintToPDF, page.PrintToPDFParams{}).Data, 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.CommandContext(t.Context(), pdftotext, "-raw", file, "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		text := " " + strings.Join(strings.Fields(string(out)), " ") + " "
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
