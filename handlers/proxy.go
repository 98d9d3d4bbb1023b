package handlers

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// clientIP returns what finds a caller's address: the nearest one that is not a
// trusted proxy's. Left to itself, Echo trusts every private network, which in a
// school means the pupils.
func clientIP(proxies []netip.Prefix) echo.IPExtractor {
	options := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, p := range proxies {
		options = append(options, echo.TrustIPRange(&net.IPNet{IP: p.Masked().Addr().AsSlice(), Mask: net.CIDRMask(p.Bits(), p.Addr().BitLen())}))
	}
	return echo.ExtractIPFromXFFHeader(options...)
}

// heedProxy gives a request the host and scheme that a trusted proxy says it came
// with. From anybody else, forwarded headers mean nothing.
func (s *Server) heedProxy(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		r.URL.Scheme = "" // a client can put one in its request line
		if len(s.config.Proxies) == 0 && r.Header.Get(echo.HeaderXForwardedFor) == "" {
			return next(c)
		}
		peer, _ := netip.ParseAddrPort(r.RemoteAddr) // an unreadable one is in no range
		switch ip := peer.Addr().Unmap().WithZone(""); {
		case slices.ContainsFunc(s.config.Proxies, func(p netip.Prefix) bool { return p.Contains(ip) }):
			if host := forwarded(r, "X-Forwarded-Host"); host != "" {
				r.Host = host
			}
			r.URL.Scheme = forwarded(r, echo.HeaderXForwardedProto)
		case ip.IsLoopback() && r.Header.Get(echo.HeaderXForwardedFor) != "":
			s.proxyHint.Do(func() {
				s.config.Log.Warn("a proxy on this machine is not trusted, so all its callers share one address's limits. If it is yours, set --trusted-proxy " + ip.String())
			})
		}
		return next(c)
	}
}

// forwarded returns what the outermost proxy put in a header.
func forwarded(r *http.Request, name string) string {
	first, _, _ := strings.Cut(r.Header.Get(name), ",")
	return strings.ToLower(strings.TrimSpace(first))
}

// secure reports whether the caller's browser used HTTPS.
func secure(r *http.Request) bool { return r.TLS != nil || r.URL.Scheme == "https" }
