package handlers

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"rsc.io/qr"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
	"guessroom/views/front"
)

// joinPage is where a join link, a pass's link or their QR codes lead.
func (s *Server) joinPage(c echo.Context) error {
	f := form.FromValues(c.QueryParams())
	if isPass(f) {
		// Opening the link must not use the pass up: chat apps open links too.
		return s.sendJoin(c, http.StatusOK, nil, front.JoinForm{Pass: f.Code("pin")})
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
	if err := r.CheckDoor(caller(c)); err != nil {
		return s.refuseJoin(c, r, f, err)
	}
	return s.sendJoin(c, http.StatusOK, r, front.JoinForm{Key: f["key"], Name: f["name"]})
}

// sendJoin shows the form for one room, which is nil for a pass.
func (s *Server) sendJoin(c echo.Context, status int, r *room.Room, typed front.JoinForm) error {
	var seen view.View
	if r != nil {
		seen, typed.Class = r.Views(room.Viewer{Who: caller(c)})[0], r.ClassList()
	}
	site := s.siteFor(c)
	site.Picker.Page = s.pageOfJoining(c, typed)
	return s.sendFront(c, status, front.Join(site, seen, typed))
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
	t := tokenOrNew(c)
	claim, allow := s.claim(c, f)
	outcome, err := r.Claim(callerOr(c, t), claim, allow)
	switch question := outcome.Question; {
	case err != nil:
		return s.refuseJoin(c, r, f, err)
	case question != nil:
		typed := joinForm(f)
		typed.Namesake, typed.Name = question.Namesake, cmp.Or(question.Name, typed.Name)
		return s.sendJoin(c, http.StatusOK, r, typed)
	}
	return s.admit(c, r, t, joinForm(f).Round)
}

// claim reads what a device asks for. A code is not counted as a new seat.
func (s *Server) claim(c echo.Context, f form.Fields) (room.Claim, room.Allowance) {
	if isPass(f) {
		allow := func(take func() error) error { return s.limits.Attempt(limit.Join, s.counted(c), take) }
		return room.Claim{Code: f.Code("pin"), Program: wantsJSON(c)}, allow
	}
	instead, _ := strconv.Atoi(f["instead"]) // anything else names no seat
	claim := room.Claim{
		Name: f["name"], Pick: f.Yes("pick"), Instead: rules.Seat(instead), Program: wantsJSON(c), Language: s.namesFor(c),
		Unsure: fromBrowser(c), HostPlays: f.Yes("play"), Another: f.Yes("another"), Unlisted: f.Yes("unlisted"),
	}
	if !claim.Program {
		seat, _ := strconv.Atoi(f["claim"])
		claim.Seat = rules.Seat(seat)
	}
	return claim, s.joinAllowance(c)
}

func (s *Server) joinAllowance(c echo.Context) room.Allowance {
	return func(join func() error) error {
		if who := device(c); who != "" {
			if err := s.limits.CountBrowser(limit.NewSeat, string(who)); err != nil {
				return err
			}
		}
		return s.limits.Attempt(limit.Join, s.counted(c), join)
	}
}

// askToJoin is for a device whose seat was removed, and which another pupil now has.
func (s *Server) askToJoin(c echo.Context, r *room.Room) error {
	f, err := readFields(c)
	if err != nil {
		return err
	}
	if _, err := r.Claim(caller(c), room.Claim{AskHost: true, Name: f["name"]}, s.joinAllowance(c)); err != nil {
		return s.refuseRemoved(c, r, f, err)
	}
	if wantsJSON(c) {
		return c.JSON(http.StatusOK, map[string]bool{"asked": true})
	}
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
}

// refuseRemoved gives a removed device's browser the form for asking, as it was typed.
func (s *Server) refuseRemoved(c echo.Context, r *room.Room, f form.Fields, err error) error {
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
func hasKey(f form.Fields) bool { return len(f["key"]) > room.CodeLength }

func isPass(f form.Fields) bool { return !hasKey(f) && len(f.Code("pin")) == room.CodeLength }

func joinForm(f form.Fields) front.JoinForm {
	round, _ := strconv.Atoi(f["round"]) // anything else names no round
	return front.JoinForm{PIN: f["pin"], Key: f["key"], Name: f["name"], Round: round}
}

// find returns the room that the request's key, PIN or pass opens.
func (s *Server) find(c echo.Context, f form.Fields) (*room.Room, error) {
	if hasKey(f) { // too long to guess, so not throttled
		r, err := s.findBy(c, store.ByKey, f["key"])
		return r, orMissing(err, rules.Missing.Refuse("no_room", "That link no longer works. Type the PIN from the host’s screen."))
	}
	kind, guess := store.ByPIN, limit.WrongPIN
	handle, missing := f.Code("pin"), rules.Missing.Refuse("no_room", "No room has that PIN. Check it against the host’s screen.")
	switch digits := strings.Trim(handle, "0123456789") == ""; {
	case digits && !isPass(f) && len(handle) >= (room.PINLength+room.CodeLength)/2:
		return nil, rules.BadInput.Refuse("bad_pin", "Your own code has %[1]d digits, and that has %[2]d. Check it against your slip.", room.CodeLength, len(handle))
	case !digits || (len(handle) != room.PINLength && !isPass(f)):
		return nil, errBadPIN()
	case isPass(f):
		kind, guess = store.ByPass, limit.WrongCode
		handle, missing = room.CodeHandle(handle), rules.Missing.Refuse("no_room", "That code is not right. A PIN has 6 digits; a code from the host has 12.")
	}
	r, err := s.findBy(c, kind, handle)
	if err == nil && r.Seat(caller(c)) != rules.Nobody {
		return r, nil
	}
	if err := s.countGuess(c, guess, errors.Is(err, store.ErrNoRoom)); err != nil {
		return nil, err
	}
	return r, orMissing(err, missing)
}

// countGuess counts a try at a PIN or a code, and tells the operator of an address that keeps getting them wrong.
func (s *Server) countGuess(c echo.Context, act limit.Act, wrong bool) error {
	who := s.counted(c)
	err := s.limits.Guess(act, who, wrong)
	if err != nil && s.limits.AddressIsSpent(act, who.Address) {
		s.guessing.Do(func() {
			s.config.Log.Warn("somebody may be guessing PINs or codes, so their address is being slowed", "address", who.Address)
		})
	}
	return err
}

func (s *Server) findBy(c echo.Context, kind store.HandleKind, handle string) (*room.Room, error) {
	r, err := s.rooms.Find(c.Request().Context(), kind, handle)
	if err != nil {
		return nil, err
	}
	return r, s.identify(c, r)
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
func (s *Server) refuseJoin(c echo.Context, r *room.Room, f form.Fields, err error) error {
	p := explain(err)
	if p == nil || wantsJSON(c) {
		return err
	}
	if r != nil && !isPass(f) && r.Removed(caller(c)) {
		return s.refuseRemoved(c, r, f, err)
	}
	typed := joinForm(f)
	typed.Problem = s.language(c).Phrase(p.phrase)
	switch {
	case r == nil || isPass(f):
		typed.Field, typed.Key = "pin", ""
	case p.code == "no_lesson":
		r, typed.Field, typed.Key, typed.PIN = nil, "pin", "", ""
	case p.code == "bad_name":
		typed.Field = "name"
	case p.code == "locked", p.code == "room_full":
		typed.Watch = r.CheckWatch() == nil
	}
	if p.code == "no_cookies" && s.site.Framable {
		typed.OwnTab = s.site.Prefix + "/join?" + url.Values{"pin": {f["pin"]}, "key": {f["key"]}}.Encode()
	}
	if typed.Key != "" || (r != nil && f["instead"]+f["unlisted"] != "") {
		return s.sendJoin(c, p.status, r, typed)
	}
	return s.sendHome(c, p.status, typed, front.Lobby{})
}

func (s *Server) leave(c echo.Context, r *room.Room) error {
	if _, err := r.Do(room.Request{Who: caller(c)}, room.Leave{}); err != nil {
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
	if pass := c.QueryParam("pass"); len(pass) == room.CodeLength {
		link = site.PassLink(pass)
	}
	// The lowest correction gives the largest squares, to scan from the back row.
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/png", code.PNG())
}

// admit hands the caller the token of their seat: to a program in the view, and
// to a browser in a cookie, on the way to the room. The round, unless it is 0, is one whose link they have followed.
func (s *Server) admit(c echo.Context, r *room.Room, t sessions.Token, round int) error {
	if wantsJSON(c) {
		seen, err := r.View(callerOr(c, t), view.Focus{})
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, api.Admission(seen, t))
	}
	s.remember(c, r, t)
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID())+wayIn(r.Views(room.Viewer{Who: callerOr(c, t), Focus: view.Focus{Page: true}})[0], round))
}

// wayIn returns the query of the page that a pupil has come for: the homework whose link they
// have followed, or outside a lesson the first that they have not done.
func wayIn(seen view.View, round int) string {
	for _, hw := range seen.Homework {
		if hw.Round == round || round == 0 && seen.Shut && !hw.Effort.Done && hw.Pupils == nil {
			return "?round=" + strconv.Itoa(hw.Round)
		}
	}
	return ""
}
