package handlers_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"guessroom/handlers/webtest"
)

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
	host := webtest.Host(t, serve(t).base)
	class := joinAll(host, "007", "=1+1", "a;=1+1;b")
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
	csv := readCSV(t, host)
	for sheet, want := range map[string][]string{
		"Summary": {`"Player" "Place" "Total" "From setting" "Round 1"`, `"=1+1" 1 100 0 100`, `"007" 2 80 0 80`, `"a;=1+1;b" 3 0 0`, `"Zoë" 3 0 0`},
		"Rounds": {
			`"Player" "Round" "Game" "Role" "Points" "Guesses" "Seconds" "Skill" "Luck"`,
			`"007" 1 "MasterMind" "Guesser" 80 3 ` + csv[1][7] + " " + csv[1][8] + " " + strings.TrimRight(csv[1][9], "0"),
			`"=1+1" 1 "MasterMind" "Guesser" 100 1 ` + csv[2][7],
			`"a;=1+1;b" 1 "MasterMind" "Setter or dealer"`,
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
	host := webtest.Host(t, serve(t).base)
	joinAll(host, "a;=1+1;b", `a;"=1+1";b`, "a; +1;@b;-c", "=1;=2")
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
