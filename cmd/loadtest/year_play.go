package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
)

// allPlay has every class race at once, as in school. A class that is refused on its way in
// stays out, and a pupil stops at their first refusal, so that the rest are still measured.
func (in *inspection) allPlay(ctx context.Context) error {
	if err := in.server.restart(ctx); err != nil {
		return err
	}
	l := &lesson{warmup: in.Warmup, window: in.Window, replies: true, server: in.server, plans: map[*class]plan{}}
	idle := l.sample()
	var mu sync.Mutex
	var turnedAway []error
	rng := rand.New(rand.NewPCG(1, 2))
	err := each(in.school.Classes, func(old oldClass) error {
		old.Seats = old.Seats[:min(len(old.Seats), in.Present)]
		c, err := old.startRace(ctx, in.server, &l.totals.bytes)
		mu.Lock()
		defer mu.Unlock()
		if err == nil {
			err = in.seatClass(ctx, l, c, rng)
		}
		if isRefusal(err) {
			turnedAway = append(turnedAway, err)
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}

	played := figures{}
	err = l.perform(ctx, in.setup, played, idle)
	for _, name := range []string{"conns", "moves", "replied_pct", "delivered_pct", "dropped_conns", "reply_p50_ms", "reply_p99_ms", "projector_p99_ms", "cpu_ms_per_1000_moves", "rss_loaded_mib", "rss_peak_mib", "noise_core_pct"} {
		in.figures["play_"+name] = played[name]
	}
	in.figures["play_refused_classes"], in.figures["play_refused_moves"] = float64(len(turnedAway)), float64(l.totals.refusals.Load())
	if len(turnedAway) > 0 {
		err = errors.Join(err, fmt.Errorf("%d classes were refused, the first with %w", len(turnedAway), turnedAway[0]))
	}
	return err
}

// seatClass schedules a class's guesses and opens its sockets. A class that cannot connect is left out of the lesson.
func (in *inspection) seatClass(ctx context.Context, l *lesson, c *class, rng *rand.Rand) error {
	earlier := len(l.viewers)
	l.plans[c] = plan{}
	for _, p := range c.players {
		l.scheduleGuesses(c, p, in.Every, rng)
		l.seatRacer(c, p)
	}
	walls := len(l.projectors)
	if in.Teachers {
		l.seatTeacher(c)
	}
	err := errors.Join(each(l.viewers[earlier:], func(v *viewer) error { return v.watch(ctx) }), each(l.projectors[walls:], func(p *projector) error { return p.watch(ctx) }))
	if err != nil {
		delete(l.plans, c)
		l.viewers, l.projectors = l.viewers[:earlier], l.projectors[:walls]
		return err
	}
	l.classes = append(l.classes, c)
	return nil
}
