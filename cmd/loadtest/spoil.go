package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

type spoil struct {
	Way    string        `arg:"" help:"What the caller does. A wrong name lists them all."`
	Window time.Duration `default:"20s"`
}

// Run measures a class of 30, each guessing once a second, while one caller at the same address
// tries to spoil it. The server has the memory that the docs promise.
func (w *spoil) Run(ctx context.Context, o setup, results figures) error {
	way, known := waysToSpoil()[w.Way]
	if !known {
		return fmt.Errorf("the ways are %v", slices.Sorted(maps.Keys(waysToSpoil())))
	}
	o.Memory = cmp.Or(o.Memory, 512)
	beside := func(ctx context.Context, l *lesson, f figures) error {
		s := &spoiler{lesson: l, figures: f, until: time.Now().Add(w.Window)}
		if err := way.try(s, ctx); err != nil {
			return err
		}
		late := s.visitor()
		_, err := late.enter(ctx, "/join", "name=Late&pin="+l.classes[0].pin)
		return err
	}
	class := &school{Rooms: 1, Players: 30, Round: 1, Every: time.Second, Teachers: true, Window: w.Window, beside: beside, flags: way.flags}
	return class.Run(ctx, o, results)
}

// A spoiler is one caller, who can have many browsers.
type spoiler struct {
	lesson   *lesson
	until    time.Time
	received atomic.Int64

	mu      sync.Mutex
	figures figures
}

func (s *spoiler) visitor() *browser { return newBrowser(s.lesson.server, &s.received) }

func (s *spoiler) timeLeft() bool { return time.Now().Before(s.until) }

func (s *spoiler) room(ctx context.Context, players int) (*class, error) {
	classes, err := gather(ctx, s.lesson.server, &s.received, 1, players)
	return classes[0], err
}

// count adds a reply to the figures, by its status. Any will do but a fault of the server's.
func (s *spoiler) count(r reply, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.figures[fmt.Sprint("spoiler_", r.status)]++
	if r.status == http.StatusInternalServerError {
		return r.expect(http.StatusOK, err)
	}
	return err
}

// loop has each of some workers try again and again, resting between, until the time is up.
func (s *spoiler) loop(ctx context.Context, workers int, rest time.Duration, try func(worker, n int) error) error {
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() (err error) {
			sleep(ctx, rest*time.Duration(worker)/time.Duration(workers))
			for n := 0; err == nil && s.timeLeft(); n++ {
				err = try(worker, n)
				sleep(ctx, rest)
			}
			return err
		})
	}
	return group.Wait()
}

// post sends a form as a program does.
func (s *spoiler) post(ctx context.Context, b *browser, path, form string) error {
	return s.count(b.send(ctx, path, form, "Accept", "application/json"))
}

// order sends a form as a page does, and minds no refusal.
func (s *spoiler) order(ctx context.Context, b *browser, route, form string) error {
	return s.count(b.submit(ctx, newForm(route, form)))
}

// openPages gives each of a room's players a socket.
func openPages(ctx context.Context, c *class) error {
	return each(c.players, func(p *player) error { return p.open(ctx, func([]byte) {}, func() {}) })
}
