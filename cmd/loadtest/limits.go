package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"time"
)

type limits struct {
	Audience int `default:"15000" help:"The server's --max-audience, from 10001 to 19999. Both programs need as many files."`
}

// An excess is tried until the server refuses it, which must be with the given
// status and words, and within so many tries.
type excess struct {
	name   string
	status int
	says   string
	tries  int
	try    func() (reply, error)
}

// Run reports how many tries each limit took, and how long its refusal took.
// What has been allowed stays, so the server ends up holding all of it. The limit on
// stored rooms is lowered, since one address cannot make 10,000 in a run.
func (w *limits) Run(ctx context.Context, o setup, f figures) (err error) {
	o.Memory = cmp.Or(o.Memory, 512)
	l := &lesson{}
	l.server, err = o.start(ctx, fmt.Sprint("--max-audience=", w.Audience), "--max-rooms=400")
	if err != nil {
		return err
	}
	defer l.server.close()
	if err := l.gather(ctx, 3, 2); err != nil {
		return err
	}
	if err := l.classes[0].host.open(ctx, func([]byte) {}, func() {}); err != nil {
		return err
	}
	for _, e := range l.excesses(ctx) {
		if err := e.exceed(f); err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
	}
	f["rss_peak_mib"] = l.server.peak()
	return l.classes[2].playRounds(ctx, 1)
}

func (e excess) exceed(f figures) error {
	for n := range e.tries {
		began := time.Now()
		r, err := e.try()
		for waits := 0; waits < 30 && strings.Contains(string(r.body), "very busy"); waits++ { // an earlier excess has overloaded it
			time.Sleep(time.Second)
			began = time.Now()
			r, err = e.try()
		}
		if err != nil || strings.Contains(string(r.body), e.says) {
			f[e.name+"_tries"], f[e.name+"_refused_ms"] = float64(n+1), 1000*time.Since(began).Seconds()
			return r.expect(e.status, err)
		}
	}
	return fmt.Errorf("%d tries met no refusal that says %q", e.tries, e.says)
}

func (l *lesson) excesses(ctx context.Context) []excess {
	a, b := l.classes[0], l.classes[1]
	visitor := l.spectator(a)
	post := func(path, form string) func() (reply, error) {
		return func() (reply, error) { return visitor.send(ctx, path, form, "Accept", "application/json") }
	}
	// A refused socket's reason is read from the waiting request that a page falls back to.
	open := func(who func() *browser) func() (reply, error) {
		return func() (reply, error) {
			page := who()
			conn, status, err := page.connect(ctx)
			if status >= 400 {
				return page.send(ctx, page.room+"/frames"+page.query, "", "HX-Request", "true")
			} else if err == nil {
				go read(conn, func([]byte) {})
			}
			return reply{status: status}, err
		}
	}
	watch := func(c *class) func() (reply, error) { return open(func() *browser { return l.spectator(c) }) }
	const tooMany = http.StatusTooManyRequests
	return []excess{
		{"body", http.StatusRequestEntityTooLarge, "64 KiB", 1, post("/join", "name="+strings.Repeat("x", 100_000))},
		{"message", http.StatusRequestEntityTooLarge, "64 KiB", 1, func() (reply, error) {
			return a.host.submit(ctx, newForm("controls", "action=title&value="+strings.Repeat("x", 100_000)))
		}},
		{"head", http.StatusRequestHeaderFieldsTooLarge, "Too Large", 1, func() (reply, error) { return visitor.send(ctx, "/", "", "Padding", strings.Repeat("x", 50_000)) }},
		{"name", http.StatusUnprocessableEntity, "24 characters", 1, post("/join", "pin="+a.pin+"&name="+strings.Repeat("x", 60_000))},
		{"title", http.StatusUnprocessableEntity, "40 characters", 1, post("/rooms", "title="+strings.Repeat("x", 60_000))},
		{"players", tooMany, "takes 200 players", 1000, post("/join", "pin="+a.pin+"&pick=1")},
		{"pages", tooMany, "16 pages", 100, open(func() *browser { return a.players[0].browser })},
		{"orders", tooMany, "20 requests a second", 10_000, func() (reply, error) { return a.host.submit(ctx, newForm("controls", "action=unlock")) }},
		{"rounds", tooMany, "holds 200 rounds", 1000, func() (reply, error) {
			r, err := b.host.submit(ctx, newForm("rounds", "game=highlow"))
			if r.status == http.StatusOK {
				err = b.end(ctx)
				sleep(ctx, 40*time.Millisecond) // a host may not be much faster
			}
			return r, err
		}},
		{"waiting", tooMany, "3000 spectators without WebSockets", 1, func() (reply, error) { return l.crowdWaiting(ctx, l.classes[2]) }},
		{"spectators", tooMany, "room has all the 10,000", 11_000, watch(a)},
		{"audience", tooMany, "server has all the", 11_000, watch(b)},
		{"new_rooms", tooMany, "Too many rooms", 1000, post("/rooms", "title=")},
		{"stored_rooms", tooMany, "all the 400 rooms", 1000, func() (reply, error) { // with tokens, which have an allowance of their own
			return visitor.send(ctx, "/rooms", "title=", "Accept", "application/json", "Authorization", "Bearer "+rand.Text())
		}},
		{"practice", tooMany, "Too many rooms", 2000, post("/practice", "game=mastermind")},
		{"wrong_pins", tooMany, "Too many wrong PINs", 1000, post("/join", "pin=000000")},
	}
}

// crowdWaiting has too many spectators wait for news, and returns the first answer.
func (l *lesson) crowdWaiting(ctx context.Context, c *class) (reply, error) {
	const crowd = 3100
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan reply, crowd)
	for range crowd {
		go func() {
			r, _ := l.spectator(c).send(ctx, c.host.room+"/watch?after=999999", "", "Accept", "application/json") // a failure is no refusal
			answers <- r
		}()
	}
	return <-answers, nil
}
