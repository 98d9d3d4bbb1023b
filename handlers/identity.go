package handlers

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/api"
	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

const (
	cookieName = "guessroom"
	// lastRoomCookie lets the home page lead a player back.
	lastRoomCookie = "guessroom_room"
	cookieLife     = 365 * 24 * time.Hour
)

// token returns the caller's token, or the empty token.
func token(c echo.Context) sessions.Token {
	// Any other scheme is meant for a proxy in front of the server.
	if scheme, text, _ := strings.Cut(c.Request().Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return sessions.ParseToken(strings.TrimSpace(text))
	}
	return cookieToken(c)
}

func cookieToken(c echo.Context) sessions.Token {
	if cookie, err := c.Cookie(cookieName); err == nil {
		return sessions.ParseToken(cookie.Value)
	}
	return ""
}

// hasBearer reports whether the caller names its token itself, as only a program does.
func hasBearer(c echo.Context) bool { return token(c) != cookieToken(c) }

// fromBrowser reports whether the caller reads pages, and has been given a cookie by one.
func fromBrowser(c echo.Context) bool { return !wantsJSON(c) && !hasBearer(c) && token(c) != "" }

func caller(c echo.Context) sessions.ID { return token(c).ID() }

// counted returns whom the caller's acts are counted against.
func (s *Server) counted(c echo.Context) limit.Caller {
	return limit.Caller{Browser: string(caller(c)), Address: s.guard.Address(c.Request())}
}

// tokenOrNew returns the token under which the caller will take a seat.
func tokenOrNew(c echo.Context) sessions.Token {
	if t := token(c); t != "" {
		return t
	}
	return sessions.NewToken()
}

// admit hands the caller the token of their seat: to a program in the view, and
// to a browser in a cookie, on the way to the room.
func (s *Server) admit(c echo.Context, r *room.Room, t sessions.Token) error {
	if wantsJSON(c) {
		seen, err := r.View(t.ID(), view.Focus{})
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, api.Admission(seen, t))
	}
	s.remember(c, r, t)
	return c.Redirect(http.StatusSeeOther, s.site.Room(r.ID()))
}

// remember gives a browser its token, and the way back to a room, for another year.
func (s *Server) remember(c echo.Context, r *room.Room, t sessions.Token) {
	s.setCookie(c, cookieName, string(t))
	if !r.Solo() { // practice must not hide the way back to a lesson
		s.setCookie(c, lastRoomCookie, r.ID())
	}
}

// renew counts opening a room as using it: neither the room, if this is its host,
// nor the cookie runs out.
func (s *Server) renew(c echo.Context, r *room.Room) {
	r.Renew(caller(c))
	if fromBrowser(c) && (r.Seat(caller(c)) != rules.Nobody || r.Projects(caller(c))) {
		s.remember(c, r, token(c))
	}
}

// checkCookies refuses a form from one of our pages that comes without the cookie
// which the page set. Its seat or room could never be reached.
func checkCookies(c echo.Context, f form.Fields) error {
	if f[form.Drawn] != "" && token(c) == "" {
		return rules.BadInput.Refuse("no_cookies", "Guessroom needs a cookie to keep your seat, and this browser did not keep it. Allow cookies for this site, or use another browser, and try again.")
	}
	return nil
}

func (s *Server) setCookie(c echo.Context, name, value string) {
	cookie := &http.Cookie{ // browsers drop a Secure cookie on a classroom's plain HTTP
		Name: name, Value: value, Path: cmp.Or(s.site.Prefix, "/"), MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.guard.Public(c.Request()), "https:"),
	}
	// This is the only kind that another site's frame gets back. A browser says that it is
	// in a frame only where it takes Secure cookies.
	if s.site.Framable && c.Request().Header.Get("Sec-Fetch-Dest") == "iframe" {
		cookie.SameSite, cookie.Secure, cookie.Partitioned = http.SameSiteNoneMode, true, true
	}
	c.SetCookie(cookie)
}
