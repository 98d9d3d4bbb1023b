package handlers

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"guessroom/rules"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/views"
)

// joinPage is where a join link, a pass's link or their QR codes lead.
func (s *Server) joinPage(c echo.Context) error {
	f := formFields(c.QueryParams())
	if isPass(f) {
		// Opening the link must not use the pass up: chat apps open links too.
		return s.sendJoin(c, http.StatusOK, nil, views.JoinForm{Pass: f.code("pin")})
	}
	if !hasKey(f) {
		return s.home(c)
	}
	r, err := s.find(c, f)
	if err != nil {
		return s.refuseJoin(c, nil, f, err)
	}
	return s.sendJoin(c, http.StatusOK, r, views.JoinForm{Key: f["key"]})
}

// sendJoin shows the form for one room, which is nil for a pass.
func (s *Server) sendJoin(c echo.Context, status int, r *room.Room, form views.JoinForm) error {
	var view room.View
	if r != nil {
		view = r.Views(caller(c))[0]
	}
	if view.You != nil && view.You.Seat == room.Host && form.Problem == "" {
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
	}
	s.setCookie(c, cookieName, string(tokenOrNew(c)))
	return sendPage(c, status, views.Join(s.siteFor(c), view, form))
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
	instead, _ := strconv.Atoi(f["instead"]) // anything else names no seat
	arrival := room.Arrival{Name: f["name"], Pick: f.yes("pick"), Instead: rules.Seat(instead), Program: wantsJSON(c)}
	switch seat := r.Seat(t.ID()); {
	case isPass(f):
		err = r.Redeem(t.ID(), f.code("pin"))
	case (seat == rules.Nobody || instead != 0) && caller(c) != "" && !s.throttles.seats.take(string(caller(c))):
		err = rules.TooMany.Refuse("too_many_joins", "This device has joined too many times. Try again in a few seconds.")
	case seat == rules.Nobody && !s.throttles.joins.take(address(c)):
		err = rules.TooMany.Refuse("too_many_joins", "Too many people are joining from this network. Try again in a moment.")
	case seat != rules.Nobody && seat != room.Host && instead == 0 && !wantsJSON(c) && (arrival.Pick || arrival.Name != "") && !r.Answers(t.ID(), arrival.Name):
		// Another name on a device that has a seat may be the next pupil.
		return s.sendJoin(c, http.StatusOK, r, joinForm(f))
	default:
		err = r.Join(t.ID(), arrival)
	}
	if err != nil {
		return s.refuseJoin(c, r, f, err)
	}
	return s.admit(c, r, t)
}

// hasKey is false for anything as short as a PIN, which must not dodge the throttle.
func hasKey(f fields) bool { return len(f["key"]) > room.PassLength }

func isPass(f fields) bool { return !hasKey(f) && len(f.code("pin")) == room.PassLength }

func joinForm(f fields) views.JoinForm {
	return views.JoinForm{PIN: f["pin"], Key: f["key"], Name: f["name"]}
}

// find returns the room that the request's key, PIN or pass opens.
func (s *Server) find(c echo.Context, f fields) (*room.Room, error) {
	ctx := c.Request().Context()
	if hasKey(f) { // too long to guess, so not throttled
		r, err := s.rooms.FindBy(ctx, store.ByKey, f["key"])
		return r, orMissing(err, rules.Missing.Refuse("no_room", "That link no longer works. Type the PIN from the host’s screen."))
	}
	kind := store.ByPIN
	handle, missing := f.code("pin"), rules.Missing.Refuse("no_room", "No room has that PIN. Check it against the host’s screen.")
	switch {
	case strings.Trim(handle, "0123456789") != "" || (len(handle) != room.PINLength && !isPass(f)):
		return nil, rules.BadInput.RefuseN("bad_pin", "A PIN has %d digit.", "A PIN has %d digits.", room.PINLength)
	case isPass(f):
		kind = store.ByPass
		handle, missing = room.PassHandle(handle), rules.Missing.Refuse("no_room", "That code is not right. A PIN has 6 digits; a code from the host has 12.")
	}
	r, err := s.rooms.FindBy(ctx, kind, handle)
	if err == nil && r.Seat(caller(c)) != rules.Nobody {
		return r, nil
	}
	tries := s.throttles.pins.of(c)
	if tries.spent() {
		return nil, rules.TooMany.Refuse("too_many_pins", "Too many wrong PINs have been tried. Wait a few seconds, or scan the QR code.")
	}
	if errors.Is(err, store.ErrNoRoom) {
		tries.take()
	}
	return r, orMissing(err, missing)
}

func orMissing(err, missing error) error {
	if errors.Is(err, store.ErrNoRoom) {
		return missing
	}
	return err
}

// refuseJoin shows a browser its form again, as it was typed, with the reason.
// The room is nil if it was not found.
func (s *Server) refuseJoin(c echo.Context, r *room.Room, f fields, err error) error {
	p := explain(err)
	if p == nil || wantsJSON(c) {
		return err
	}
	p.setHeaders(c)
	form := joinForm(f)
	form.Problem = s.language(c).Phrase(p.phrase)
	switch {
	case r == nil || isPass(f):
		form.Field, form.Key = "pin", ""
	case p.code == "bad_name":
		form.Field = "name"
	}
	if form.Key != "" || (r != nil && f["instead"] != "") {
		return s.sendJoin(c, p.status, r, form)
	}
	return s.sendHome(c, p.status, form, "")
}

func (s *Server) leave(c echo.Context, r *room.Room) error {
	if err := r.Leave(caller(c)); err != nil {
		return err
	}
	return s.sendAway(c, "left")
}

// qrCode draws the room's join link, or with ?pass= that pass's link.
func (s *Server) qrCode(c echo.Context, r *room.Room) error {
	_, joining, err := r.Screen(caller(c))
	if err != nil {
		return err
	}
	site := s.siteFor(c)
	link := site.JoinLink(joining.Key)
	if pass := c.QueryParam("pass"); len(pass) == room.PassLength {
		link = site.PassLink(pass)
	}
	// The lowest correction gives the largest squares, to scan from the back row.
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/png", code.PNG())
}
