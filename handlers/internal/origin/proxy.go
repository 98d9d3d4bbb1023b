package origin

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

// Address returns the caller's IPv4 address or IPv6 network. All unreadable addresses come out the same.
func (g *Guard) Address(r *http.Request) string {
	ip, _ := netip.ParseAddr(g.clientIP(r))
	ip = ip.Unmap()
	if ip.Is6() {
		network, _ := ip.Prefix(64)
		return network.String()
	}
	return ip.String()
}

// HeedProxy gives a request the host and scheme that a trusted proxy says it came
// with. From anybody else, forwarded headers mean nothing.
func (g *Guard) HeedProxy(r *http.Request) {
	r.URL.Scheme = "" // a client can put a scheme in its request line
	relayed := r.Header.Get(echo.HeaderXForwardedFor) != ""
	if len(g.proxies) == 0 && !relayed {
		return
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // an unreadable address is in no range
	switch ip := peer.Addr().Unmap().WithZone(""); {
	case slices.ContainsFunc(g.proxies, func(p netip.Prefix) bool { return p.Contains(ip) }):
		if host := forwarded(r, "X-Forwarded-Host"); host != "" {
			r.Host = host
		}
		r.URL.Scheme = forwarded(r, echo.HeaderXForwardedProto)
	case ip.IsLoopback() && relayed:
		g.proxyHint.Do(func() {
			g.log.Warn("a proxy on this machine is not trusted, so all its callers share one address's limits. If it is yours, set --trusted-proxy " + ip.String())
		})
	}
}

// NoteMissingUpgrade tells the operator if a request that is no socket's began as one.
func (g *Guard) NoteMissingUpgrade(r *http.Request) {
	if r.Header.Get("Sec-WebSocket-Key") == "" {
		return
	}
	g.upgradeHint.Do(func() {
		g.log.Warn("a proxy drops the Upgrade header, so pages are using slower waiting requests. Have it pass Upgrade and Connection on (nginx: proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade)")
	})
}

// forwarded returns what the outermost proxy put in a header.
func forwarded(r *http.Request, name string) string {
	first, _, _ := strings.Cut(r.Header.Get(name), ",")
	return strings.ToLower(strings.TrimSpace(first))
}
