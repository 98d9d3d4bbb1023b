package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
)

func (s *Server) progressPage(c echo.Context, r *room.Room) error {
	s.renew(c, r)
	progress, err := r.Progress(c.Request().Context(), caller(c))
	if err != nil {
		return err
	}
	seen, err := r.View(caller(c), view.Focus{})
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, views.ProgressPage(s.scene(c, seen), progress))
}

func (s *Server) standingsPage(c echo.Context, r *room.Room) error {
	v, err := visit(c, r)
	if err != nil {
		return err
	}
	standings, err := r.Standings(c.Request().Context(), roundNumber(c))
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return c.JSON(http.StatusOK, toStandingsJSON(standings))
	}
	return sendPage(c, http.StatusOK, views.StandingsPage(s.pastScene(c, v, view.View{Public: standings.Public}), standings))
}
