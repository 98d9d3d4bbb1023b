package handlers_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"guessroom/handlers"
	"guessroom/handlers/webtest"
)

func TestOnlyThoseWhoKnowThePasswordHost(t *testing.T) {
	t.Parallel()
	visitor := &client{T: t, Base: serve(t, func(c *handlers.Config) { c.HostPassword = "café noir" }).base}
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

func TestATeacherTypesThePasswordOnceAndIsToldHowLongRoomsAreKept(t *testing.T) {
	t.Parallel()
	s := serve(t, func(c *handlers.Config) { c.HostPassword, c.Limits.Retain = "staff room", 10*24*time.Hour })
	tab := webtest.NewBrowser(t).Device("teacher", webtest.Phone).Go(s.base)
	tr := &tour{T: t, tabs: map[string]*webtest.Tab{"host": tab}}
	t.Run("axe-core", func(t *testing.T) { tr.axe = webtest.Axe(t) })
	tab.Tolerate("status of 403")
	tab.Click("#ask-password")
	tab.Fill("#password", "staffroom\r")
	tab.Sees("#problem", "That is not the password")
	tr.look("password", "host")
	tab.Press("staff room\r")
	tab.Live().Click("#settings > summary")

	host := tab.Client(&client{T: t, Base: s.base, Room: strings.TrimPrefix(tab.Eval("location.pathname"), "/rooms/")})
	expires, err := time.Parse(time.RFC3339, host.View().Text("expires"))
	if days := time.Until(expires).Hours() / 24; err != nil || days < 9.9 || days > 10 {
		t.Fatalf("it expires in %v days (%v)", days, err)
	}
	date := expires.Local().Format("2 January 2006")
	tab.Sees(".expiry", date)
	tab.Eval(`document.querySelector(".expiry").scrollIntoView()`)
	tr.look("expiry", "host")
	tab.Go(host.URL("results")).Sees("#expiry", date)
	tab.Go(s.base).Sees(".rooms .soon", "Kept until "+date)
	tr.look("kept", "host")
	tab.Click("#host")
	tab.Sees("h1", "Your room is open")
}

func TestForwardedHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for proxy, trusted := range map[string]bool{"127.0.0.0/8": true, "10.0.0.0/8": false} {
		s := serve(t, func(c *handlers.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix(proxy)} })
		host := webtest.Host(t, s.base)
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
		if hinted := strings.Count(s.logged(), "--trusted-proxy 127.0.0.1") == 1; link != trusted || cookie != trusted || apart != trusted || hinted == trusted {
			t.Errorf("trusting %s: link %v, cookie %v, addresses apart %v, hint %v", proxy, link, cookie, apart, hinted)
		}
	}
}
