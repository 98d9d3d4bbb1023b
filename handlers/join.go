package handlers

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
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
	if r.Seat(caller(c)) == view.Host {
		return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
	}
	return s.sendJoin(c, http.StatusOK, r, views.JoinForm{Key: f["key"]})
}

// sendJoin shows the form for one room, which is nil for a pass.
func (s *Server) sendJoin(c echo.Context, status int, r *room.Room, form views.JoinForm) error {
	var seen view.View
	if r != nil {
		seen, form.Class = r.Views(room.Viewer{Who: caller(c)})[0], r.ClassList()
	}
	site := s.siteFor(c)
	site.Picker.Page = s.pageOfJoining(c, form)
	return s.sendFront(c, status, views.Join(site, seen, form))
}

func (s *Server) join(c echo.Context) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := checkCookies(c, f); err != nil {
		return s.refuseJoin(c, nil, f, err)
	}
	r, err := s.find(c, f)
	if err != nil {
		return s.refuseJoin(c, nil, f, err)
	}
	if form, asks := question(c, r, f); asks {
		return s.sendJoin(c, http.StatusOK, r, form)
	}
	t := tokenOrNew(c)
	if err := s.takeSeat(c, r, t.ID(), f); err != nil {
		return s.refuseJoin(c, r, f, err)
	}
	return s.admit(c, r, t)
}

// question returns the form that asks a browser who it is, if joining as it has
// asked might not be what is meant.
func question(c echo.Context, r *room.Room, f fields) (form views.JoinForm, asks bool) {
	form = joinForm(f)
	if !fromBrowser(c) || isPass(f) || f["claim"] != "" {
		return form, false
	}
	who := caller(c)
	switch seat := r.Seat(who); {
	case seat == view.Host: // trying the PIN out is not asking to play
		return form, !f.yes("play")
	case seat != rules.Nobody && f["instead"] == "": // it may be the next pupil
		return form, !r.Answers(who, f["name"])
	case f.yes("pick") || f.yes("another"):
		return form, false
	}
	if seat, name := r.Namesake(who, f["name"]); seat != rules.Nobody {
		form.Namesake, form.Name = seat, name
		return form, true
	}
	class := r.ClassList()
	return form, class != nil && !room.OnList(class, f["name"]) && !f.yes("unlisted")
}

func (s *Server) takeSeat(c echo.Context, r *room.Room, who sessions.ID, f fields) error {
	if isPass(f) {
		return r.Redeem(who, f.code("pin"), wantsJSON(c))
	}
	instead, _ := strconv.Atoi(f["instead"]) // anything else names no seat
	claim, _ := strconv.Atoi(f["claim"])
	claiming := claim != 0 && !wantsJSON(c)
	join := func() error {
		return r.Join(who, room.Arrival{Name: f["name"], Pick: f.yes("pick"), Instead: rules.Seat(instead), Program: wantsJSON(c), Language: s.namesFor(c)})
	}
	switch {
	case claiming:
		return s.throttleJoin(c, func() error { return r.AskForSeat(who, rules.Seat(claim)) })
	case r.Seat(who) == rules.Nobody || instead != 0:
		return s.throttleJoin(c, join)
	}
	return join()
}

func (s *Server) throttleJoin(c echo.Context, join func() error) error {
	if caller(c) != "" && !s.throttles.seats.take(string(caller(c))) {
		return rules.TooMany.Refuse("too_many_joins", "This device has joined too many times. Try again in a few seconds.")
	}
	crowded := rules.TooMany.Refuse("too_many_joins", "Too many people are joining from this network. Try again in a moment.")
	return s.throttles.joins.charge(c).attempt(crowded, join)
}

// askToJoin is for a device whose seat was removed, and which another pupil now has.
func (s *Server) askToJoin(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if err := s.throttleJoin(c, func() error { return r.AskToJoin(caller(c), f["name"]) }); err != nil {
		return s.refuseRemoved(c, r, f, err)
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, map[string]bool{"asked": true})
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
}

// refuseRemoved gives a removed device's browser the form for asking, as it was typed.
func (s *Server) refuseRemoved(c echo.Context, r *room.Room, f fields, err error) error {
	p := explain(err)
	if p == nil || wantsJSON(c) || wantsFrame(c) || !r.Removed(caller(c)) {
		return err
	}
	page := s.problemPage(c, r.ID(), p)
	if p.code != "asked" {
		page.Ask, page.Name = s.site.Room(r.ID(), "ask"), f["name"]
	}
	return s.sendFront(c, p.status, page.Page(s.siteFor(c)))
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
		r, err := s.rooms.Find(ctx, store.ByKey, f["key"])
		return r, orMissing(err, rules.Missing.Refuse("no_room", "That link no longer works. Type the PIN from the host’s screen."))
	}
	kind := store.ByPIN
	handle, missing := f.code("pin"), rules.Missing.Refuse("no_room", "No room has that PIN. Check it against the host’s screen.")
	switch {
	case strings.Trim(handle, "0123456789") != "" || (len(handle) != room.PINLength && !isPass(f)):
		return nil, errBadPIN()
	case isPass(f):
		kind = store.ByPass
		handle, missing = room.PassHandle(handle), rules.Missing.Refuse("no_room", "That code is not right. A PIN has 6 digits; a code from the host has 12.")
	}
	r, err := s.rooms.Find(ctx, kind, handle)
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

func errBadPIN() error {
	return rules.BadInput.RefuseN("bad_pin", "A PIN has %d digit.", "A PIN has %d digits.", room.PINLength)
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
	if r != nil && !isPass(f) && r.Removed(caller(c)) {
		return s.refuseRemoved(c, r, f, err)
	}
	p.setHeaders(c)
	form := joinForm(f)
	form.Problem = s.language(c).Phrase(p.phrase)
	switch {
	case r == nil || isPass(f):
		form.Field, form.Key = "pin", ""
	case p.code == "bad_name":
		form.Field = "name"
	case p.code == "locked", p.code == "room_full":
		form.Watch = r.CheckWatch() == nil
	}
	if p.code == "no_cookies" && s.site.Framable {
		form.OwnTab = s.site.Prefix + "/join?" + url.Values{"pin": {f["pin"]}, "key": {f["key"]}}.Encode()
	}
	if form.Key != "" || (r != nil && f["instead"]+f["unlisted"] != "") {
		return s.sendJoin(c, p.status, r, form)
	}
	return s.sendHome(c, p.status, form, views.Lobby{})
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
