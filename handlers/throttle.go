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
	rooms, practice, joins shares
	seats                  *throttle // by browser, since one can leave and join in a loop
	underOverload          *throttle // by browser
	hostsPasswords         *throttle // by address; see passwordTries
	pins, passwords        misses
}

func newThrottles() throttles {
	return throttles{
		rooms:          newShares(5*time.Second, 300),
		practice:       newShares(2*time.Second, 600),
		joins:          newShares(time.Second/20, 6000),
		seats:          newThrottle(10*time.Second, 20),
		underOverload:  newThrottle(time.Second/2, 20),
		hostsPasswords: newThrottle(5*time.Second, 10),
		pins:           misses{newThrottle(3*time.Second, 10), newThrottle(time.Second, 600), newThrottle(time.Second, 100)},
		passwords:      misses{newThrottle(5*time.Second, 5), newThrottle(2*time.Second, 100), newThrottle(5*time.Second, 10)},
	}
}

// shares give an address two allowances. One is for browsers that ask little. The other is for
// those who ask more, and for callers without a token, so that a loop leaves its neighbours alone.
type shares struct {
	browser, modest, rest *throttle
}

func newShares(interval time.Duration, burst int) shares {
	return shares{newThrottle(time.Minute, 10), newThrottle(interval, burst), newThrottle(interval, burst)}
}

// charge counts a request against its browser, and returns the allowance that it is to come out of.
func (s shares) charge(c echo.Context) allowance {
	if who := caller(c); who != "" && s.browser.take(string(who)) {
		return allowance{s.modest: address(c)}
	}
	return allowance{s.rest: address(c)}
}

// attempt takes from the allowance only for a try that succeeds.
func (a allowance) attempt(refusal error, try func() error) error {
	if a.spent() {
		return refusal
	}
	err := try()
	if err != nil {
		return err
	}
	for t, key := range a {
		t.bucket(key).Reserve() // which runs into debt, if several were tried at once
	}
	return nil
}

// misses counts wrong tries at a secret against the browser, and against its
// address. Callers without a token have an allowance apart, so that a script in
// a loop leaves the browsers around it alone.
type misses struct {
	browser, school, script *throttle
}

// An allowance is what one caller may still do: their key in each throttle.
type allowance map[*throttle]string

func (m misses) of(c echo.Context) allowance {
	if who := caller(c); who != "" {
		return allowance{m.browser: string(who), m.school: address(c)}
	}
	return allowance{m.script: address(c)}
}

// spent must be asked for a right try too. Otherwise guessing would be no slower.
func (a allowance) spent() bool {
	for t, key := range a {
		if t.spent(key) {
			return true
		}
	}
	return false
}

func (a allowance) take() {
	for t, key := range a {
		t.take(key)
	}
}

// address returns the caller's IPv4 address or IPv6 network.
func address(c echo.Context) string {
	ip, _ := netip.ParseAddr(c.RealIP()) // all unreadable ones share an allowance
	ip = ip.Unmap()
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
func (t *throttle) take(key string) bool { return t.bucket(key).Allow() }

func (t *throttle) bucket(key string) *rate.Limiter {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.buckets[key] == nil {
		if len(t.buckets) >= t.sweepAt { // a full bucket is as good as none
			maps.DeleteFunc(t.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(t.burst) })
			t.sweepAt = 2*len(t.buckets) + 100
		}
		t.buckets[key] = rate.NewLimiter(rate.Every(t.interval), t.burst)
	}
	return t.buckets[key]
}
