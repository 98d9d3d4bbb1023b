package handlers

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"guessroom/sessions/names"
	"guessroom/views"
	"guessroom/views/locale"
)

// The projector has a choice of its own, since it is often in the teacher's browser.
const (
	languageCookie       = "guessroom_lang"
	screenLanguageCookie = "guessroom_screen_lang"
)

func languageCookieOf(c echo.Context) string {
	if strings.HasSuffix(c.Path(), "/screen") || c.QueryParam("view") == "screen" {
		return screenLanguageCookie
	}
	return languageCookie
}

// language returns the one that the caller reads.
func (s *Server) language(c echo.Context) *locale.Language {
	if asked := c.QueryParam("lang"); asked != "" {
		return s.languages.Choose(asked)
	}
	for _, name := range []string{languageCookieOf(c), languageCookie} {
		if cookie, err := c.Cookie(name); err == nil {
			return s.languages.Choose(cookie.Value)
		}
	}
	return s.languages.Choose(c.Request().Header.Get("Accept-Language"))
}

// namesFor returns the language of the names that are made up for the caller. A program's are English.
func (s *Server) namesFor(c echo.Context) names.Language {
	if wantsJSON(c) {
		return nil
	}
	return s.language(c)
}

// rememberLanguage keeps a choice. A live page's own requests only repeat the language that it was drawn in.
func (s *Server) rememberLanguage(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Request().Method == http.MethodGet && !asksForFrames(c) && c.QueryParam("lang") != "" {
			s.setCookie(c, languageCookieOf(c), s.language(c).Tag())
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

// pageOf returns where a GET finds the page that answers a request, or the form that it came from.
func (s *Server) pageOf(c echo.Context) url.URL {
	r := c.Request()
	switch id := c.Param("id"); {
	case r.Method == http.MethodGet && !strings.HasPrefix(r.URL.Path, "//"): // which would name another site
		return url.URL{Path: r.URL.Path, RawQuery: r.URL.RawQuery}
	case strings.HasSuffix(c.Path(), "/class"):
		return url.URL{Path: s.site.Room(id, "class")}
	case id != "":
		return url.URL{Path: s.site.Room(id)}
	}
	return url.URL{Path: s.site.Home()}
}

// pageOfJoining is pageOf for a step of joining, whose room only its form names.
func (s *Server) pageOfJoining(c echo.Context, form views.JoinForm) url.URL {
	switch {
	case form.Key != "":
		return url.URL{Path: s.site.Prefix + "/join", RawQuery: url.Values{"key": {form.Key}}.Encode()}
	case form.PIN != "":
		return url.URL{Path: s.site.Home(), RawQuery: url.Values{"pin": {form.PIN}}.Encode()}
	}
	return s.pageOf(c)
}
