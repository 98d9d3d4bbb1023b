package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/names"
	"guessroom/views/locale"
)

// The projector has a choice of its own, since it is often in the teacher's browser.
const (
	languageCookie       = "guessroom_lang"
	screenLanguageCookie = "guessroom_screen_lang"
)

func (s *reception) languageCookieOf(c echo.Context) string {
	if s.is(c, projected) || c.QueryParam("view") == "screen" {
		return screenLanguageCookie
	}
	return languageCookie
}

// language returns the language that the caller reads.
func (s *reception) language(c echo.Context) *locale.Language {
	if asked := c.QueryParam("lang"); asked != "" {
		return s.languages.Choose(asked)
	}
	for _, name := range []string{s.languageCookieOf(c), languageCookie} {
		if cookie, err := c.Cookie(name); err == nil {
			return s.languages.Choose(cookie.Value)
		}
	}
	return s.languages.Choose(c.Request().Header.Get("Accept-Language"))
}

// namesFor returns the language of the names that are made up for the caller. A program's are English.
func (s *reception) namesFor(c echo.Context) names.Language {
	if wantsJSON(c) {
		return nil
	}
	return s.language(c)
}

// rememberLanguage keeps a choice. A live page's own requests only repeat the language that it was drawn in.
func (s *reception) rememberLanguage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().Method == http.MethodGet && !s.is(c, live) && c.QueryParam("lang") != "" {
			s.setCookie(c, s.languageCookieOf(c), s.language(c).Tag())
		}
		return next(c)
	}
}

// asksOnlyLanguage reports whether the address has no other query.
func asksOnlyLanguage(c echo.Context) bool {
	query := c.Request().URL.Query()
	query.Del("lang")
	return len(query) == 0
}
