package handlers

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"guessroom/views"
	"guessroom/views/front"
)

// siteFor returns the server as the caller reaches it.
func (s *Server) siteFor(c echo.Context) views.Site {
	site := s.site
	site.Origin, site.Language = s.guard.Public(c.Request()), s.language(c)
	site.Picker = &views.Picker{Languages: s.languages.All(), Page: s.pageOf(c)}
	return site
}

// pageOf returns where a GET finds the page that answers a request, or the form that it came from.
func (s *Server) pageOf(c echo.Context) url.URL {
	r := c.Request()
	switch id := c.Param("id"); {
	case r.Method == http.MethodGet && !strings.HasPrefix(r.URL.Path, "//"): // two slashes would name another site
		return url.URL{Path: r.URL.Path, RawQuery: r.URL.RawQuery}
	case s.is(c, ownForm):
		return url.URL{Path: r.URL.Path}
	case id != "":
		return url.URL{Path: s.site.Room(id)}
	}
	return url.URL{Path: s.site.Home()}
}

// pageOfJoining is pageOf for a step of joining, whose room only its form names.
func (s *Server) pageOfJoining(c echo.Context, typed front.JoinForm) url.URL {
	switch {
	case typed.Key != "":
		return url.URL{Path: s.site.Prefix + "/join", RawQuery: url.Values{"key": {typed.Key}}.Encode()}
	case typed.PIN != "":
		return url.URL{Path: s.site.Home(), RawQuery: url.Values{"pin": {typed.PIN}}.Encode()}
	}
	return s.pageOf(c)
}
