package handlers

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// hostCookie spares a teacher typing the password for each room, in front of a
// class. It is the browser's token, signed with a key that lasts as long as the
// server runs. One made from the password would be a way to try passwords.
const hostCookie = "guessroom_host"

func (s *Server) sign(text string) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// mayHost reports whether the caller can make a room without the password.
func (s *Server) mayHost(c echo.Context) bool {
	if s.config.HostPassword == "" {
		return true
	}
	cookie, err := c.Cookie(hostCookie)
	return err == nil && hmac.Equal([]byte(cookie.Value), []byte(s.sign(string(token(c)))))
}

// passwordTries counts a browser that hosts a class already apart from its address, so that
// no pupil's guessing shuts their teacher out. It counts by the room, since a host can change tokens.
func (s *Server) passwordTries(c echo.Context) (allowance, error) {
	hosted, err := s.config.Store.Hosted(c.Request().Context(), caller(c))
	if i := slices.IndexFunc(hosted, func(r store.Summary) bool { return !r.Solo }); i >= 0 {
		return allowance{s.throttles.passwords.browser: hosted[i].ID, s.throttles.hostsPasswords: address(c)}, nil
	}
	return s.throttles.passwords.of(c), err
}

// checkPassword refuses a caller who may not host, and remembers a browser that may.
func (s *Server) checkPassword(c echo.Context, t sessions.Token, typed string) error {
	if s.mayHost(c) {
		return nil
	}
	// Phones add spaces, and keyboards differ in how they write accents.
	digest := func(password string) []byte { return []byte(s.sign(norm.NFKC.String(strings.TrimSpace(password)))) }
	tries, err := s.passwordTries(c)
	switch {
	case err != nil:
		return err
	case typed == "":
		return rules.NotYours.Refuse("bad_password", "Hosting on this server takes a password. Ask whoever runs it.")
	case tries.spent():
		return rules.TooMany.Refuse("too_many_passwords", "Too many wrong passwords have been tried. Wait a few seconds.")
	case !hmac.Equal(digest(typed), digest(s.config.HostPassword)):
		tries.take()
		return rules.NotYours.Refuse("bad_password", "That is not the password for hosting. Ask whoever runs this server.")
	}
	if !wantsJSON(c) {
		s.setCookie(c, hostCookie, s.sign(string(t)))
	}
	return nil
}
