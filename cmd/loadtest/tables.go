package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

type tables struct {
	Rooms   int           `default:"100"`
	Players int           `default:"30" help:"In each room."`
	Size    int           `default:"4" help:"The most players at a table."`
	Every   time.Duration `default:"3750ms" help:"The mean time between one guesser's guesses. A setter makes none, so the default offers as many moves as school."`
	Warmup  time.Duration `default:"5s"`
	Window  time.Duration `default:"20s"`
}

// Run measures a school at tables. Each table is a class of the lesson, whose
// players must see each other's moves.
func (w *tables) Run(ctx context.Context, o setup, results figures) error {
	if w.Rooms < 1 || w.Size < 2 || w.Players < 2*w.Size || w.Every <= 0 || w.Warmup+w.Window > w.Every*mostGuesses*3/4 {
		return errors.New("a school needs a room with two tables of two, and a run no longer than 75 times --every")
	}
	l := &lesson{warmup: w.Warmup, window: w.Window, replies: true, started: true}
	rng := rand.New(rand.NewPCG(1, 2))
	return l.measure(ctx, o, results, func(ctx context.Context) error {
		if err := l.gather(ctx, w.Rooms, w.Players); err != nil {
			return err
		}
		rooms := l.classes
		l.classes = nil
		for _, room := range rooms {
			seated, err := room.raceAtTables(ctx, (w.Players+w.Size-1)/w.Size)
			if err != nil {
				return err
			}
			for _, table := range seated {
				l.classes, l.plans[table] = append(l.classes, table), plan{}
				for i, p := range table.players {
					if i > 0 {
						l.scheduleGuesses(table, p, w.Every, rng)
					}
					l.seatViewer(table, p.browser, p.seat)
				}
			}
		}
		return nil
	})
}

// raceAtTables starts races that nobody wins, and returns each table with its setter first.
func (c *class) raceAtTables(ctx context.Context, count int) (seated []*class, err error) {
	for _, p := range c.players { // those who joined long ago would be absent
		if _, err := p.load(ctx); err != nil {
			return nil, err
		}
	}
	if err := c.host.must(ctx, "controls", fmt.Sprint("action=teams&value=", count)); err != nil {
		return nil, err
	}
	r, err := c.host.send(ctx, c.host.room+"/rounds", "game=mastermind&format=tables&guesses=0", "Accept", "application/json")
	if err := r.expect(http.StatusOK, err); err != nil {
		return nil, err
	}
	var view struct{ Tables []struct{ Seats []int } }
	if err := json.Unmarshal(r.body, &view); err != nil {
		return nil, err
	}
	for _, t := range view.Tables {
		table := &class{host: c.host, players: slices.DeleteFunc(slices.Clone(c.players), func(p *player) bool { return !slices.Contains(t.Seats, p.seat) })}
		if err := table.players[0].must(ctx, "moves", "move=set&value=0125"); err != nil {
			return nil, err
		}
		seated = append(seated, table)
	}
	return seated, nil
}
