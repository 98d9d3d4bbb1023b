package handlers_test

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"guessroom/handlers/webtest"
)

func readCSV(t *testing.T, host *client) [][]string {
	t.Helper()
	text, marked := strings.CutPrefix(host.OK(host.Page("results.csv")).Body, "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("CSV: %v, byte-order mark %v", err, marked)
	}
	return rows
}

func TestTheCSVOpensInExcelAndRunsNothing(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.Control("title", "Année 7 \"B\"")
	tricky := []string{"Zoë", "Lee, Jo", `Al "Ace"`, "<b>Al</b>", "a;=1+1", "=1+1", "+1", "-Bo", "@me", "＝1", "007", "1/2", "TRUE"}
	class := host.JoinAll(append(tricky, webtest.ClassNames()[:17]...)...)
	host.Start("mastermind", "3")
	class[1].Move("set", "0042")
	class[0].Move("guess", "0000")
	class[0].Move("guess", "0042")
	class[0].Post("leave", nil).Want(t, "left", "true")
	host.Control("end", "")
	host.Start("mastermind", "host")
	host.Move("set", "0042")
	class[1].Move("guess", "0042")

	rows := readCSV(t, host)
	seconds := regexp.MustCompile(`(,\d+,\d+),\d+(,|$)`)
	for i, want := range []string{"Zoë,90,2,2,0,90,2,S,,,mastermind,,,,,,mastermind", "Lee, Jo,100,1,3,0,,,,,,mastermind,100,1,S,,,mastermind"} {
		rounds := seconds.ReplaceAllString(","+strings.Join(rows[i+1][5:], ","), "$1,S$2")
		if got := strings.Join(rows[i+1][:5], ",") + rounds; got != want {
			t.Errorf("row %s, want %s", got, want)
		}
	}
	if got := strings.Join(rows[0], ","); len(rows) != 31 || got != "name,points,rank,seat,setter_points,round_1_points,round_1_guesses,round_1_seconds,round_1_skill,round_1_luck,round_1_game,round_2_points,round_2_guesses,round_2_seconds,round_2_skill,round_2_luck,round_2_game" {
		t.Errorf("%d rows under %s", len(rows), got)
	}
	for i, name := range tricky {
		if i >= 5 {
			name = "'" + name
		}
		name = strings.ReplaceAll(name, ";=", ";'=")
		if rows[i+1][0] != name {
			t.Errorf("cell %q, want %q", rows[i+1][0], name)
		}
	}
	file := host.Page("results.csv")
	if !strings.Contains(file.Body, "\r\n\"a;'=1+1\",") || !strings.HasPrefix(file.Header.Get("Content-Disposition"), "attachment; filename*=utf-8''Guessroom%20Ann%C3%A9e%207%20%22B%22") {
		t.Errorf("%v\n%s", file.Header, file.Body)
	}
	if page := host.Page("results").Body; strings.Contains(page, "<b>Al") || !strings.Contains(page, "&lt;b&gt;Al") {
		t.Error("a name is markup on the results page")
	}
	class[1].Get("results.csv").Refused(t, 403, "not_host")
	class[1].Get("results").Refused(t, 403, "not_host")
}

// sheetOf returns a sheet's rows, with its text cells in quotes.
func sheetOf(t *testing.T, book *excelize.File, sheet string) (lines []string) {
	t.Helper()
	rows, err := book.GetRows(sheet)
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range rows {
		for x, value := range row {
			cell, _ := excelize.CoordinatesToCellName(x+1, y+1)
			if formula, err := book.GetCellFormula(sheet, cell); formula != "" || err != nil {
				t.Errorf("%s has the formula %q (%v)", cell, formula, err)
			}
			if kind, _ := book.GetCellType(sheet, cell); kind == excelize.CellTypeInlineString {
				row[x] = `"` + value + `"`
			}
		}
		lines = append(lines, strings.Join(row, " "))
	}
	return lines
}

func TestTheWorkbookHasNamesAsTextAndNumbersAsNumbers(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	class := host.JoinAll("007", "=1+1", "a;=1+1;b")
	host.Start("mastermind", "4")
	class[2].Move("set", "0042")
	for _, guess := range []string{"0011", "2233", "0042"} {
		class[0].Move("guess", guess)
	}
	class[1].Move("guess", "0042")
	host.Join("Zoë")

	file := host.OK(host.Page("results.xlsx"))
	book, err := excelize.OpenReader(strings.NewReader(file.Body))
	if err != nil || !strings.Contains(file.Header.Get("Content-Disposition"), ".xlsx") {
		t.Fatal(err, file.Header)
	}
	rows := readCSV(t, host)
	for sheet, want := range map[string][]string{
		"Summary": {`"Player" "Place" "Total" "From setting" "Round 1"`, `"=1+1" 1 100 0 100`, `"007" 2 80 0 80`, `"a;=1+1;b" 3 0 0`, `"Zoë" 3 0 0`},
		"Rounds": {
			`"Player" "Round" "Game" "Role" "Points" "Guesses" "Seconds" "Skill" "Luck" "From setting"`,
			`"007" 1 "MasterMind" "Guesser" 80 3 ` + rows[1][7] + " " + rows[1][8] + " " + strings.TrimRight(rows[1][9], "0"),
			`"=1+1" 1 "MasterMind" "Guesser" 100 1 ` + rows[2][7],
			`"a;=1+1;b" 1 "MasterMind" "Setter or dealer"      0`,
		},
	} {
		if got, want := strings.Join(sheetOf(t, book, sheet), "\n"), strings.Join(want, "\n"); got != want {
			t.Errorf("%s is\n%s\nand not\n%s", sheet, got, want)
		}
	}
	class[1].Get("results.xlsx").Refused(t, 403, "not_host")
}

func TestNoPartOfANameIsAFormulaWhereSemicolonsSplit(t *testing.T) {
	t.Parallel()
	host := webtest.Host(t, webtest.Serve(t).Base)
	host.JoinAll("a;=1+1;b", `a;"=1+1";b`, "a; +1;@b;-c", "=1;=2")
	cells := strings.Split(host.OK(host.Page("results.csv")).Body, ";")
	if len(cells) != 9 {
		t.Fatalf("%d cells: %q", len(cells), cells)
	}
	for _, cell := range cells {
		if strings.ContainsAny(strings.TrimLeft(cell, `" `)[:1], "=+-@") {
			t.Errorf("%q would run", cell)
		}
	}
}
