package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

type callers struct {
	Spectators int           `default:"5000"`
	Players    int           `default:"30"`
	Cards      int           `default:"10" help:"Of each kind: with the crowd silent, and with it calling."`
	Within     time.Duration `default:"3s" help:"Each call on a card comes at a random moment in this time."`
}

// Run measures the players' calls on High-Low cards, while the crowd is silent on one card
// and calls along on the next. On a last card only the crowd calls.
func (w *callers) Run(ctx context.Context, o setup, results figures) error {
	if w.Players < 1 || w.Cards < 1 || w.Cards > 25 || w.Within <= 0 {
		return errors.New("it needs a player, 1 to 25 cards, and some time for each")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s, err := o.start(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	var drops atomic.Int64
	host, players, crowd, err := w.gather(ctx, s, &drops)
	if err != nil {
		return err
	}

	var quiet, busy, along calls
	for range w.Cards {
		err = errors.Join(
			w.card(ctx, host, wave{players, "moves", &quiet}),
			w.card(ctx, host, wave{players, "moves", &busy}, wave{crowd, "calls", &along}),
		)
		if err != nil {
			return err
		}
	}
	before := s.lastWrite()
	if err := w.call(ctx, wave{crowd, "calls", &along}); err != nil {
		return err
	}
	if after := s.lastWrite(); before.IsZero() || after.After(before) {
		return fmt.Errorf("the data folder was written to at %v, and then at %v while only spectators called", before, after)
	}

	results["calls_along"], results["dropped_conns"], results["rss_peak_mib"] = float64(len(along.delays)), float64(drops.Load()), s.peak()
	for name, c := range map[string]*calls{"reply_quiet": &quiet, "reply_busy": &busy, "along": &along} {
		results[name+"_p50_ms"], results[name+"_p99_ms"] = percentile(c.delays, 50), percentile(c.delays, 99)
	}
	return nil
}

// gather turns the first card, and opens everybody's page. One more player never calls, so
// that each card waits for the host.
func (w *callers) gather(ctx context.Context, s *server, drops *atomic.Int64) (host *browser, players, crowd []*browser, err error) {
	var received atomic.Int64
	classes, err := gather(ctx, s, &received, 1, w.Players+1)
	if err != nil {
		return nil, nil, nil, err
	}
	host = classes[0].host
	err = errors.Join(
		host.must(ctx, "rounds", fmt.Sprint("game=highlow&setter=host&calls=", 2*w.Cards+1)),
		host.must(ctx, "moves", "move=flip"),
	)
	if err != nil {
		return nil, nil, nil, err
	}
	for _, p := range classes[0].players {
		players = append(players, p.browser)
	}
	for range w.Spectators {
		b := newBrowser(s, &received)
		b.room = host.room
		crowd = append(crowd, b)
	}
	open := func(b *browser) error { return b.open(ctx, func([]byte) {}, func() { drops.Add(1) }) }
	return host, players[1:], crowd, errors.Join(each(players, open), each(crowd, open))
}

// A wave is some people's calls on one card.
type wave struct {
	from  []*browser
	route string
	calls *calls
}

// calls are how long each took to be answered.
type calls struct {
	mu     sync.Mutex
	delays []time.Duration
}

// card has the waves call, turns the next card, and gives everybody time to see it.
func (w *callers) card(ctx context.Context, host *browser, waves ...wave) error {
	err := errors.Join(w.call(ctx, waves...), host.must(ctx, "controls", "action=advance"))
	sleep(ctx, min(w.Within, time.Second))
	return err
}

func (w *callers) call(ctx context.Context, waves ...wave) error {
	var group errgroup.Group
	for _, wave := range waves {
		for _, b := range wave.from {
			group.Go(func() error {
				sleep(ctx, rand.N(w.Within))
				sent := time.Now()
				err := b.must(ctx, wave.route, "move=call&value=higher")
				wave.calls.mu.Lock()
				defer wave.calls.mu.Unlock()
				wave.calls.delays = append(wave.calls.delays, time.Since(sent))
				return err
			})
		}
	}
	return group.Wait()
}

// lastWrite returns when a file in the data folder was last changed, or zero if none can be read.
func (s *server) lastWrite() (last time.Time) {
	files, _ := os.ReadDir(filepath.Join(s.folder, "data"))
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}
