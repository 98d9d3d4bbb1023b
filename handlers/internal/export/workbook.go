package export

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"guessroom/rules"
	"guessroom/sessions/record"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/locale"
)

// A row is a sheet's cells. A string is stored as text and a number as a number,
// so nothing depends on the reader's separators. Nil is an empty cell.
type row = []any

// A sheet hands over its rows, the headings first. It can do so again, so they need not all be in memory at once.
type sheet func(add func(row) error) error

// listed returns the sheet of rows that are few enough to hold.
func listed(rows []row) sheet {
	return func(add func(row) error) error {
		for _, cells := range rows {
			if err := add(cells); err != nil {
				return err
			}
		}
		return nil
	}
}

// Workbook returns a report as an .xlsx file. A large sheet passes through a file in the scratch folder.
func Workbook(l *locale.Language, zone *time.Location, books []rules.Rulebook, report record.Report, scratch string) (file []byte, err error) {
	book := excelize.NewFile(excelize.Options{TmpDir: scratch})
	defer func() { err = errors.Join(err, book.Close()) }()
	report.Rounds = report.Counted()
	type named struct {
		name string
		rows sheet
	}
	sheets := []named{
		{l.T("Summary"), listed(summaryRows(l, report.Results))},
		{l.T("Rounds"), roundRows(l, books, report)},
		{l.T("Games"), gameRows(l, report)},
		{l.T("Teams"), listed(teamRows(l, report.Results))},
		{l.T("Progress"), listed(progressRows(l, zone, report.Progress()))},
	}
	if matches := cupRows(l, report.Results); len(matches) > 1 {
		sheets = append(sheets, named{l.T("Cups"), listed(matches)})
	}
	var taken []string
	for i := range sheets {
		sheets[i].name = sheetName(sheets[i].name, taken)
		taken = append(taken, strings.ToLower(sheets[i].name))
	}
	if err := book.SetSheetName(book.GetSheetName(0), sheets[0].name); err != nil {
		return nil, err
	}
	for i, sheet := range sheets {
		widths, rows, err := measure(sheet.rows)
		if err != nil {
			return nil, err
		}
		if i >= 2 && rows == 1 { // the sheet has only its headings
			continue
		}
		if _, err := book.NewSheet(sheet.name); err != nil {
			return nil, err
		}
		// Any change to a sheet after its rows would have them all parsed again.
		if err := book.SetSheetView(sheet.name, 0, &excelize.ViewOptions{RightToLeft: new(l.Direction() == "rtl")}); err != nil {
			return nil, err
		}
		if err := writeSheet(book, sheet.name, widths, sheet.rows); err != nil {
			return nil, err
		}
	}
	written, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return written.Bytes(), nil
}

// sheetName makes any translation one that Excel takes, and that no earlier sheet has.
func sheetName(translated string, taken []string) string {
	words := strings.FieldsFunc(translated, func(r rune) bool { return strings.ContainsRune(`:\/?*[]'`, r) })
	name := fmt.Sprintf("%.29s", strings.Join(words, " "))
	if name == "" || slices.Contains(taken, strings.ToLower(name)) {
		return fmt.Sprint(name, len(taken)+1)
	}
	return name
}

// summaryRows has a row for each player, the best first.
func summaryRows(l *locale.Language, results view.Results) []row {
	headings := row{l.T("Player"), l.T("Place"), l.T("Total"), l.T("From setting")}
	for _, round := range results.Rounds {
		headings = append(headings, l.T("Round %d", round.Number))
	}
	rows := []row{headings}
	for _, p := range slices.SortedStableFunc(slices.Values(results.Players), func(a, b view.Player) int { return a.Rank - b.Rank }) {
		if p.NeverPlayed() {
			rows = append(rows, row{p.Name})
			continue
		}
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
func roundRows(l *locale.Language, books []rules.Rulebook, report record.Report) sheet {
	titles := map[string]string{}
	for _, book := range books {
		titles[book.Name] = l.Label(book.Title)
	}
	headings := row{l.T("Player"), l.T("Round"), l.T("Game"), l.T("Role"), l.T("Points"), l.T("Guesses"), l.T("Seconds"), l.T("Skill"), l.T("Luck"), l.T("From setting")}
	return byRound(headings, report.Rounds, func(round view.Played) (rows []row, _ error) {
		for _, p := range report.Players {
			line, played := round.Lines[p.Seat]
			if !played {
				continue
			}
			cells := make(row, len(headings))
			copy(cells, append(row{p.Name, round.Number, titles[round.Game]}, lineCells(l, line)...))
			last := len(cells) - 1
			if skill := report.Skills[round.Number][p.Seat]; skill.Rated {
				cells[last-2], cells[last-1] = rules.WholeSkill(skill.Skill), roundedLuck(skill)
			}
			if line.WasSetter() {
				cells[last] = line.Credit
			}
			rows = append(rows, cells)
		}
		return rows, nil
	})
}

// mostRows keeps a sheet within what Excel opens. Later rows are left out.
const mostRows = 1_000_000

// byRound returns a sheet that holds the rows of one round at a time.
func byRound(headings row, rounds []view.Played, rowsOf func(view.Played) ([]row, error)) sheet {
	return func(add func(row) error) error {
		if err := add(headings); err != nil {
			return err
		}
		left := mostRows
		for _, round := range rounds {
			rows, err := rowsOf(round)
			if err != nil {
				return err
			}
			rows = rows[:min(len(rows), left)]
			left -= len(rows)
			if err := listed(rows)(add); err != nil || left == 0 {
				return err
			}
		}
		return nil
	}
}

// progressRows has a row for each pupil, and four columns for each lesson.
func progressRows(l *locale.Language, zone *time.Location, progress view.Progress) []row {
	headings := row{l.T("Player")}
	for _, lesson := range progress.Lessons {
		n := lesson.Number
		headings = append(headings, l.T("Lesson %[1]d, %[2]s", n, l.Date(lesson.Began.In(zone))), l.T("Homework %d", n), l.T("Points %d", n), l.T("Skill %d", n))
	}
	rows := []row{headings}
	if len(progress.Lessons) == 0 {
		return rows
	}
	attendance := map[view.Attendance]any{view.Attended: l.T("present"), view.Absent: l.T("absent")}
	homework := map[view.Handed]any{view.HandedDone: l.T("done"), view.HandedStarted: l.T("started"), view.HandedMissing: l.T("missing")}
	alphabetical := l.Alphabetical()
	slices.SortFunc(progress.Pupils, func(a, b view.PupilProgress) int { return alphabetical(a.Name, b.Name) })
	for _, pupil := range progress.Pupils {
		cells := row{pupil.Name}
		for _, mark := range pupil.Marks {
			var points, skill any
			if mark.Scored {
				points = mark.Points
			}
			if mark.Skill.N > 0 {
				skill = rules.WholeSkill(mark.Skill.Value)
			}
			cells = append(cells, attendance[mark.Attendance], homework[mark.Homework], points, skill)
		}
		rows = append(rows, cells)
	}
	return rows
}

// gameRows has a row for each player's part in each game of the rounds that had many,
// if it counts for them.
func gameRows(l *locale.Language, report record.Report) sheet {
	headings := row{l.T("Player"), l.T("Round"), l.T("Table"), l.T("Game number"), l.T("Role"), l.T("Points"), l.T("Guesses"), l.T("Seconds")}
	return byRound(headings, report.Rounds, func(round view.Played) (rows []row, _ error) {
		if round.Seating == view.Together {
			return nil, nil
		}
		games, err := report.Games(round)
		for _, game := range games {
			for _, part := range game.Scored() {
				if p, ok := report.Player(part.Seat); ok {
					rows = append(rows, append(row{p.Name, round.Number, game.Table, game.Number}, lineCells(l, part.Line)...))
				}
			}
		}
		return rows, err
	})
}

// lineCells are a role, and a guesser's points, guesses and seconds.
func lineCells(l *locale.Language, line view.Line) row {
	role := l.T("Guesser")
	switch {
	case line.Set:
		return row{l.T("Setter or dealer")}
	case line.AlsoSet:
		role = l.T("Changed role")
	}
	return row{role, line.Points, line.Guesses, math.RoundToEven(line.Time.Seconds())}
}

// teamRows has a row for each team of each deal.
func teamRows(l *locale.Language, results view.Results) []row {
	rows := []row{{l.T("Team"), l.T("From round"), l.T("To round"), l.T("Place"), l.T("Points"), l.T("Players")}}
	for _, deal := range results.LineUps {
		for _, team := range deal.Teams {
			var names []string
			for _, seat := range team.Seats {
				if p, ok := results.Player(seat); ok {
					names = append(names, p.Name)
				}
			}
			rows = append(rows, row{views.TeamName(l, team), deal.First, deal.Last, team.Rank, team.Points, l.Commas(names)})
		}
	}
	return rows
}

// writeSheet keeps the first row, which is bold, and the first column in view. All
// but that column are centred, and all print on the width of one page.
func writeSheet(book *excelize.File, name string, widths []int, rows sheet) error {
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
	stream, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	if err := setWidths(stream, widths); err != nil {
		return err
	}
	if err := stream.SetColStyle(2, len(widths), centred); err != nil {
		return err
	}
	if err := stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}); err != nil {
		return err
	}
	number := 0
	err = rows(func(cells row) error {
		number++
		var options excelize.RowOpts
		if number == 1 {
			options.StyleID = bold
		}
		first, _ := excelize.CoordinatesToCellName(1, number) // SetRow refuses the empty name of a row too many
		return stream.SetRow(first, withoutIsolates(cells), options)
	})
	if err != nil {
		return err
	}
	return stream.Flush()
}

// fittedColumns is how many columns get a width of their own, which covers a year's lessons. Excelize
// goes through all earlier widths for each new one, so thousands would take many seconds.
const fittedColumns = 200

// setWidths gives any columns after the fitted ones the width of the widest of them.
func setWidths(stream *excelize.StreamWriter, widths []int) error {
	for i, width := range widths {
		if i == fittedColumns {
			return stream.SetColWidth(i+1, len(widths), float64(slices.Max(widths[i:])))
		}
		if err := stream.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	return nil
}

// withoutIsolates takes out the direction marks of a page's sentences, which a spreadsheet shows as boxes and will not match.
func withoutIsolates(cells row) row {
	for i, cell := range cells {
		if text, ok := cell.(string); ok {
			cells[i] = locale.Bare(text)
		}
	}
	return cells
}

// measure counts a sheet's rows, and fits each column's text, in characters.
func measure(rows sheet) (widths []int, count int, err error) {
	const margin = 4
	err = rows(func(cells row) error {
		if count == 0 {
			widths = make([]int, len(cells))
		}
		count++
		for i, cell := range cells {
			text, _ := cell.(string) // no number is wider than its heading
			widths[i] = max(widths[i], min(utf8.RuneCountInString(text)+margin, excelize.MaxColumnWidth))
		}
		return nil
	})
	return widths, count, err
}
