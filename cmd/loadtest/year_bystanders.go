package main

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

// bystandersGap is the time from one answer to the class's next guess, so no stall of the server can last longer unseen.
const bystandersGap = 20 * time.Millisecond

// Bystanders are a class that plays while the server does a chore. Its pupils guess in turn, on sockets.
type bystanders struct {
	class   *class
	records []*record
	waits   []time.Duration // how long each guess took
}

func newBystanders(ctx context.Context, s *server, old oldClass) (*bystanders, error) {
	c, err := old.startRace(ctx, s, new(atomic.Int64))
	if err != nil {
		return nil, err
	}
	b := &bystanders{class: c}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, p := range c.players {
		b.records = append(b.records, &record{player: p, rng: rng})
	}
	return b, openPages(ctx, c)
}

// playDuring has the class guess, at least once, until a job is done.
func (b *bystanders) playDuring(ctx context.Context, job func() error) error {
	done := make(chan error, 1)
	go func() { done <- job() }()
	for {
		if err := b.guess(ctx); err != nil {
			<-done
			return err
		}
		select {
		case err := <-done:
			return err
		case <-time.After(bystandersGap):
		}
	}
}

func (b *bystanders) guess(ctx context.Context) error {
	r := b.records[len(b.waits)%len(b.records)]
	if len(r.acknowledged) == mostGuesses-1 {
		if err := b.raceAgain(ctx); err != nil {
			return err
		}
	}
	code, began := wrongCode(r.rng), time.Now()
	if err := r.guess(ctx, code); err != nil {
		return err
	}
	b.waits = append(b.waits, time.Since(began))
	r.acknowledged = append(r.acknowledged, code)
	return nil
}

// raceAgain gives the class empty boards.
func (b *bystanders) raceAgain(ctx context.Context) error {
	if err := b.check(ctx); err != nil {
		return err
	}
	for _, r := range b.records {
		r.acknowledged = nil
	}
	if err := b.class.end(ctx); err != nil {
		return err
	}
	if err := b.class.race(ctx); err != nil {
		return err
	}
	return openPages(ctx, b.class) // a frame of the old race that was on its way would name the wrong turn
}

// check fails unless each board has its pupil's guesses, once each and in order.
func (b *bystanders) check(ctx context.Context) error {
	return each(b.records, func(r *record) error { return r.check(ctx, figures{}) })
}
