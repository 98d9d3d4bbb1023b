// Package export writes a room's results as files for spreadsheets.
package export

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// CSV writes one row a player. The column names are a contract.
//
// It does not use encoding/csv, which quotes only what a comma would split.
// Excel splits on semicolons in much of the world, so a name is always quoted.
func CSV(results view.Results, rated view.Skills) []byte {
	// Without the byte-order mark, Excel misreads accents.
	b := bytes.NewBufferString("\ufeffname,points,rank,seat,setter_points")
	for _, round := range results.Rounds {
		fmt.Fprintf(b, ",round_%[1]d_points,round_%[1]d_guesses,round_%[1]d_seconds,round_%[1]d_skill,round_%[1]d_luck,round_%[1]d_game", round.Number)
	}
	// These come last, so that the other columns keep their places.
	manyGames := slices.DeleteFunc(slices.Clone(results.Rounds), func(p view.Played) bool { return p.Seating == view.Together })
	for _, round := range manyGames {
		fmt.Fprintf(b, ",round_%[1]d_format,round_%[1]d_games,round_%[1]d_state", round.Number)
	}
	b.WriteString("\r\n")
	for _, p := range results.Attending() {
		fmt.Fprintf(b, `"%s",%d,%d,%d,%d`, strings.ReplaceAll(asText(p.Name), `"`, `""`), p.Points, p.Rank, p.Seat, p.Credit)
		for _, round := range results.Rounds {
			if line, ok := round.Lines[p.Seat]; ok && !line.Set {
				fmt.Fprintf(b, ",%d,%d,%.0f", line.Points, line.Guesses, line.Time.Seconds())
			} else {
				b.WriteString(",,,")
			}
			if skill := rated[round.Number][p.Seat]; skill.Rated {
				fmt.Fprintf(b, ",%d,%.2f", rules.WholeSkill(skill.Skill), roundedLuck(skill))
			} else {
				b.WriteString(",,")
			}
			b.WriteString("," + round.Game)
		}
		for _, round := range manyGames {
			if round.IsFor(p.Seat) {
				fmt.Fprintf(b, ",%s,%d,%s", round.Format, round.Efforts[p.Seat].Games, round.Handed(p.Seat))
			} else {
				fmt.Fprintf(b, ",%s,,", round.Format)
			}
		}
		b.WriteString("\r\n")
	}
	return b.Bytes()
}

func roundedLuck(skill rules.Skill) float64 {
	return math.Round(100*skill.Luck)/100 + 0 // adding 0 turns -0 into 0
}

// reinterpreted matches text that a spreadsheet would run as a formula, or turn
// into a number, a date or a truth value.
var reinterpreted = regexp.MustCompile(`^[=+\-@＝＋－＠]|^[\d(.][\d\s.,:/%()eE+\-]*$|^(?i:true|false)$`)

// innerFormula matches where a formula would start if semicolons split the name, as they
// do in spite of its quotes when a comma follows the last.
var innerFormula = regexp.MustCompile(`;([\s"]*[=+\-@＝＋－＠])`)

func asText(name string) string {
	name = innerFormula.ReplaceAllString(name, ";'$1")
	if reinterpreted.MatchString(name) {
		return "'" + name
	}
	return name
}
