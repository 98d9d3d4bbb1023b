package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"guessroom/views/locale"
)

type school struct {
	Rooms     int           `default:"100"`
	Players   int           `default:"30" help:"In each room."`
	Every     time.Duration `default:"5s" help:"The mean time between one player's guesses."`
	Round     int           `default:"1" help:"Which round is measured. Everybody guesses once in each before it."`
	Teachers  bool          `help:"Give each room its host's page and a projector too."`
	Languages []string      `default:"en" help:"That each room's players read, in turn, as en,de,ar,hi."`
	Trouble   string        `enum:"none,deaf,trickle,storm" default:"none" help:"Add viewers who never read (deaf), requests that trickle in, or a storm of everybody reconnecting."`
	Warmup    time.Duration `default:"5s"`
	Window    time.Duration `default:"20s"`

	beside trouble  // what runs beside the school, in place of the Trouble
	flags  []string // the server's
}

// Run measures a school.
func (w *school) Run(ctx context.Context, o setup, results figures) error {
	if w.Rooms < 1 || w.Players < 2 || w.Every <= 0 || w.Warmup+w.Window > w.Every*mostGuesses*3/4 {
		return errors.New("a school needs a room, two players, and a run no longer than 75 times --every")
	}
	languages, err := locale.Load()
	if err != nil {
		return err
	}
	l := &lesson{warmup: w.Warmup, window: w.Window, replies: true, flags: w.flags}
	rng := rand.New(rand.NewPCG(1, 2))
	l.trouble = map[string]trouble{"deaf": deafViewers, "trickle": tricklingRequests, "storm": reconnectAll}[w.Trouble]
	if w.beside != nil {
		l.trouble = w.beside
	}
	return l.measure(ctx, o, results, func(ctx context.Context) error {
		if err := l.gather(ctx, w.Rooms, w.Players); err != nil {
			return err
		}
		if err := each(l.classes, func(c *class) error { return c.playRounds(ctx, w.Round-1) }); err != nil {
			return err
		}
		for _, c := range l.classes {
			for i, p := range c.players {
				if len(w.Languages) > 0 {
					p.choose(languages.Choose(w.Languages[i%len(w.Languages)]))
				}
				l.scheduleGuesses(c, p, w.Every, rng)
				l.seatRacer(c, p)
			}
			if w.Teachers {
				l.seatTeacher(c)
			}
		}
		return nil
	})
}

// playRounds waits when it is faster than a host may be.
func (c *class) playRounds(ctx context.Context, rounds int) error {
	const pace = 3 * time.Second / 20 // three requests a round, and twenty a second
	for round := range rounds {
		if round >= 90 {
			sleep(ctx, pace)
		}
		if err := c.race(ctx); err != nil {
			return err
		}
		for _, p := range c.players {
			if err := p.guess(ctx, "0011"); err != nil {
				return err
			}
		}
		if err := c.end(ctx); err != nil {
			return err
		}
	}
	return nil
}

// stadiumPace is the time between the moves that a crowd watches.
const stadiumPace = 200 * time.Millisecond

type stadium struct {
	Spectators int           `default:"5000"`
	Warmup     time.Duration `default:"2s"`
	Window     time.Duration `default:"10s"`
}

// Run measures a stadium.
func (w *stadium) Run(ctx context.Context, o setup, results figures) error {
	l := &lesson{warmup: w.Warmup, window: w.Window, replies: true}
	return l.measure(ctx, o, results, func(ctx context.Context) error {
		moves := int((l.warmup + l.window + stadiumPace - 1) / stadiumPace)
		if err := l.gather(ctx, 1, 1+moves/mostGuesses); err != nil {
			return err
		}
		c, rng := l.classes[0], rand.New(rand.NewPCG(1, 2))
		for i := range moves {
			l.schedule(c, c.players[i%len(c.players)], time.Duration(i)*stadiumPace, wrongCode(rng))
		}
		for _, p := range c.players {
			l.seatRacer(c, p)
		}
		for range w.Spectators {
			l.seatViewer(c, l.spectator(c), 0)
		}
		return nil
	})
}
