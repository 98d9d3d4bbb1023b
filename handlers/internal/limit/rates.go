package limit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// longestTurn is how long a try at a passphrase may wait.
const longestTurn = 30 * time.Second

// A Caller is whom an act is counted against.
type Caller struct {
	Browser string // empty for a caller without a token
	Address string
}

// Rates count callers' acts against the table of rules. They are safe for concurrent use.
type Rates struct {
	rules map[Act]*rule

	mu      sync.Mutex
	buckets map[account]*rate.Limiter
	sweepAt int // the number of buckets at which the full ones are dropped
}

// An account names one allowance of one browser or address.
type account struct {
	pace   *pace // the place of the allowance in the table of rules
	holder string
}

func newRates(rules map[Act]*rule) *Rates {
	return &Rates{rules: rules, buckets: map[account]*rate.Limiter{}}
}

func (r *Rates) accounts(act Act, c Caller) (browser, school, script account) {
	rule := r.rules[act]
	return account{&rule.browser, c.Browser}, account{&rule.school, c.Address}, account{&rule.script, c.Address}
}

// CountBrowser counts an act against a browser alone, or refuses it.
func (r *Rates) CountBrowser(act Act, browser string) error {
	own, _, _ := r.accounts(act, Caller{Browser: browser})
	if !r.bucket(own).Allow() {
		return r.rules[act].refusal
	}
	return nil
}

// Attempt calls try unless the caller's address has no allowance left, and counts the act if
// it succeeds. A browser that has used up its own allowance is counted as a script.
func (r *Rates) Attempt(act Act, c Caller, try func() error) error {
	browser, school, charged := r.accounts(act, c)
	if c.Browser != "" && r.bucket(browser).Allow() {
		charged = school
	}
	if r.spent(charged) {
		return r.rules[act].refusal
	}
	if err := try(); err != nil {
		return err
	}
	r.bucket(charged).Reserve() // the bucket runs into debt if several acts were tried at once
	return nil
}

// Count is Attempt for an act that costs as much when it fails.
func (r *Rates) Count(act Act, c Caller) error {
	return r.Attempt(act, c, func() error { return nil })
}

// Guess counts a try at a secret, if it is wrong, against the browser and its address. Once either
// has no allowance left it refuses right tries too, since guessing would otherwise be no slower.
func (r *Rates) Guess(act Act, c Caller, wrong bool) error {
	browser, school, script := r.accounts(act, c)
	charged := []account{browser, school}
	if c.Browser == "" {
		charged = []account{script}
	}
	if slices.ContainsFunc(charged, r.spent) {
		return r.rules[act].refusal
	}
	if wrong {
		for _, a := range charged {
			r.bucket(a).Allow()
		}
	}
	return nil
}

// AddressIsSpent reports whether an address has used up either of its allowances for an act.
func (r *Rates) AddressIsSpent(act Act, address string) bool {
	_, school, script := r.accounts(act, Caller{Address: address})
	return r.spent(school) || r.spent(script)
}

// TryPassphrase calls check, unless the caller has guessed at a username too often. A script or a browser that has is
// refused. But a teacher on a wiped computer looks like a guesser who invents browsers at the same address, so
// once an address or the account has no allowance left, each try waits its turn. A browser that is known to be the teacher's never waits.
func (r *Rates) TryPassphrase(ctx context.Context, username string, c Caller, known bool, check func() (wrong bool, err error)) error {
	username = fmt.Sprintf("%.40s", username) // which bounds the keys, since no real username is longer
	own, school, script := r.accounts(WrongPassphrase, Caller{Browser: c.Browser + " " + username, Address: c.Address + " " + username})
	_, _, anywhere := r.accounts(PassphraseAnywhere, Caller{Address: username})
	queues := []account{school, anywhere}
	switch {
	case known:
		queues = nil
	case c.Browser == "":
		own, queues = script, []account{anywhere}
	}
	ctx, cancel := context.WithTimeout(ctx, longestTurn)
	defer cancel()
	refused := r.spent(own)
	for _, queue := range queues {
		refused = refused || r.bucket(queue).Wait(ctx) != nil
	}
	if refused {
		return r.rules[WrongPassphrase].refusal
	}
	wrong, err := check()
	if wrong {
		r.bucket(own).Reserve() // the bucket runs into debt if several were tried at once
	}
	return err
}

func (r *Rates) spent(a account) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[a]
	return bucket != nil && bucket.Tokens() < 1
}

func (r *Rates) bucket(a account) *rate.Limiter {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.buckets[a] == nil {
		r.sweep()
		r.buckets[a] = rate.NewLimiter(rate.Every(a.pace.interval), a.pace.burst)
	}
	return r.buckets[a]
}

// sweep drops the full buckets, which are as good as none, each time that their number has doubled.
func (r *Rates) sweep() {
	if len(r.buckets) < r.sweepAt {
		return
	}
	maps.DeleteFunc(r.buckets, func(a account, b *rate.Limiter) bool { return b.Tokens() >= float64(a.pace.burst) })
	r.sweepAt = 2*len(r.buckets) + 100
}
