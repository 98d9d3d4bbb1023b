package handlers

import (
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/views/locale"
)

// A row is a sheet's cells. A string is stored as text and a number as a number,
// so nothing depends on the reader's separators. Nil is an empty cell.
type row = []any

// workbook returns the results as an .xlsx file.
func workbook(l *locale.Language, books []rules.Rulebook, results room.Results, rated skills) (file []byte, err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	results.Rounds = results.Counted()
	summary, rounds := l.T("Summary"), l.T("Rounds")
	if err := book.SetSheetName(book.GetSheetName(0), summary); err != nil {
		return nil, err
	}
	if _, err := book.NewSheet(rounds); err != nil {
		return nil, err
	}
	if err := writeSheet(book, summary, summaryRows(l, results)); err != nil {
		return nil, err
	}
	if err := writeSheet(book, rounds, roundRows(l, books, results, rated)); err != nil {
		return nil, err
	}
	if len(results.LineUps) > 0 {
		teams := l.T("Teams")
		if _, err := book.NewSheet(teams); err != nil {
			return nil, err
		}
		if err := writeSheet(book, teams, teamRows(l, results)); err != nil {
			return nil, err
		}
	}
	written, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return written.Bytes(), nil
}

// summaryRows has a row for each player, the best first.
func summaryRows(l *locale.Language, results room.Results) []row {
	headings := row{l.T("Player"), l.T("Place"), l.T("Total"), l.T("From setting")}
	for _, round := range results.Rounds {
		headings = append(headings, l.T("Round %d", round.Number))
	}
	rows := []row{headings}
	for _, p := range slices.SortedStableFunc(slices.Values(results.Players), func(a, b room.Player) int { return a.Rank - b.Rank }) {
		cells := row{p.Name, p.Rank, p.Points, p.Credit}
		for _, round := range results.Rounds {
			var points any
			if line, played := round.Lines[p.Seat]; played && !line.Set {
				points = line.Points
			}
			cells = append(cells, points)
		}
		rows = append(rows, cells)
	}
	return rows
}

// roundRows has a row for each player's part in each round.
func roundRows(l *locale.Language, books []rules.Rulebook, results room.Results, rated skills) []row {
	titles := map[string]string{}
	for _, book := range books {
		titles[book.Name] = l.Label(book.Title)
	}
	rows := []row{{l.T("Player"), l.T("Round"), l.T("Game"), l.T("Role"), l.T("Points"), l.T("Guesses"), l.T("Seconds"), l.T("Skill"), l.T("Luck")}}
	guesser, setter, both := l.T("Guesser"), l.T("Setter or dealer"), l.T("Changed role")
	for _, round := range results.Rounds {
		for _, p := range results.Players {
			line, played := round.Lines[p.Seat]
			if !played {
				continue
			}
			cells := row{p.Name, round.Number, titles[round.Game]}
			switch seconds := math.RoundToEven(line.Time.Seconds()); {
			case line.Set:
				cells = append(cells, setter)
			case line.AlsoSet:
				cells = append(cells, both, line.Points, line.Guesses, seconds)
			default:
				cells = append(cells, guesser, line.Points, line.Guesses, seconds)
			}
			if skill := rated[round.Number][p.Seat]; skill.Rated && !line.Set {
				cells = append(cells, math.RoundToEven(skill.Skill), roundedLuck(skill))
			}
			rows = append(rows, cells)
		}
	}
	return rows
}

// teamRows has a row for each team of each deal.
func teamRows(l *locale.Language, results room.Results) []row {
	rows := []row{{l.T("Team"), l.T("From round"), l.T("To round"), l.T("Place"), l.T("Points"), l.T("Players")}}
	for _, deal := range results.LineUps {
		for _, team := range deal.Teams {
			var names []string
			for _, seat := range team.Seats {
				if p, ok := results.Player(seat); ok {
					names = append(names, p.Name)
				}
			}
			rows = append(rows, row{l.T("Team %d", team.Number), deal.First, deal.Last, team.Rank, team.Points, l.Commas(names)})
		}
	}
	return rows
}

// writeSheet keeps the first row, which is bold, and the first column in view. All
// but that column are centred, and all print on the width of one page.
func writeSheet(book *excelize.File, name string, rows []row) error {
	centre := &excelize.Alignment{Horizontal: "center"}
	centred, err := book.NewStyle(&excelize.Style{Alignment: centre})
	if err != nil {
		return err
	}
	bold, err := book.NewStyle(&excelize.Style{Alignment: centre, Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}})
	if err != nil {
		return err
	}
	if err := book.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}); err != nil {
		return err
	}
	if err := book.SetPageLayout(name, &excelize.PageLayoutOptions{FitToHeight: new(0)}); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for i, width := range columnWidths(rows) {
		if err := sheet.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	if err := sheet.SetColStyle(2, len(rows[0]), centred); err != nil {
		return err
	}
	if err := sheet.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}); err != nil {
		return err
	}
	for i, cells := range rows {
		var options excelize.RowOpts
		if i == 0 {
			options.StyleID = bold
		}
		first, _ := excelize.CoordinatesToCellName(1, i+1) // SetRow refuses the empty name of a row too many
		if err := sheet.SetRow(first, cells, options); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

// columnWidths fits each column's text, in characters.
func columnWidths(rows []row) []int {
	const margin = 4
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for i, cell := range cells {
			text, _ := cell.(string) // no number is wider than its heading
			widths[i] = max(widths[i], min(utf8.RuneCountInString(text)+margin, excelize.MaxColumnWidth))
		}
	}
	return widths
}
