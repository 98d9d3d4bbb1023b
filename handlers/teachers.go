package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/room"
	"guessroom/views/desk"
)

func (s *classRoutes) teachersPage(c echo.Context, r *room.Room) error {
	return s.sendTeachers(c, r, http.StatusOK, desk.TeachersForm{})
}

func (s *classRoutes) sendTeachers(c echo.Context, r *room.Room, status int, page desk.TeachersForm) error {
	scene, err := s.teachersScene(c, r)
	if err != nil {
		return err
	}
	page.Usernames, err = s.accounts.TeachersOf(c.Request().Context(), r.ID())
	if err != nil {
		return err
	}
	return sendPage(c, status, desk.TeachersPage(scene, page))
}

// changeTeachers gives the page's forms to the orders that programs use.
func (s *classRoutes) changeTeachers(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	f["action"] = "add_teacher"
	if f.Yes("remove") {
		f["action"] = "remove_teacher"
	}
	_, err = s.performer.perform(r, "controls", s.askerOf(c), f)
	if p := explain(err); p != nil {
		return s.sendTeachers(c, r, p.status, desk.TeachersForm{Typed: f["value"], Problem: s.language(c).Phrase(p.phrase)})
	}
	if err != nil {
		return err
	}
	switch stays, err := s.accounts.Teaches(c.Request().Context(), signInToken(c).ID(), r.ID()); {
	case err != nil:
		return err
	case !stays:
		return c.Redirect(http.StatusSeeOther, s.site.Home())
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "teachers"))
}
