package handlers_test

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// column returns one of the CSV's, with a bar between its cells.
func (l *lesson) column(name string) string {
	l.Helper()
	rows, err := csv.NewReader(strings.NewReader(l.host.Page("results.csv").Body)).ReadAll()
	l.must(err)
	var cells []string
	for i, heading := range rows[0] {
		for _, row := range rows[1:] {
			if heading == name {
				cells = append(cells, row[i])
			}
		}
	}
	return strings.Join(cells, "|")
}

func (l *lesson) wantColumn(name, want string) {
	l.Helper()
	if got := l.column(name); got != want {
		l.Errorf("the column %s is %s, and should be %s", name, got, want)
	}
}

func (l *lesson) sheet(name string, headers ...string) [][]string {
	l.Helper()
	book, err := excelize.OpenReader(strings.NewReader(l.host.Do(http.MethodGet, "results.xlsx", "", headers...).Body))
	l.must(err)
	rows, err := book.GetRows(name)
	l.must(err)
	l.must(book.Close())
	return rows
}

func TestASettersLessonsAddUpToTheirTotal(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.race(class, 4, 2)
		l.race(class, 5, 2)
		l.race(class, 5, 2)
		for range 3 { // her average is 63⅓, which no lesson can have
			l.host.Control("new_lesson", "")
			l.host.Start("mastermind", "2")
			class[0].Move("set", "5555")
			class[1].Move("guess", "5555")
		}
		class[0].View().Want(l, "players.0.points", "380", "players.0.lesson_points", "63")
		l.wantColumn("setter_points", "190|0")
		l.host.Get("results").Want(l, "rounds.3.lines.0.points", "63", "rounds.4.lines.0.points", "64", "rounds.5.lines.0.points", "63")
		reads(l.T, class[0].Page("progress").Body, "190 points", "63 points 63 from setting", "64 points 64 from setting")
		if row := l.sheet("Progress")[1]; row[3] != "190" || row[7] != "63" || row[11] != "64" || row[15] != "63" {
			l.Errorf("the workbook has %q", row)
		}
	})
}

func TestARoleThatIsHandedOnIsCreditedAlikeInEveryFile(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben")
		l.race(class, 2, 3)
		l.host.Start("mastermind", "2")
		l.order("hand_over", "host", "")
		l.host.Move("set", "5555")
		class[0].Move("guess", "0000")
		l.host.Control("end", "")
		l.wantColumn("points", "180|80")
		l.host.Get("results").Want(l, "rounds.0.lines.0.points", "90", "rounds.1.lines.0.points", "90")
		reads(l.T, l.host.Page("results").Body, "90 1 guess · 0:00 also setter")
	})
}

func TestAGameThatIsAbandonedCountsForNeitherDealerNorGuesser(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem", "Dan")
		l.race(class, 2, 2, 2, 2)
		l.host.Control("choose_teams", "2")
		l.order("team", "2,3", "1")
		l.order("team", "4,5", "2")
		l.host.Start("highlow", "next", "format", "tables", "calls", "5")
		for table, calls := range []int{4, 5} {
			dealer, caller := class[2*table], class[2*table+1]
			dealer.Move("flip", "")
			for range calls {
				caller.Move("call", "higher")
				dealer.Move("flip", "")
			}
		}
		l.host.Control("end", "")
		l.wantColumn("setter_points", "0|0|90|0")
		if skills := l.column("round_2_skill"); !strings.HasPrefix(skills, "|||") || strings.HasSuffix(skills, "|") {
			l.Errorf("the skills are %s", skills)
		}
		l.Log("and the tables keep their players, whoever moves afterwards")
		class[3].OK(class[3].Post("team", fields{"value": 1}))
		reads(l.T, l.host.Page("results").Body, "Tables, round 2", "Cem, Dan", "!Team 2")
	})
}

func TestAPupilWhoIsMovedKeepsWhatTheyHaveJustEarned(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem", "Dan", "Eve")
		l.host.Control("choose_teams", "2")
		l.order("team", "2,3,4", "1")
		l.order("team", "5,6", "2")
		l.host.Start("mastermind", "next", "format", "tables")
		class[0].Move("set", "5555")
		class[1].Move("guess", "5555")
		l.order("team", 3, "2")
		class[1].View().Want(l, "players.1.points", "100")
		class[2].Move("guess", "5555")
		class[1].View().Want(l, "players.1.points", "100")
		l.host.Control("end", "")
		reads(l.T, l.host.Page("results").Body, "Table 1 100 Ada, Ben, Cem", "!Table 2")
	})
}

func TestOnlyThoseWhoCouldHaveComeAreAbsent(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada\nBen\nCem")
		l.race([]*client{l.host.Join("Ada")}, 2)
		l.host.Control("new_lesson", "")
		l.wait(31)
		l.host.Start("mastermind", "host")
		l.host.Move("set", "5555")
		wrong := l.host.Join("Ada")
		wrong.OK(wrong.Post("leave", nil))
		l.host.Join("Ben").Move("guess", "5555")
		l.host.OK(l.host.Post("controls", fields{"action": "end", "round": homeworkFor(l)}))
		l.host.Control("class_list", "Dan")
		l.host.Join("Dan")
		l.wantColumn("round_3_state", "missing|missing|")
		var attendance []string
		for _, row := range l.sheet("Progress")[1:] {
			attendance = append(attendance, append(row, make([]string, 6)...)[5])
		}
		if got := fmt.Sprint(attendance, len(l.sheet("Summary"))); got != "[absent present absent ] 5" {
			l.Errorf("the attendance and the summary's rows are %s", got)
		}
	})
}

func TestAWrongTapThatOnlySatThroughARoundLeavesNoTrace(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Control("class_list", "Ada\nBen\nCem")
		wrong, cem := l.host.Join("Ada"), l.host.Join("Cem")
		l.race([]*client{cem}, 2)
		for _, c := range []*client{wrong, cem} {
			c.OK(c.Post("leave", nil))
		}
		wrong.Get("").Refused(l, 403, "no_seat")
		if rows := l.sheet("Progress"); fmt.Sprint(rows[1], rows[3][:4]) != "[Ada absent] [Cem present  90]" {
			l.Errorf("the workbook has %q", rows)
		}
		if rows := l.sheet("Summary"); fmt.Sprint(rows[2]) != "[Ada]" {
			l.Errorf("the summary has %q", rows)
		}
	})
}

func TestALateCallerIsToldOfTheCallsBeforeTheyCame(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		l.host.Start("highlow", "host", "calls", "5")
		for range 4 {
			l.host.Move("flip", "")
		}
		late := l.host.Join("Ada")
		for range 2 {
			late.Move("call", l.call(true))
			l.host.Move("flip", "")
		}
		reads(l.T, late.Page("").Body, "You got 2 of 5 right", "3 calls were played while you were not in the game")
	})
}

func TestALessonAndItsFilesHaveTheTeachersDate(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) { // whose clock starts as 2000 does, in UTC
		l.race(l.host.JoinAll("Ada"), 2)
		zone := []string{"Cookie", "guessroom_zone=America/Los_Angeles"}
		reads(l.T, l.host.Do(http.MethodGet, "progress", "", zone...).Body, "31 December 1999")
		name := l.host.Do(http.MethodGet, "results.csv", "", zone...).Header.Get("Content-Disposition")
		if heading := l.sheet("Progress", zone...)[0][1]; !strings.Contains(name, "1999-12-31") || !strings.HasSuffix(heading, "31 December 1999") {
			l.Errorf("the file is %s, and the lesson %s", name, heading)
		}
		due := time.Now().Add(time.Hour).UTC().Format(time.RFC3339)
		l.host.OK(l.host.Post("rounds", fields{"game": "highlow", "way": "homework", "homework-due": "2000-01-15T08:30", "zone": "Nowhere/New", "instant": due})).Want(l, "homework.due", due)
	})
}

func TestAnArabicWorkbookRunsRightToLeftWithoutDirectionMarks(t *testing.T) {
	t.Parallel()
	inLesson(t, func(l *lesson) {
		class := l.host.JoinAll("Ada", "Ben", "Cem", "Dan")
		l.host.Control("teams", "2")
		l.race(class, 1, 2, 3, 4)
		file := l.host.Page("results.xlsx?lang=ar").Body
		book, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
		l.must(err)
		for n := range 4 {
			sheet, err := book.Open(fmt.Sprintf("xl/worksheets/sheet%d.xml", n+1))
			l.must(err)
			text, err := io.ReadAll(sheet)
			l.must(err)
			if !strings.Contains(string(text), `rightToLeft="true"`) || strings.ContainsAny(string(text), "\u2068\u2069") {
				l.Errorf("sheet %d is %s", n+1, text)
			}
		}
	})
}
