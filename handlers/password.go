package handlers

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"guessroom/handlers/internal/limit"
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// hostCookie spares a teacher typing the password for each room, in front of a
// class. It is the browser's token, signed with a key that lasts as long as the
// server runs. A key made from the password would be a way to try passwords.
const hostCookie = "guessroom_host"

func (s *reception) sign(text string) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// mayHost reports whether the caller can make a room without the password.
func (s *reception) mayHost(c echo.Context) bool {
	if s.config.HostPassword == "" {
		return true
	}
	if t, err := s.accounts.SignedIn(c.Request().Context(), signInToken(c)); t != nil && err == nil {
		return true
	}
	cookie, err := c.Cookie(hostCookie)
	return err == nil && hmac.Equal([]byte(cookie.Value), []byte(s.sign(string(token(c)))))
}

// checkPassword refuses a caller who may not host, and remembers a browser that may.
func (s *reception) checkPassword(c echo.Context, t sessions.Token, typed string) error {
	if s.mayHost(c) {
		return nil
	}
	if typed == "" {
		return rules.NotYours.Refuse("bad_password", "Hosting on this server takes a password. Ask whoever runs it.")
	}
	// Phones add spaces, and keyboards differ in how they write accents.
	digest := func(password string) []byte { return []byte(s.sign(norm.NFKC.String(strings.TrimSpace(password)))) }
	wrong := !hmac.Equal(digest(typed), digest(s.config.HostPassword))
	if err := s.countPassword(c, wrong); err != nil {
		return err
	}
	if wrong {
		return rules.NotYours.Refuse("bad_password", "That is not the password for hosting. Ask whoever runs this server.")
	}
	if !wantsJSON(c) {
		s.setCookie(c, hostCookie, s.sign(string(t)))
	}
	return nil
}

// countPassword counts a try. A browser that hosts a class already is counted by that room,
// since a host can change tokens.
func (s *reception) countPassword(c echo.Context, wrong bool) error {
	hosted, err := s.config.Store.Hosted(c.Request().Context(), device(c))
	if err != nil {
		return err
	}
	act, who := limit.WrongPassword, s.counted(c)
	if i := slices.IndexFunc(hosted, func(r store.Summary) bool { return !r.Solo }); i >= 0 {
		act, who.Browser = limit.HostsWrongPassword, hosted[i].ID
	}
	return s.limits.Guess(act, who, wrong)
}
