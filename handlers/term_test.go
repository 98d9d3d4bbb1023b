package handlers_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestASeededTermShowsEachFigureAlikeEverywhere(t *testing.T) {
	t.Parallel()
	const lessons, rounds = 10, 3
	inLesson(t, func(l *lesson) {
		tm := &term{lesson: l, manyTables: true, rng: rand.New(rand.NewPCG(3, 0))}
		slips := l.host.Control("class_list", "Ada,Ben,Chloé,Dev,Never")
		l.host.Control("teams", "2")
		for i := range 4 {
			tm.addPupil()
			l.host.OK(tm.pupils[i].Do(http.MethodPost, "/join", "pin="+slips.Text(fmt.Sprint("codes.", i, ".code")), "Accept", "application/json"))
		}
		onTheDay := map[string]map[int]string{} // each pupil's points on their own phone, by lesson
		for n := 1; n <= lessons; n++ {
			l.host.Control("new_lesson", "")
			l.host.Control("new_lesson", "").Want(l, "lesson", fmt.Sprint(n))
			mend := tm.mixUp(n)
			for range rounds {
				tm.round++
				tm.playRound()
			}
			for _, p := range tm.pupils {
				l.order("readmit", p.seat, "")
				p.removed = false
			}
			mend()
			for _, p := range tm.pupils {
				if onTheDay[p.name] == nil {
					onTheDay[p.name] = map[int]string{}
				}
				onTheDay[p.name][n] = tm.pointsInLesson(p)
			}
		}
		tm.checkProgress(onTheDay, rounds)
		tm.catchUp()
	})
}

// mixUp has a pupil spend some lessons on another device, under a wrong name or one that is not
// listed. It returns what mends that.
func (tm *term) mixUp(lesson int) (mend func()) {
	if lesson%3 == 0 {
		return func() {}
	}
	name, action := "Never", "free_seat"
	if lesson%3 == 2 {
		name, action = "Stranger", "merge"
	}
	p := tm.anyone()
	own := *p
	p.client = tm.host.Join(name)
	p.seat = p.View().Text("you.seat")
	return func() {
		tm.order(action, p.seat, own.seat)
		p.View().Want(tm, "you.seat", own.seat)
		p.client, p.seat = own.client, own.seat
	}
}

// catchUp sets homework in the last lesson, which one pupil does in time and another a lesson later.
func (tm *term) catchUp() {
	do := func(p *pupil) {
		p.Move("guess", "00000000") // which scores, by all but one chance in a million, nothing
		tm.host.Control("end", "")
	}
	tm.wait(31)
	round := homeworkFor(tm.lesson, "seats", tm.pupils[0].seat+","+tm.pupils[1].seat)
	do(tm.pupils[0])
	tm.host.Control("new_lesson", "")
	tm.host.OK(tm.host.Post("rounds", fields{"catch_up": round}))
	do(tm.pupils[1])
	for _, p := range tm.pupils {
		if cells := strings.Count(p.Page("progress").Body, "homework done"); cells != map[bool]int{true: 1}[p == tm.pupils[0] || p == tm.pupils[1]] {
			tm.Errorf("%s has done %d homework", p.name, cells)
		}
	}
	csv := readCSV(tm.T, tm.host)
	inCSV := strings.Count(fmt.Sprint(column(csv, "round_"+round+"_state")), "done")
	if inGrid := strings.Count(tm.host.Page("progress").Body, "homework done"); inGrid != 2 || inCSV != 2 || column(csv, fmt.Sprint("round_", number(round)+1, "_state")) != nil {
		tm.Errorf("%d have done the homework in the grid and %d in the CSV, or catching up has a column", inGrid, inCSV)
	}
}

// column returns the cells under a heading, or nil if there is none.
func column(rows [][]string, heading string) (cells []string) {
	for _, row := range rows[1:] {
		if i := slices.Index(rows[0], heading); i >= 0 {
			cells = append(cells, row[i])
		}
	}
	return cells
}

// pointsInLesson holds the pupil's phone to the watch page and the JSON, and returns what she has earned.
func (tm *term) pointsInLesson(p *pupil) string {
	onPhone := regexp.MustCompile(p.name + ` · (\d+) point`).FindStringSubmatch(words(p.Page("").Body))[1]
	view := tm.host.View()
	for i := range number(view.Text("players.#")) {
		field := fmt.Sprint("players.", i, map[bool]string{true: ".points", false: ".lesson_points"}[view.Text("lesson") == "1"])
		if view.Text(fmt.Sprint("players.", i, ".name")) == p.name && view.Text(field) != onPhone {
			tm.Errorf("%s has %s on her phone, and %s in JSON", p.name, onPhone, view.Text(field))
		}
	}
	if tile := regexp.MustCompile(`class="scores".*id="t` + p.seat + `".*?<b>(\d+)`).FindStringSubmatch(tm.host.Page("watch").Body); tile != nil && tile[1] != onPhone {
		tm.Errorf("%s has %s on her phone, and %s on the watch page", p.name, onPhone, tile[1])
	}
	return fmt.Sprint(number(onPhone) - creditIn(words(p.Page("").Body)))
}

// creditIn returns the setter's credit that a page or a cell tells of. It follows the average, so only the rest stays as it was on the day.
func creditIn(text string) int {
	if match := regexp.MustCompile(`That adds (\d+)|^\d+ points? (\d+) from setting`).FindStringSubmatch(text); match != nil {
		return number(match[1] + match[2])
	}
	return 0
}

// skillIn returns what a cell of the grid says of skill.
func skillIn(cell string) string {
	return regexp.MustCompile(`skill \d+ out of 100|no better than random play`).FindString(cell)
}

func skillAsShown(inWorkbook string) string {
	switch {
	case inWorkbook == "":
		return ""
	case number(inWorkbook) <= 0:
		return "no better than random play"
	}
	return "skill " + inWorkbook + " out of 100"
}

var gridCell = regexp.MustCompile(`<td data-column="[^"]*" class="\w*">(.*?)</td>`)

func (tm *term) checkProgress(onTheDay map[string]map[int]string, rounds int) {
	book, err := excelize.OpenReader(strings.NewReader(tm.host.Page("results.xlsx").Body))
	tm.must(err)
	sheet, err := book.GetRows("Progress")
	tm.must(err)
	csv, grid, rated := readCSV(tm.T, tm.host), tm.host.Page("progress").Body, 0
	named := func(rows [][]string, name string) []string {
		return append(rows[slices.IndexFunc(rows, func(row []string) bool { return row[0] == name })], make([]string, 99)...)
	}
	if never := named(sheet, "Never"); never[1] != "absent" || never[3] != "" {
		tm.Errorf("a pupil who never came has %q", never)
	}
	for _, p := range tm.pupils {
		_, row, _ := strings.Cut(grid, `id="pupil-`+p.seat+`"`)
		row, _, _ = strings.Cut(row, "</tr>")
		cells, own := gridCell.FindAllStringSubmatch(row, -1), p.Page("progress").Body
		slices.Reverse(cells)
		if len(cells) != len(sheet[0])/4 || len(cells) < 8 {
			tm.Fatalf("the grid has %d lessons, and the workbook %d", len(cells), len(sheet[0])/4)
		}
		total := 0
		for i, cell := range cells {
			n, inSheet := number(strings.TrimPrefix(sheet[0][3+4*i], "Points ")), named(sheet, p.name)[1+4*i:]
			attendance, points, skill := inSheet[0], inSheet[2], inSheet[3]
			if day := onTheDay[p.name][n]; number(points)-creditIn(words(cell[1])) != number(day) || attendance == "absent" && points != "" {
				tm.Errorf("lesson %d: %s had %s points, and the workbook says %q", n, p.name, day, inSheet[:4])
			}
			total += number(points)
			want := map[bool]string{true: points + " point"}[points != ""]
			if !strings.HasPrefix(words(cell[1]), want) || skillIn(cell[1]) != skillAsShown(skill) || !strings.Contains(own, cell[1]) {
				tm.Errorf("lesson %d: %s has %q in the workbook, and in the grid or on her own page %s", n, p.name, inSheet[:4], cell[1])
			}
			var sum, count float64
			for round := (n-1)*rounds + 1; round <= n*rounds; round++ {
				if inCSV := named(csv, p.name)[slices.Index(csv[0], fmt.Sprint("round_", round, "_skill"))]; inCSV != "" {
					sum, count, rated = sum+float64(number(inCSV)), count+1, rated+1
				}
			}
			if count == 0 != (skill == "") || math.Abs(sum/count-float64(number(skill))) > 1 { // each was rounded
				tm.Errorf("lesson %d: %s has skill %q, and %v over %v rounds in the CSV", n, p.name, skill, sum, count)
			}
		}
		if inCSV := named(csv, p.name)[1]; total != number(inCSV) {
			tm.Errorf("%s's lessons add up to %d, and her total is %s", p.name, total, inCSV)
		}
		for _, other := range tm.pupils {
			if other != p && strings.Contains(words(own), other.name) {
				tm.Errorf("%s's page names %s", p.name, other.name)
			}
		}
	}
	if rated < 10 {
		tm.Errorf("only %d skills were compared", rated)
	}
}
