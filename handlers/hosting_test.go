package handlers_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestOnlyThoseWhoKnowThePasswordHost(t *testing.T) {
	t.Parallel()
	visitor := &client{T: t, Base: webtest.Serve(t, func(c *handlers.Config) { c.HostPassword = "café noir" }).Base}
	for _, password := range []string{"", "café", "CAFÉ NOIR"} {
		visitor.Post("/rooms", fields{"password": password}).Refused(t, 403, "bad_password")
	}
	visitor.Do("POST", "/rooms", "", "Accept", "application/json", "Cookie", "guessroom_host=").Refused(t, 403, "bad_password")
	visitor.OK(visitor.Post("/practice", fields{"game": "highlow"}))
	teacher := visitor.Stranger().Open(fields{"password": "cafe\u0301 noir "})
	teacher.Join("Ada")

	for tries := 0; visitor.Post("/rooms", fields{"password": "guess"}).Status != 429; tries++ {
		if tries > 100 {
			t.Fatal("guessing is never slowed")
		}
	}
	teacher.Open(fields{"password": "café noir"})
}

func TestForwardedHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for proxy, trusted := range map[string]bool{"127.0.0.0/8": true, "10.0.0.0/8": false} {
		s := webtest.Serve(t, func(c *handlers.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix(proxy)} })
		host := webtest.Host(t, s.Base)
		forwarded := []string{"X-Forwarded-Proto", "https", "X-Forwarded-Host", "school.example"}
		link := strings.Contains(host.Do("GET", "", "", forwarded...).Body, "https://school.example/join?key=")
		cookie := strings.Contains(host.Do("POST", "/rooms", "", forwarded...).Header.Get("Set-Cookie"), "Secure")

		// A pupil can write the start of the header, but the proxy writes its end.
		miss := func(from string) bool {
			return host.Stranger().Do("POST", "/join", "pin=000000", "Accept", "application/json", "X-Forwarded-For", from).Status == 429
		}
		for n := 0; !miss(fmt.Sprintf("198.51.100.%d, 192.168.1.7", n)); n++ {
			if n == 250 {
				t.Fatal("a forged address dodges the limit")
			}
		}
		apart := true
		for range 20 {
			apart = apart && !miss("192.168.1.8")
		}
		if hinted := strings.Count(s.Logged(), "--trusted-proxy 127.0.0.1") == 1; link != trusted || cookie != trusted || apart != trusted || hinted == trusted {
			t.Errorf("trusting %s: link %v, cookie %v, addresses apart %v, hint %v", proxy, link, cookie, apart, hinted)
		}
	}
}

func TestOnlyAFrameOnAnotherSiteGetsPartitionedCookies(t *testing.T) {
	t.Parallel()
	c := &client{T: t, Base: webtest.Serve(t, func(c *handlers.Config) { c.EmbedOrigins = []string{"https://www.school.example"} }).Base}
	for _, frame := range []struct {
		site, cookie string
		partitioned  bool
	}{{"same-site", "", false}, {"same-origin", "", false}, {"cross-site", "", true}, {"same-origin", "guessroom_framed=1", true}} {
		cookies := c.Do("GET", "/?lang=de", "", "Sec-Fetch-Dest", "iframe", "Sec-Fetch-Site", frame.site, "Cookie", frame.cookie).Header.Values("Set-Cookie")
		if all := strings.Join(cookies, "\n"); len(cookies) < 2 || strings.Contains(all, "Partitioned") != frame.partitioned || strings.Contains(all, "guessroom_framed") != frame.partitioned {
			t.Errorf("%+v gets %s", frame, all)
		}
	}
}
