package handlers

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
	"guessroom/views"
	"guessroom/views/locale"
)

// originCookie is where the page's script notes the address in its browser.
// It shows a post to be our own when a proxy has rewritten Host. A neighbour on
// the same domain could set it too, so it counts only where nothing better does.
const originCookie = "guessroom_origin"

func (s *Server) refuseCrossSite(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.checkOrigin(c.Request()); err != nil {
			return err
		}
		return next(c)
	}
}

func (s *Server) checkOrigin(r *http.Request) error {
	if s.origins.Check(r) == nil {
		return nil
	}
	// Over HTTPS the browser says outright which site asked. On plain HTTP, and
	// for sockets, the check can only compare Origin with Host.
	if r.Header.Get("Sec-Fetch-Site") == "" {
		noted, rewritten := notedOrigin(r), onlyHere(r.Host) || !strings.Contains(r.Host, ".")
		ours := rewritten && s.config.BaseURL == nil && noted != nil && noted.String() == r.Header.Get("Origin")
		if rewritten || noted != nil && noted.String() == r.Header.Get("Origin") {
			s.hostHint.Do(func() {
				s.config.Log.Warn("a request's Origin is not its Host. If a proxy rewrites Host, have it pass Host on (nginx: proxy_set_header Host $http_host), or set --base-url", "host", r.Host)
			})
		}
		if ours {
			return nil
		}
	}
	return rules.NotYours.Refuse("cross_site", "That request came from another site, so it was ignored.")
}

func notedOrigin(r *http.Request) *url.URL {
	cookie, err := r.Cookie(originCookie)
	if err != nil {
		return nil
	}
	u, err := url.Parse(cookie.Value)
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host}
}

// origin returns the scheme and host at which pupils reach the server. It can
// rest on what the caller says, so it is shown to nobody else.
func (s *Server) origin(c echo.Context) string {
	if base := s.config.BaseURL; base != nil {
		return base.Scheme + "://" + base.Host
	}
	r := c.Request()
	seen := notedOrigin(r)
	switch {
	case secure(r):
		return "https://" + r.Host
	case seen == nil:
		seen = &url.URL{Scheme: "http", Host: r.Host}
	}
	if s.config.LAN != "" && onlyHere(seen.Host) {
		return "http://" + s.config.LAN
	}
	return seen.String()
}

// onlyHere reports whether a host name would lead a phone to itself.
func onlyHere(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	ip := net.ParseIP(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// siteFor returns the server as the caller reaches it.
func (s *Server) siteFor(c echo.Context) views.Site {
	site := s.siteAt(s.origin(c), s.language(c))
	site.Picker = &views.Picker{Languages: s.languages.All(), Page: s.pageOf(c)}
	return site
}

func (s *Server) siteAt(origin string, l *locale.Language) views.Site {
	site := s.site
	site.Origin, site.Language = origin, l
	return site
}
