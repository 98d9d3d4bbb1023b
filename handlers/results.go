package handlers

import (
	"bytes"
	"fmt"
	"math"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/views"
)

func (s *Server) resultsPage(c echo.Context, r *room.Room) error {
	results, err := r.Results(caller(c))
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, views.Results(s.siteFor(c), s.config.Games, results))
}

func (s *Server) resultsFile(c echo.Context, r *room.Room) error {
	results, err := r.Results(caller(c))
	if err != nil {
		return err
	}
	skills, err := r.Skills(c.Request().Context(), results.Rounds)
	if err != nil {
		return err
	}
	name := strings.Join(strings.Fields("Guessroom "+results.Title+" "+time.Now().Format(time.DateOnly)), " ") + ".csv"
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", resultsCSV(results, skills))
}

// resultsCSV writes one row a player. The column names are a contract.
//
// It does not use encoding/csv, which quotes only what a comma would split.
// Excel splits on semicolons in much of the world, so a name is always quoted.
func resultsCSV(results room.Results, skills map[int]map[rules.Seat]rules.Skill) []byte {
	// Without the byte-order mark, Excel misreads accents.
	b := bytes.NewBufferString("\ufeffname,points,rank,seat,setter_points")
	for _, round := range results.Rounds {
		fmt.Fprintf(b, ",round_%[1]d_points,round_%[1]d_guesses,round_%[1]d_seconds,round_%[1]d_skill,round_%[1]d_luck,round_%[1]d_game", round.Number)
	}
	b.WriteString("\r\n")
	for _, p := range results.Players {
		fmt.Fprintf(b, `"%s",%d,%d,%d,%d`, strings.ReplaceAll(asText(p.Name), `"`, `""`), p.Points, p.Rank, p.Seat, p.Credit)
		for _, round := range results.Rounds {
			if line, ok := round.Lines[p.Seat]; ok && !line.Set {
				fmt.Fprintf(b, ",%d,%d,%.0f", line.Points, line.Guesses, line.Time.Seconds())
			} else {
				b.WriteString(",,,")
			}
			if skill := skills[round.Number][p.Seat]; skill.Rated {
				fmt.Fprintf(b, ",%.0f,%.2f", skill.Skill, math.Round(100*skill.Luck)/100+0) // adding 0 turns -0 into 0
			} else {
				b.WriteString(",,")
			}
			b.WriteString("," + round.Game)
		}
		b.WriteString("\r\n")
	}
	return b.Bytes()
}

// reinterpreted matches text that a spreadsheet would run as a formula, or turn
// into a number, a date or a truth value.
var reinterpreted = regexp.MustCompile(`^[=+\-@＝＋－＠]|^[\d(.][\d\s.,:/%()eE+\-]*$|^(?i:true|false)$`)

func asText(name string) string {
	if reinterpreted.MatchString(name) {
		return "'" + name
	}
	return name
}
