package main

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"time"
)

type final struct {
	Spectators int           `default:"5000"`
	Warmup     time.Duration `default:"2s"`
	Window     time.Duration `default:"10s"`
}

// Run measures a stadium that is watching a cup's final, on its two boards.
func (w *final) Run(ctx context.Context, o setup, results figures) error {
	l := &lesson{warmup: w.Warmup, window: w.Window, replies: true, started: true}
	return l.measure(ctx, o, results, func(ctx context.Context) error {
		if err := l.gather(ctx, 1, 2); err != nil {
			return err
		}
		c, rng := l.classes[0], rand.New(rand.NewPCG(1, 2))
		corners, err := c.startFinal(ctx)
		if err != nil {
			return err
		}
		for i := range min(int((l.warmup+l.window+stadiumPace-1)/stadiumPace), 2*mostGuesses-2) {
			code := wrongCode(rng)
			l.schedule(c, c.players[i%2], time.Duration(i)*stadiumPace, code[:3]+code[:1]) // No code in a cup has a colour twice.
		}
		for _, p := range c.players {
			l.seatViewer(c, p.browser, p.seat)
		}
		for range w.Spectators {
			l.seatViewer(c, l.spectator(c), 0)
			l.viewers[len(l.viewers)-1].corners = corners
		}
		return nil
	})
}

// startFinal starts a cup of two, and returns the seat in each corner.
func (c *class) startFinal(ctx context.Context) (corners []int, err error) {
	if err := c.host.must(ctx, "rounds", "game=mastermind&format=cup&guesses=0"); err != nil {
		return nil, err
	}
	page, err := c.players[0].load(ctx)
	if err != nil {
		return nil, err
	}
	for _, p := range c.players {
		p.socket.note(page)
	}
	r, err := c.host.send(ctx, c.host.room+"/watch", "", "Accept", "application/json")
	if err := r.expect(http.StatusOK, err); err != nil {
		return nil, err
	}
	var seen cupView
	if err := json.Unmarshal(r.body, &seen); err != nil {
		return nil, err
	}
	return seen.Bracket[0].Sides[:], nil
}

// A cupView is what the load test reads of a view of a cup.
type cupView struct {
	Bracket []struct {
		Table int
		Sides [2]int
	}
}

// takeRows reads the rows of a match's boards in a frame. Each shows that corner's moves up to its own.
func (v *viewer) takeRows(frame []byte, now time.Time) {
	for {
		_, rest, found := bytes.Cut(frame, []byte(`<li id="corner`))
		if !found {
			return
		}
		tag, _, _ := bytes.Cut(rest, []byte(">"))
		_, row, _ := bytes.Cut(tag, []byte("-board-"))
		if !bytes.Contains(row, []byte("hidden")) && !bytes.HasPrefix(row, []byte("code")) {
			v.credit(v.corners[leadingNumber(tag)], leadingNumber(row)+1, now)
		}
		frame = rest
	}
}
