package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/room"
	"guessroom/views/desk"
)

func (s *classRoutes) levelsPage(c echo.Context, r *room.Room) error {
	return s.sendLevels(c, r, http.StatusOK, "")
}

func (s *classRoutes) sendLevels(c echo.Context, r *room.Room, status int, problem string) error {
	scene, err := s.teachersScene(c, r)
	if err != nil {
		return err
	}
	return sendPage(c, status, desk.LevelsPage(scene, problem))
}

// setLevels gives the page's form to the order that programs use.
func (s *classRoutes) setLevels(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	f["action"] = "set_level"
	_, err = s.performer.perform(r, "controls", s.askerOf(c), f)
	if p := explain(err); p != nil {
		return s.sendLevels(c, r, p.status, s.language(c).Phrase(p.phrase))
	}
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "levels")+"#ladder-"+f.Word("game"))
}
