package handlers

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"guessroom/handlers/internal/form"
	"guessroom/handlers/internal/limit"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
)

const (
	cookieName = "guessroom"
	// lastRoomCookie lets the home page lead a player back.
	lastRoomCookie = "guessroom_room"
	// signInCookie stands beside the browser's own token, so that signing in or out loses no seat.
	signInCookie = "guessroom_teacher"
	cookieLife   = 365 * 24 * time.Hour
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

// signInToken returns the token with which the caller may be signed in, or the empty token.
func signInToken(c echo.Context) sessions.Token {
	t := token(c)
	if cookie, err := c.Cookie(signInCookie); err == nil && !hasBearer(c) {
		t = sessions.ParseToken(cookie.Value)
	}
	if !t.MaySignIn() {
		return ""
	}
	return t
}

// device returns who the caller is outside any room.
func device(c echo.Context) sessions.ID { return token(c).ID() }

const callerKey = "caller"

// caller returns who the caller is to the room in which the request has been identified.
func caller(c echo.Context) sessions.ID {
	if who, ok := c.Get(callerKey).(sessions.ID); ok {
		return who
	}
	return device(c)
}

// identify notes who the caller is to the room that the request is about.
func (s *reception) identify(c echo.Context, r *room.Room) error {
	who, err := s.callerIn(c, r, signInToken(c))
	c.Set(callerKey, who)
	return err
}

// callerIn returns sessions.Teachers if a token is signed in as one of a room's, and otherwise the caller's device.
func (s *reception) callerIn(c echo.Context, r *room.Room, signedIn sessions.Token) (sessions.ID, error) {
	teaches, err := s.accounts.Teaches(c.Request().Context(), signedIn.ID(), r.ID())
	if err != nil || !teaches {
		return device(c), err
	}
	return sessions.Teachers, r.Entrust() // the room may just have been given to them
}

// callerOr is caller for a request that may have come without a token, and is to be given this one.
func callerOr(c echo.Context, t sessions.Token) sessions.ID { return cmp.Or(caller(c), t.ID()) }

// counted returns whom the caller's acts are counted against.
func (s *reception) counted(c echo.Context) limit.Caller {
	return limit.Caller{Browser: string(device(c)), Address: s.guard.Address(c.Request())}
}

// tokenOrNew returns the token under which the caller will take a seat.
func tokenOrNew(c echo.Context) sessions.Token {
	if t := token(c); t != "" {
		return t
	}
	return sessions.NewToken()
}

// remember gives a browser its token, and the way back to a room, for another year.
func (s *reception) remember(c echo.Context, r *room.Room, t sessions.Token) {
	s.setCookie(c, cookieName, string(t))
	if !r.Solo() { // practice must not hide the way back to a lesson
		s.setCookie(c, lastRoomCookie, r.ID())
	}
}

// renew counts opening a room as using it: neither the room, if this is its host,
// nor the cookie runs out.
func (s *reception) renew(c echo.Context, r *room.Room) {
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

func (s *reception) setCookie(c echo.Context, name, value string) {
	s.setCookieFor(c, name, value, cookieLife)
}

// setCookieFor takes a life of 0 for until the browser closes, and one below 0 to remove the cookie.
func (s *reception) setCookieFor(c echo.Context, name, value string, life time.Duration) {
	cookie := &http.Cookie{ // browsers drop a Secure cookie on a classroom's plain HTTP
		Name: name, Value: value, Path: cmp.Or(s.site.Prefix, "/"), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.guard.Public(c.Request()), "https:"),
	}
	// This is the only kind that another site's frame gets back. A frame of the same site would
	// be sent both kinds, and could not tell which is newer.
	if s.inForeignFrame(c) {
		cookie.SameSite, cookie.Secure, cookie.Partitioned = http.SameSiteNoneMode, true, true
	}
	c.SetCookie(cookie)
}

// giveToken gives a browser its token before its first form, so that a double tap takes only one seat.
func (s *reception) giveToken(c echo.Context) {
	if !hasBearer(c) {
		s.setCookie(c, cookieName, string(tokenOrNew(c)))
	}
}

// framedCookie marks a frame as being on another site, since only its first request comes from there.
const framedCookie = "guessroom_framed"

// inForeignFrame is false where a browser takes no Secure cookies, since there it does not say that it is in a frame.
func (s *reception) inForeignFrame(c echo.Context) bool {
	h := c.Request().Header
	_, unmarked := c.Cookie(framedCookie)
	return s.site.Framable && h.Get("Sec-Fetch-Dest") == "iframe" && (h.Get("Sec-Fetch-Site") == "cross-site" || unmarked == nil)
}

func (s *reception) markForeignFrame(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if s.inForeignFrame(c) {
			s.setCookie(c, framedCookie, "1")
		}
		return next(c)
	}
}
