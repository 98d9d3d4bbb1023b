package handlers_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"guessroom/handlers/webtest"
)

// A pupil is a client, and what the lesson's script knows that they did.
type pupil struct {
	*client
	name, seat string
	removed    bool
	there, set map[int]bool // by round
	atTables   []int        // the rounds in which the room chose the setters
}

// A term plays seeded rounds. What it does depends on nothing that the server draws.
type term struct {
	*lesson
	rng        *rand.Rand
	pupils     []*pupil
	round      int
	manyTables bool // every other round is at tables or at own pace
}

func TestSeededLessonsAreScoredFairlyAndAlikeEverywhere(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		var scores [2]string
		for i, absentee := range []bool{false, true} {
			inLesson(t, func(l *lesson) { scores[i] = playTerm(l, seed, absentee, false) })
		}
		if scores[0] != scores[1] {
			t.Errorf("seed %d: a pupil who never came has changed\n%s\nto\n%s", seed, scores[0], scores[1])
		}
	}
}

func TestSeededLessonsInEveryFormatAreScoredAlikeEverywhere(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		inLesson(t, func(l *lesson) { playTerm(l, seed, true, true) })
	}
}

// playTerm returns everybody's scores but the absentee's.
func playTerm(l *lesson, seed uint64, absentee, manyTables bool) string {
	tm := &term{lesson: l, manyTables: manyTables, rng: rand.New(rand.NewPCG(seed, 0))}
	l.host.Join("Ghost")
	l.host.Control("teams", "2")
	if !absentee {
		l.order("remove", 2, "")
	}
	for range 4 {
		tm.addPupil()
	}
	for tm.round = 1; tm.round <= 6; tm.round++ {
		tm.playRound()
	}
	for _, p := range tm.pupils {
		l.order("readmit", p.seat, "")
	}
	teams := l.host.View()
	return fmt.Sprintln(tm.check(), teams.Text("teams.0.points"), teams.Text("teams.1.points"))
}

func (tm *term) addPupil() {
	p := &pupil{name: webtest.ClassNames()[len(tm.pupils)], there: map[int]bool{tm.round: true}, set: map[int]bool{}}
	p.client = tm.host.Join(p.name)
	p.seat = p.View().Text("you.seat")
	tm.order("team", p.seat, strconv.Itoa(1+len(tm.pupils)%2))
	tm.pupils = append(tm.pupils, p)
}

func (tm *term) anyone() *pupil { return tm.pupils[tm.rng.IntN(len(tm.pupils))] }

func (tm *term) come(p *pupil) {
	if !p.removed {
		p.View()
		p.there[tm.round] = true
	}
}

func (tm *term) playRound() {
	tm.wait(31)
	for _, p := range tm.pupils {
		if tm.rng.IntN(4) > 0 {
			tm.come(p)
		}
	}
	game := strings.Fields([]string{
		"mastermind", "mastermind sides teams", "highlow calls 4", "highlow calls 4 lives 2", "bikelock mode heist", "bikelock",
	}[tm.rng.IntN(6)])
	if tm.manyTables && !slices.Contains(game, "teams") && tm.round%2 == 0 {
		tm.playAtTables(game)
		return
	}
	setter, seat := tm.host, "host"
	if p := tm.anyone(); p.there[tm.round] && tm.rng.IntN(3) > 0 {
		setter, seat, p.set[tm.round] = p.client, p.seat, true
	}
	tm.host.Start(game[0], seat, game[1:]...)
	if game[0] != "highlow" {
		setter.Move("set", "0042")
	}
	if game[0] != "mastermind" {
		tm.host.Control("advance", "")
	}
	for step := 0; step < 4 && tm.live(); step++ {
		for _, p := range tm.pupils {
			if p.there[tm.round] && tm.live() {
				tm.move(p, game[0], tm.rng.IntN(3) == 0, step)
			}
		}
		if tm.live() {
			tm.interrupt()
		}
		tm.wait(1)
		if game[0] == "highlow" || slices.Contains(game, "teams") {
			tm.host.Post("controls", fields{"action": "advance"})
		}
	}
	tm.host.Post("controls", fields{"action": "end"})
}

// playAtTables plays for a while, whoever's turn it is. The computer's secrets and the
// tables' decks are drawn, so these points differ from run to run.
func (tm *term) playAtTables(game []string) {
	format := []string{"tables", "own_pace"}[tm.rng.IntN(2)]
	tm.host.Start(game[0], "", append(game[1:], "format", format)...)
	for step := range 12 {
		for _, p := range tm.pupils {
			if !p.there[tm.round] || p.removed {
				continue
			}
			for _, move := range [][]string{{"set", "0042"}, {"flip", ""}, {"clue", ""}, {"guess", fmt.Sprint("004", step%3)}, {"call", "lower"}, {"unlock", fmt.Sprint("004", step%3)}, {"next", ""}} {
				p.Post("moves", fields{"move": move[0], "value": move[1]})
			}
		}
		if p := tm.anyone(); step%4 == 1 {
			p.removed = !p.removed
			tm.order(map[bool]string{true: "remove", false: "readmit"}[p.removed], p.seat, "")
			tm.come(p)
		}
		tm.wait(2)
	}
	tm.host.Post("controls", fields{"action": "end"})
	for _, p := range tm.pupils {
		p.atTables = append(p.atTables, tm.round)
	}
}

func (tm *term) live() bool { return tm.host.View().Text("round.over") == "false" }

// move may be refused, as a setter's is.
func (tm *term) move(p *pupil, game string, right bool, step int) {
	move, value := "guess", map[bool]string{true: "0042", false: fmt.Sprint("011", step)}[right]
	switch game {
	case "highlow":
		move, value = "call", tm.call(!right)
	case "bikelock":
		move = "unlock"
	}
	p.Post("moves", fields{"move": move, "value": value})
}

func (tm *term) interrupt() {
	switch p, roll := tm.anyone(), tm.rng.IntN(8); {
	case roll == 0 && len(tm.pupils) < 7:
		tm.addPupil()
	case roll == 1 && !p.removed:
		// The computer would deal at its own speed.
		if tm.host.View().Text("round.setter") == p.seat {
			tm.order("hand_over", "host", "")
		}
		tm.order("remove", p.seat, "")
		p.removed = true
	case roll <= 3:
		tm.order("readmit", p.seat, "")
		p.removed = false
		tm.come(p)
	case roll <= 5 && p.there[tm.round] && !p.removed:
		tm.order("hand_over", p.seat, "")
		p.set[tm.round] = true
	}
}

// check holds every place that shows a total to the CSV, and that to what was
// played. It returns the pupils' points.
func (tm *term) check() (scores []string) {
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(tm.host.Page("results.csv").Body, "\ufeff"))).ReadAll()
	tm.must(err)
	projector, watch, results := tm.host.Page("screen").Body, tm.host.Page("watch").Body, tm.host.Page("results").Body
	for _, p := range tm.pupils {
		row := rows[slices.IndexFunc(rows, func(row []string) bool { return row[0] == p.name })]
		cell := func(column string) string { return row[slices.Index(rows[0], column)] }
		total, credit := number(cell("points")), number(cell("setter_points"))
		earned := 0
		var plain, changed []int
		for round := 1; round < tm.round; round++ {
			points := cell(fmt.Sprintf("round_%d_points", round))
			counts := strings.Contains(results, fmt.Sprintf(">Round %d<", round))
			switch {
			case points != "" && (!p.there[round] || !counts):
				tm.Errorf("%s has %s in round %d, which she missed or which did not count", p.name, points, round)
			case p.set[round] && counts:
				changed = append(changed, number(points))
			case points != "":
				plain = append(plain, number(points))
			}
			earned += number(points)
			scores = append(scores, points)
		}
		if total != earned+credit || total < fairTotal(plain, changed) || changed == nil && p.atTables == nil && credit != 0 {
			tm.Errorf("%s has %d, with %d of credit, from %v and, having set, %v", p.name, total, credit, plain, changed)
		}
		pages := map[string]string{"phone": p.Page("").Body, "watch page": watch, "results": results}
		if _, line, leads := strings.Cut(projector, `id="leader-`+cell("seat")+`"`); leads {
			pages["projector"] = line
		}
		for place, page := range pages {
			if shown := regexp.MustCompile(`>\s*` + p.name + `</bdi>.*?(?:<b>|<span>· )(\d+)`).FindStringSubmatch(page); shown == nil || number(shown[1]) != total {
				tm.Errorf("the %s has %q for %s, and the CSV %d", place, shown, p.name, total)
			}
		}
		scores = append(scores, p.name, cell("points"))
	}
	return scores
}

// fairTotal gives each round with a change of role the better of what was earned
// in it and the average of the other rounds.
func fairTotal(plain, changed []int) (total int) {
	for _, points := range plain {
		total += points
	}
	average := total / max(1, len(plain))
	for _, points := range changed {
		total += max(points, average)
	}
	return total
}

// number is 0 for an empty cell.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
