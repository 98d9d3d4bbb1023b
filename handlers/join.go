package handlers

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/views"
)

const pinLength = 6

// joinPage is where a join link or QR code leads.
func (s *Server) joinPage(c echo.Context) error {
	f := formFields(c.QueryParams())
	if f["key"] == "" {
		return s.home(c)
	}
	r, err := s.find(c, f)
	if err != nil {
		return s.refuseJoin(c, nil, f, err)
	}
	if _, err := r.View(caller(c)); err == nil {
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
	}
	s.setCookie(c, cookieName, string(tokenOrNew(c)))
	return sendPage(c, http.StatusOK, views.Join(s.site, r.Watch().Title, views.JoinForm{Key: f["key"]}))
}

func (s *Server) join(c echo.Context) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	r, err := s.find(c, f)
	if err != nil {
		return s.refuseJoin(c, nil, f, err)
	}
	t := tokenOrNew(c)
	if err := r.Join(t.ID(), f["name"]); err != nil {
		return s.refuseJoin(c, r, f, err)
	}
	return s.admit(c, r, t)
}

// find returns the room that the request's key or PIN opens.
func (s *Server) find(c echo.Context, f fields) (*room.Room, error) {
	handle, missing := f["key"], "That link no longer works. Type the PIN from the host’s screen."
	if len(handle) <= pinLength {
		handle, missing = f.code("pin"), "No room has that PIN. Check it against the host’s screen."
		if len(handle) != pinLength || strings.Trim(handle, "0123456789") != "" {
			return nil, rules.BadInput.Refuse("bad_pin", "A PIN has %d digits.", pinLength)
		}
	}
	r, err := s.rooms.Find(c.Request().Context(), handle)
	if errors.Is(err, store.ErrNoRoom) {
		return nil, rules.Missing.Refuse("no_room", "%s", missing)
	}
	return r, err
}

// refuseJoin shows a browser its form again, as it was typed, with the reason.
// The room is nil if it was not found.
func (s *Server) refuseJoin(c echo.Context, r *room.Room, f fields, err error) error {
	p := explain(err)
	if p == nil || wantsJSON(c) {
		return err
	}
	form := views.JoinForm{PIN: f["pin"], Name: f["name"], Problem: p.Message}
	switch {
	case r == nil:
		form.Field = "pin"
	case p.Code == "bad_name":
		form.Field = "name"
	}
	if r != nil && f["key"] != "" {
		form.Key = f["key"]
		return sendPage(c, p.status, views.Join(s.site, r.Watch().Title, form))
	}
	return s.sendHome(c, p.status, form)
}

func (s *Server) qrCode(c echo.Context, r *room.Room) error {
	view, err := r.HostView(caller(c))
	if err != nil {
		return err
	}
	// The lowest correction gives the largest squares, to scan from the back row.
	code, err := qr.Encode(s.siteAt(s.origin(c)).JoinLink(view.You.Desk.Key), qr.L)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/png", code.PNG())
}
