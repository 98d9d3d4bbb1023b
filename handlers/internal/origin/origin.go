// Package origin works out where a request came from and at which address it reached the
// server, behind whatever proxies there are, and refuses those that other sites send.
package origin

import (
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"guessroom/rules"
)

// cookieName is where the page's script notes the address in its browser.
// It shows a post to be our own when a proxy has rewritten Host. A neighbour on
// the same domain could set it too, so it counts only where nothing better does.
const cookieName = "guessroom_origin"

// A Guard knows the addresses of one server and its proxies.
type Guard struct {
	base       string // the scheme and host of the public address, if one is set
	lan        string
	proxies    []netip.Prefix
	clientIP   echo.IPExtractor
	protection *http.CrossOriginProtection
	log        *slog.Logger
	// Each hint about a proxy is logged once.
	hostHint, upgradeHint, proxyHint sync.Once
}

// NewGuard takes the public address, which may be nil; the host and port that stand in for
// localhost, which may be empty; and the proxies whose forwarded headers are believed.
func NewGuard(base *url.URL, lan string, proxies []netip.Prefix, log *slog.Logger) (*Guard, error) {
	g := &Guard{lan: lan, proxies: proxies, clientIP: clientIP(proxies), protection: http.NewCrossOriginProtection(), log: log}
	if base == nil {
		return g, nil
	}
	g.base = base.Scheme + "://" + base.Host
	return g, g.protection.AddTrustedOrigin(g.base)
}

// Check refuses a post from another site.
func (g *Guard) Check(r *http.Request) error {
	if g.protection.Check(r) == nil {
		return nil
	}
	// Over HTTPS the browser says outright which site asked. On plain HTTP, and
	// for sockets, the check can only compare Origin with Host.
	if r.Header.Get("Sec-Fetch-Site") == "" {
		noted := notedOrigin(r)
		asNoted := noted != nil && noted.String() == r.Header.Get("Origin")
		rewritten := onlyHere(r.Host) || !strings.Contains(r.Host, ".")
		if rewritten || asNoted {
			g.hostHint.Do(func() {
				g.log.Warn("a request's Origin is not its Host. If a proxy rewrites Host, have it pass Host on (nginx: proxy_set_header Host $http_host), or set --base-url", "host", r.Host)
			})
		}
		if rewritten && asNoted && g.base == "" {
			return nil
		}
	}
	return rules.NotYours.Refuse("cross_site", "That request came from another site, so it was ignored.")
}

// CheckSocket refuses a socket from another site. Check lets any GET through, but a socket
// reads and moves with the seat's cookie.
func (g *Guard) CheckSocket(r *http.Request) error {
	asPost := *r
	asPost.Method = http.MethodPost
	return g.Check(&asPost)
}

// Public returns the scheme and host at which pupils reach the server. It can
// rest on what the caller says, so it is shown to nobody else.
func (g *Guard) Public(r *http.Request) string {
	switch {
	case g.base != "":
		return g.base
	case r.TLS != nil || r.URL.Scheme == "https":
		return "https://" + r.Host
	}
	seen := notedOrigin(r)
	if seen == nil {
		seen = &url.URL{Scheme: "http", Host: r.Host}
	}
	if g.lan != "" && onlyHere(seen.Host) {
		return "http://" + g.lan
	}
	return seen.String()
}

func notedOrigin(r *http.Request) *url.URL {
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return nil
	}
	u, err := url.Parse(cookie.Value)
	if err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		return nil
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host}
}

// onlyHere reports whether a host name would lead a phone to itself.
func onlyHere(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	ip := net.ParseIP(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}
