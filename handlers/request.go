package handlers

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/hub"
	"guessroom/rules"
	"guessroom/sessions/view"
)

func wantsJSON(c echo.Context) bool {
	return strings.Contains(strings.ToLower(c.Request().Header.Get("Accept")), echo.MIMEApplicationJSON)
}

// wantsFrame reports whether a page's script is asking, for regions to swap in.
func wantsFrame(c echo.Context) bool { return c.Request().Header.Get("HX-Request") == "true" }

// queryInt returns a query parameter that must be a whole number, or -1 if it
// is absent.
func queryInt(c echo.Context, name string) (int, error) {
	text := c.QueryParam(name)
	if text == "" {
		return -1, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, rules.BadInput.Refuse("bad_query", "The parameter %s must be a whole number, 0 or more.", name)
	}
	return n, nil
}

// focus returns the round and table that the address names. A page's script says
// page=1 to be given JSON of what the page would show.
func focus(c echo.Context) (view.Focus, error) {
	round, roundErr := queryInt(c, "round")
	table, tableErr := queryInt(c, "table")
	f := view.Focus{Round: max(0, round), Table: max(0, table), Page: !wantsJSON(c) || c.QueryParam("page") != ""}
	pupil, pupilErr := queryInt(c, "pupil")
	if f.Round != 0 { // a board that was opened must not stay open for the next round
		f.Pupil = rules.Seat(max(0, pupil))
	}
	return f, cmp.Or(roundErr, tableErr, pupilErr)
}

// followed returns the side whose board the page asks to open, or 0. Whether it
// may is for the game's board and the seat's hand to say.
func followed(c echo.Context) int {
	side, err := queryInt(c, "board")
	if err != nil {
		return 0
	}
	return max(0, side)
}

// cursor returns how far a page without a socket has seen. Without one, its next
// frame is whole.
func cursor(c echo.Context) hub.Cursor {
	seen, _ := strconv.ParseInt(c.QueryParam("cursor"), 10, 64)
	return hub.Cursor(seen)
}

// roundNumber returns 0, which no round has, for anything but a number.
func roundNumber(c echo.Context) int {
	n, _ := strconv.Atoi(c.Param("n"))
	return n
}

func readFields(c echo.Context) (form.Fields, error) {
	return form.Read(c.Response().Writer, c.Request())
}
