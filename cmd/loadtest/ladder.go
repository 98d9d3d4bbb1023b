package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"guessroom/rules/mastermind"
)

type ladder struct {
	Rooms   int           `default:"100"`
	Players int           `default:"30" help:"In each room."`
	Every   time.Duration `default:"15s" help:"The mean time between one pupil's answers."`
	Warmup  time.Duration `default:"15s"`
	Window  time.Duration `default:"30s"`
}

// Run measures a school on the MasterMind ladder, with its pupils spread evenly over the levels.
func (w *ladder) Run(ctx context.Context, o setup, results figures) (err error) {
	if w.Rooms < 1 || w.Players < 1 || w.Every <= 0 {
		return errors.New("a school needs a room, a pupil, and some time between answers")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l := &lesson{warmup: w.Warmup, window: w.Window}
	l.server, err = o.start(ctx)
	if err != nil {
		return err
	}
	defer l.server.close()
	climbers, err := w.seat(ctx, l)
	if err != nil {
		return err
	}
	sleep(ctx, time.Second) // for the first puzzles to reach their pages
	start := time.Now()
	var playing errgroup.Group
	for i, c := range climbers {
		rng := rand.New(rand.NewPCG(1, uint64(i)))
		playing.Go(func() error { return c.climb(ctx, l, start, w.Every, rng) })
	}
	sleep(ctx, w.Warmup)
	first := l.sample()
	results["overloaded_s"] = secondsOverloaded(ctx, newBrowser(l.server, new(atomic.Int64)), w.Window)
	last := l.sample()
	err = playing.Wait()
	cpu, answers := last.cpu()-first.cpu(), last.replies-first.replies
	results["answers"], results["cpu_ms_per_answer"], results["cpu_core_pct"] = answers, cpu/answers, cpu/10/last.at.Sub(first.at).Seconds()
	results["reply_p50_ms"], results["reply_p99_ms"] = percentile(l.delays, 50), percentile(l.delays, 99)
	results["rss_loaded_mib"], results["rss_peak_mib"], results["dropped_conns"] = last.resident, l.server.peak(), float64(l.totals.drops.Load())
	if err == nil && results["overloaded_s"]+results["dropped_conns"] > 0 {
		err = errors.New("the server was overloaded, or dropped a pupil")
	}
	return err
}

// seat starts every room's ladder, and opens each pupil's page.
func (w *ladder) seat(ctx context.Context, l *lesson) (climbers []*climber, err error) {
	if err := l.gather(ctx, w.Rooms, w.Players); err != nil {
		return nil, err
	}
	for _, c := range l.classes {
		for _, p := range c.players {
			climbers = append(climbers, &climber{player: p})
		}
	}
	err = each(climbers, func(c *climber) error { return c.open(ctx, c.read, func() { l.totals.drops.Add(1) }) })
	if err != nil {
		return nil, err
	}
	levels := mastermind.Rulebook().Positions.Levels
	return climbers, each(l.classes, func(c *class) error {
		for i, p := range c.players {
			if err := c.host.must(ctx, "controls", fmt.Sprintf("action=set_level&game=mastermind&seat=%d&value=%d", p.seat, 1+i%levels)); err != nil {
				return err
			}
		}
		return c.host.must(ctx, "rounds", "game=mastermind&level=auto&games=0")
	})
}

// secondsOverloaded asks once a second for a page that an overloaded server turns away.
func secondsOverloaded(ctx context.Context, b *browser, window time.Duration) (seconds float64) {
	for end := time.Now().Add(window); time.Now().Before(end) && sleep(ctx, time.Second); {
		if r, err := b.send(ctx, "/live", ""); r.expect(http.StatusOK, err) != nil {
			seconds++
		}
	}
	return seconds
}

// A climber reads each puzzle from the frames that their page is sent.
type climber struct {
	*player

	mu     sync.Mutex
	rows   []mastermind.Guess
	colors int
}

var (
	givenRow    = regexp.MustCompile(`((?:<b class="p\d">\d</b>)+)</span>\s*<span class="feedback"><span class="marks" role="img" aria-label="(\d) exact · (\d) near"`)
	pegInRow    = regexp.MustCompile(`<b class="p\d">(\d)</b>`)
	colorsOnPad = regexp.MustCompile(`class="keys of-(\d)"`)
)

func (c *climber) read(frame []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if colors, err := strconv.Atoi(find(colorsOnPad, frame)); err == nil {
		c.colors = colors
	}
	_, board, found := bytes.Cut(frame, []byte(`id="given"`))
	if !found {
		return
	}
	board, _, _ = bytes.Cut(board, []byte("</ol>"))
	c.rows = nil
	for _, row := range givenRow.FindAllSubmatch(board, -1) {
		pins := mastermind.Feedback{Complete: leadingNumber(row[2]), Partial: leadingNumber(row[3])}
		c.rows = append(c.rows, mastermind.Guess{Code: string(pegInRow.ReplaceAll(row[1], []byte("$1"))), Feedback: pins})
	}
}

// answer is right three times in four.
func (c *climber) answer(rng *rand.Rand) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rows == nil {
		return "", errors.New("a pupil has not been shown a puzzle")
	}
	fitting := mastermind.NewField(mastermind.Size{Length: len(c.rows[0].Code), Colors: c.colors}, c.rows).Few(1)
	switch {
	case len(fitting) != 1:
		return "", fmt.Errorf("the puzzle %v has no single answer", c.rows)
	case rng.IntN(4) == 0:
		return c.rows[0].Code, nil
	}
	return fitting[0], nil
}

// climb answers on a schedule, and asks for the next puzzle a fifth of the way to the next answer.
func (c *climber) climb(ctx context.Context, l *lesson, start time.Time, every time.Duration, rng *rand.Rand) error {
	for due := range l.timesAbout(every, rng) {
		sleep(ctx, time.Until(start.Add(due)))
		code, err := c.answer(rng)
		if err != nil {
			return err
		}
		if err := c.move(ctx, l, "guess&value="+code, due >= l.warmup); err != nil {
			return err
		}
		l.totals.replies.Add(1)
		sleep(ctx, every/5)
		if err := c.move(ctx, l, "next", due >= l.warmup); err != nil {
			return err
		}
	}
	return nil
}

func (c *climber) move(ctx context.Context, l *lesson, move string, measured bool) error {
	sent := time.Now()
	err := c.must(ctx, "moves", "turn="+c.socket.nextTurn()+"&move="+move)
	if measured {
		l.noteDelay(time.Since(sent))
	}
	return err
}
