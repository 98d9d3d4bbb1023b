package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/room"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/desk"
)

// hostScene refuses anybody but the host, and has the class list.
func (s *Server) hostScene(c echo.Context, r *room.Room) (*views.Scene, []view.Slip, error) {
	slips, err := r.Slips(caller(c))
	if err != nil {
		return nil, nil, err
	}
	seen, err := r.View(caller(c), view.Focus{})
	return s.scene(c, seen), slips, err
}

func (s *Server) classPage(c echo.Context, r *room.Room) error {
	return s.sendClass(c, r, http.StatusOK, desk.ClassForm{})
}

func (s *Server) sendClass(c echo.Context, r *room.Room, status int, page desk.ClassForm) error {
	scene, _, err := s.hostScene(c, r)
	if err != nil {
		return err
	}
	return sendPage(c, status, desk.ClassPage(scene, page))
}

// pasteClass gives the page's forms to the orders that programs use.
func (s *Server) pasteClass(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	f["action"] = "preview_class"
	if f.Yes("keep") {
		f["action"] = "class_list"
	}
	outcome, err := s.perform(r, control, caller(c), "", f)
	page := desk.ClassForm{Text: f["value"], Pasted: outcome.Pasted}
	switch p := explain(err); {
	case p != nil:
		page.Problem = s.language(c).Phrase(p.phrase)
		return s.sendClass(c, r, p.status, page)
	case err != nil:
		return err
	case f.Yes("keep"):
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID(), "class"))
	}
	return s.sendClass(c, r, http.StatusOK, page)
}

func (s *Server) slipsPage(c echo.Context, r *room.Room) error {
	scene, slips, err := s.hostScene(c, r)
	if err != nil {
		return err
	}
	return sendPage(c, http.StatusOK, desk.SlipsPage(scene, slips))
}
