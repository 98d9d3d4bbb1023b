package main

import (
	"context"
	"errors"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// drainTime is how long after the window a move may still arrive.
const drainTime = 3 * time.Second

// A lesson is play on a schedule that is fixed beforehand, so that a slow server
// is offered the same load as a fast one.
type lesson struct {
	warmup, window time.Duration
	replies        bool // report on the movers' own
	trouble        trouble
	started        bool // prepare has started the races

	flags []string // the server's

	server     *server
	projectors []*projector
	classes    []*class
	plans      map[*class]plan
	viewers    []*viewer
	totals     totals

	mu     sync.Mutex
	delays []time.Duration // how long each reply took
}

func (l *lesson) gather(ctx context.Context, rooms, players int) (err error) {
	l.classes, err = gather(ctx, l.server, &l.totals.bytes, rooms, players)
	l.plans = map[*class]plan{}
	for _, c := range l.classes {
		l.plans[c] = plan{}
	}
	return err
}

func (l *lesson) schedule(c *class, p *player, due time.Duration, code string) {
	l.plans[c][p.seat] = append(l.plans[c][p.seat], &move{due: due, code: code, measured: due >= l.warmup})
}

// scheduleGuesses has a player guess about so often, for the whole run.
func (l *lesson) scheduleGuesses(c *class, p *player, every time.Duration, rng *rand.Rand) {
	for due := range l.timesAbout(every, rng) {
		l.schedule(c, p, due, wrongCode(rng))
	}
}

// timesAbout yields times from the start to the end of the run, about so far apart.
func (l *lesson) timesAbout(every time.Duration, rng *rand.Rand) iter.Seq[time.Duration] {
	share := func(least, most float64) time.Duration {
		return time.Duration(float64(every) * (least + (most-least)*rng.Float64()))
	}
	return func(yield func(time.Duration) bool) {
		for due := share(0, 1); due < l.warmup+l.window; due += share(0.8, 1.2) {
			if !yield(due) {
				return
			}
		}
	}
}

func (l *lesson) seatViewer(c *class, b *browser, seat int) {
	words, _, _ := strings.Cut(b.language.T("guess %d", 7), "7")
	l.viewers = append(l.viewers, &viewer{browser: b, beforeGuess: []byte(">" + words), seat: seat, plan: l.plans[c], totals: &l.totals, shown: map[int]int{}})
}

// seatRacer adds the viewer of a pupil in the whole class's race, whose page shows their own moves alone.
func (l *lesson) seatRacer(c *class, p *player) {
	own := plan{p.seat: l.plans[c][p.seat]}
	l.viewers = append(l.viewers, &viewer{browser: p.browser, racer: p.seat, plan: own, totals: &l.totals, shown: map[int]int{}})
}

// seatTeacher adds a class's desk and its projector.
func (l *lesson) seatTeacher(c *class) {
	wall := l.spectator(c)
	wall.query, wall.cookie = "?view=screen", c.host.cookie
	l.seatViewer(c, c.host, 0)
	l.projectors = append(l.projectors, &projector{browser: wall, plan: l.plans[c], totals: &l.totals})
}

func (l *lesson) spectator(c *class) *browser {
	b := newBrowser(l.server, &l.totals.bytes)
	b.room = c.host.room
	return b
}

// measure starts a server, has prepare seat and schedule everybody, and plays.
func (l *lesson) measure(ctx context.Context, o setup, results figures, prepare func(context.Context) error) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l.server, err = o.start(ctx, l.flags...)
	if err != nil {
		return err
	}
	defer l.server.close()
	sleep(ctx, min(l.warmup, time.Second)) // for start-up to settle
	idle := l.sample()
	if err := prepare(ctx); err != nil {
		return err
	}
	if !l.started {
		if err := each(l.classes, func(c *class) error { return c.race(ctx) }); err != nil {
			return err
		}
	}
	if err := each(l.viewers, func(v *viewer) error { return v.watch(ctx) }); err != nil {
		return err
	}
	if err := each(l.projectors, func(p *projector) error { return p.watch(ctx) }); err != nil {
		return err
	}
	return l.perform(ctx, o, results, idle)
}

// perform plays the schedule to viewers who are connected, and reports on it.
func (l *lesson) perform(ctx context.Context, o setup, results figures, idle sample) error {
	joined := l.sample()

	start := time.Now()
	var playing errgroup.Group
	for _, c := range l.classes {
		for _, p := range c.players {
			playing.Go(func() error { return l.play(ctx, start, p, l.plans[c][p.seat]) })
		}
	}
	sleep(ctx, time.Until(start.Add(l.warmup)))
	first := l.sample()
	if o.Profile != "" {
		playing.Go(func() error { return l.server.profile(ctx, o.Profile, int(l.window.Seconds())) })
	}
	troubles := figures{}
	if l.trouble != nil {
		playing.Go(func() error { return l.trouble(ctx, l, troubles) })
	}
	sleep(ctx, time.Until(start.Add(l.warmup+l.window)))
	last := l.sample()
	err := playing.Wait()
	for all, _ := l.expected(); l.totals.deliveries.Load() < all && time.Since(last.at) < drainTime; {
		time.Sleep(20 * time.Millisecond)
	}
	l.report(results, idle, joined, first, last)
	maps.Copy(results, troubles)
	if err == nil && (results["delivered_pct"] != 100 || results["dropped_conns"] > 0) {
		err = errors.New("a viewer was dropped, or missed a move")
	}
	return err
}

func (l *lesson) play(ctx context.Context, start time.Time, p *player, moves []*move) error {
	for _, m := range moves {
		if !sleep(ctx, time.Until(start.Add(m.due))) {
			return ctx.Err()
		}
		sent := time.Now()
		m.sent.Store(&sent)
		err := p.guess(ctx, m.code)
		if isRefusal(err) {
			l.totals.refusals.Add(1)
		}
		if err != nil {
			return err
		}
		l.totals.replies.Add(1)
		if m.measured {
			l.noteDelay(time.Since(sent))
		}
	}
	return nil
}

func (l *lesson) noteDelay(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.delays = append(l.delays, d)
}

// expected counts the deliveries that are due: of all moves, and of the measured ones.
func (l *lesson) expected() (all, measured int64) {
	for _, v := range l.viewers {
		for seat, moves := range v.plan {
			if seat != v.seat {
				all, measured = all+int64(len(moves)), measured+countMeasured(moves)
			}
		}
	}
	return all, measured
}

func countMeasured(moves []*move) (n int64) {
	for _, m := range moves {
		if m.measured {
			n++
		}
	}
	return n
}

// A sample is the running totals at one moment. Times are in milliseconds.
type sample struct {
	at                                 time.Time
	user, kernel, own, busy, stolen    float64
	bytes, frames, replies, deliveries float64
	resident                           float64
}

func (s sample) cpu() float64 { return s.user + s.kernel }

func (l *lesson) sample() sample {
	t := &l.totals
	s := sample{
		at: time.Now(), resident: l.server.resident(),
		bytes: float64(t.bytes.Load()), frames: float64(t.frames.Load()), replies: float64(t.replies.Load()), deliveries: float64(t.deliveries.Load()),
	}
	s.user, s.kernel = cpuTimes(l.server.process.Process.Pid)
	user, kernel := cpuTimes(os.Getpid())
	s.own = user + kernel
	s.busy, s.stolen = machineTimes()
	return s
}

func (l *lesson) report(f figures, idle, joined, first, last sample) {
	var seen []time.Duration // how long after others' moves each was seen
	delivered := 0
	for _, v := range l.viewers {
		v.mu.Lock()
		delivered += len(v.delays)
		if v.racer == 0 {
			seen = append(seen, v.delays...)
		}
		v.mu.Unlock()
	}
	for _, plan := range l.plans {
		for _, moves := range plan {
			f["moves"] += float64(countMeasured(moves))
		}
	}
	_, due := l.expected()
	conns, seconds, cpu, own := float64(len(l.viewers)+len(l.projectors)), last.at.Sub(first.at).Seconds(), last.cpu()-first.cpu(), last.own-first.own
	percentOfCore := func(ms float64) float64 { return ms / 10 / seconds }

	f["conns"], f["window_s"], f["dropped_conns"] = conns, seconds, float64(l.totals.drops.Load())
	f["delivered_pct"] = math.Floor(10_000*float64(delivered)/float64(due)) / 100 // never rounded up to 100
	f["seen_p50_ms"], f["seen_p99_ms"] = percentile(seen, 50), percentile(seen, 99)
	f["bytes_per_client_s"], f["frames_per_client_s"] = (last.bytes-first.bytes)/conns/seconds, (last.frames-first.frames)/conns/seconds

	f["rss_idle_mib"], f["rss_loaded_mib"], f["rss_peak_mib"] = idle.resident, last.resident, l.server.peak()
	f["rss_kib_per_conn"], f["rss_kib_per_conn_joined"] = 1024*(last.resident-idle.resident)/conns, 1024*(joined.resident-idle.resident)/conns

	f["cpu_us_per_join"], f["cpu_us_per_delivery"] = 1000*(joined.cpu()-idle.cpu())/conns, 1000*cpu/(last.deliveries-first.deliveries)
	f["cpu_core_pct"], f["cpu_kernel_share_pct"] = percentOfCore(cpu), 100*(last.kernel-first.kernel)/cpu
	f["loadgen_core_pct"], f["steal_core_pct"] = percentOfCore(own), percentOfCore(last.stolen-first.stolen)
	f["noise_core_pct"] = percentOfCore(max(0, last.busy-first.busy-cpu-own))
	var shown []time.Duration
	for _, p := range l.projectors {
		p.mu.Lock()
		shown = append(shown, p.delays...)
		p.mu.Unlock()
	}
	if len(shown) > 0 {
		f["projector_p50_ms"], f["projector_p99_ms"] = percentile(shown, 50), percentile(shown, 99)
	}
	if l.replies {
		f["cpu_ms_per_1000_moves"], f["replied_pct"] = 1000*cpu/(last.replies-first.replies), 100*float64(len(l.delays))/f["moves"]
		f["reply_p50_ms"], f["reply_p99_ms"] = percentile(l.delays, 50), percentile(l.delays, 99)
	}
}

// percentile is in milliseconds.
func percentile(delays []time.Duration, p int) float64 {
	if len(delays) == 0 {
		return math.NaN()
	}
	slices.Sort(delays)
	return 1000 * delays[len(delays)*p/100].Seconds()
}
