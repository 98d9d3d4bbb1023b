package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

type kills struct {
	Kills   int `default:"100"`
	Rooms   int `default:"5"`
	Players int `default:"20" help:"In each room."`
}

// A record is what one player knows of their guesses in a round.
type record struct {
	*player
	rng          *rand.Rand
	acknowledged []string
	unanswered   string
	sent         form // the last guess
	err          error
}

// Run has everybody guess as fast as they can until the server is killed. When it
// is back, each sends their unanswered guess again on a new socket. Their board must then hold
// every guess once, in order.
func (w *kills) Run(ctx context.Context, o setup, f figures) error {
	s, err := o.start(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	classes, err := gather(ctx, s, new(atomic.Int64), w.Rooms, w.Players)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(1, 2))
	f["lost"], f["doubled"] = 0, 0
	for range w.Kills {
		if err := each(classes, func(c *class) error { return c.race(ctx) }); err != nil {
			return err
		}
		var records []*record
		for _, c := range classes {
			for _, p := range c.players {
				records = append(records, &record{player: p, rng: rand.New(rand.NewPCG(rng.Uint64(), 0))})
			}
		}
		if err := each(records, func(r *record) error { return r.reconnect(ctx) }); err != nil {
			return err
		}
		var playing sync.WaitGroup
		for _, r := range records {
			playing.Go(func() { r.play(ctx) })
		}
		sleep(ctx, time.Duration(rng.Int64N(int64(400*time.Millisecond))))
		s.kill()
		playing.Wait()
		if err := s.launch(ctx); err != nil {
			return err
		}
		f["kills"]++
		for _, r := range records {
			if err := r.check(ctx, f); err != nil {
				return err
			}
		}
		if err := each(classes, func(c *class) error { c.host.transport.CloseIdleConnections(); return c.end(ctx) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *record) reconnect(ctx context.Context) error {
	return r.open(ctx, func([]byte) {}, func() {})
}

func (r *record) play(ctx context.Context) {
	for len(r.acknowledged) < mostGuesses-1 {
		r.unanswered = wrongCode(r.rng)
		r.sent = r.guessForm(r.unanswered)
		answer, err := r.submit(ctx, r.sent)
		if err != nil {
			return
		}
		r.err = answer.expect(http.StatusOK, nil)
		if r.err != nil {
			return
		}
		r.acknowledged, r.unanswered = append(r.acknowledged, r.unanswered), ""
	}
}

func (r *record) check(ctx context.Context, f figures) error {
	r.transport.CloseIdleConnections()
	if r.err != nil {
		return r.err
	}
	f["acknowledged"] += float64(len(r.acknowledged))
	want := r.acknowledged
	if r.unanswered != "" {
		want = append(want, r.unanswered)
		if err := r.sendAgain(ctx, f); err != nil {
			return err
		}
		f["sent_again"]++
	}
	stored, err := r.board(ctx)
	if err != nil || slices.Equal(stored, want) {
		return err
	}
	f["lost"], f["doubled"] = float64(max(0, len(want)-len(stored))), float64(max(0, len(stored)-len(want)))
	return fmt.Errorf("seat %d guessed %v, and its board has %v", r.seat, want, stored)
}

func (r *record) sendAgain(ctx context.Context, f figures) error {
	stored, err := r.board(ctx)
	if err != nil {
		return err
	}
	if len(stored) > len(r.acknowledged) {
		f["stored_unanswered"]++
	}
	if err := r.reconnect(ctx); err != nil {
		return err
	}
	answer, err := r.submit(ctx, r.sent)
	return answer.expect(http.StatusOK, err)
}

func (r *record) board(ctx context.Context) (codes []string, err error) {
	answer, err := r.send(ctx, r.room, "", "Accept", "application/json")
	if err := answer.expect(http.StatusOK, err); err != nil {
		return nil, err
	}
	var view struct {
		Round struct {
			Hand struct{ Guesses []struct{ Code string } }
		}
	}
	err = json.Unmarshal(answer.body, &view)
	for _, guess := range view.Round.Hand.Guesses {
		codes = append(codes, guess.Code)
	}
	return codes, err
}
