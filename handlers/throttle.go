package handlers

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// throttles slow what is asked by those who have no seat yet. A whole school
// can share one address, so the allowances by address are sized for 3,000 pupils
// arriving at once. Seats have limits of their own, in the room.
type throttles struct {
	rooms, practice, joins *throttle // by address
	seats                  *throttle // by browser, since one can leave and join in a loop
	// Wrong PINs count against the browser, and against its address. Callers
	// without a token have an allowance apart, so that a script in a loop
	// leaves the browsers around it alone.
	browserMisses, schoolMisses, scriptMisses *throttle
}

func newThrottles() throttles {
	return throttles{
		rooms:         newThrottle(5*time.Second, 300),
		practice:      newThrottle(2*time.Second, 600),
		joins:         newThrottle(time.Second/20, 6000),
		seats:         newThrottle(10*time.Second, 20),
		browserMisses: newThrottle(3*time.Second, 10),
		schoolMisses:  newThrottle(time.Second, 600),
		scriptMisses:  newThrottle(time.Second, 100),
	}
}

// A charge is one key's allowance in one throttle.
type charge struct {
	*throttle
	key string
}

// misses returns the allowances that the caller's wrong PIN would use.
func (t throttles) misses(c echo.Context) []charge {
	if who := caller(c); who != "" {
		return []charge{{t.browserMisses, string(who)}, {t.schoolMisses, address(c)}}
	}
	return []charge{{t.scriptMisses, address(c)}}
}

// address returns the caller's IPv4 address or IPv6 network.
func address(c echo.Context) string {
	peer, _ := netip.ParseAddrPort(c.Request().RemoteAddr) // all unreadable ones share an allowance
	ip := peer.Addr().Unmap()
	if ip.Is6() {
		network, _ := ip.Prefix(64)
		return network.String()
	}
	return ip.String()
}

// A throttle gives each key a burst at once, and one more at each interval.
type throttle struct {
	interval time.Duration
	burst    int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweepAt int
}

func newThrottle(interval time.Duration, burst int) *throttle {
	return &throttle{interval: interval, burst: burst, buckets: map[string]*rate.Limiter{}}
}

// spent reports whether the key has nothing left.
func (t *throttle) spent(key string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.buckets[key] != nil && t.buckets[key].Tokens() < 1
}

// take uses one of the key's allowance, and reports whether there was one.
func (t *throttle) take(key string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.buckets[key] == nil {
		if len(t.buckets) >= t.sweepAt { // a full bucket is as good as none
			maps.DeleteFunc(t.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(t.burst) })
			t.sweepAt = 2*len(t.buckets) + 100
		}
		t.buckets[key] = rate.NewLimiter(rate.Every(t.interval), t.burst)
	}
	return t.buckets[key].Allow()
}
