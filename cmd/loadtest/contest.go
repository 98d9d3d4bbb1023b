package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"guessroom/rules/mastermind"
)

type contest struct {
	Programs int           `default:"30"`
	Games    int           `default:"200"`
	Every    time.Duration `default:"52ms" help:"Between one program's requests. The default is just within a seat's limit."`
	Window   time.Duration `default:"75s" help:"For which the class plays. It should outlast the contest."`
}

// Run measures a class of 30 while programs play a contest in another room.
func (w *contest) Run(ctx context.Context, o setup, results figures) error {
	if w.Programs < 1 || w.Games < 10 || w.Every <= 0 {
		return errors.New("a contest needs a program, ten games, and some time between requests")
	}
	class := &school{Rooms: 1, Players: 30, Round: 1, Every: time.Second + w.Window/50, Window: w.Window, beside: w.play}
	return class.Run(ctx, o, results)
}

// A program plays over JSON, as the example clients do.
type program struct {
	*browser
	token string
	view  struct {
		Room, Token, PIN string
		Round            struct {
			Over, Ended bool
			Hand        struct{ Guesses []mastermind.Guess }
		}
	}
	longest int // reply, in bytes
}

func (p *program) post(ctx context.Context, path, form string) error {
	r, err := p.send(ctx, path, form, "Accept", "application/json", "Authorization", "Bearer "+p.token)
	if err := r.expect(http.StatusOK, err); err != nil {
		return err
	}
	p.longest = max(p.longest, len(r.body))
	err = json.Unmarshal(r.body, &p.view)
	p.token, p.room = p.view.Token, "/rooms/"+p.view.Room // a later reply has no token, and leaves it alone
	return err
}

func (w *contest) play(ctx context.Context, l *lesson, f figures) error {
	var received, requests atomic.Int64
	host := &program{browser: newBrowser(l.server, &received)}
	err := host.post(ctx, "/rooms", "title=Contest")
	programs := make([]*program, w.Programs)
	for i := range programs {
		programs[i] = &program{browser: newBrowser(l.server, &received)}
		err = errors.Join(err, programs[i].post(ctx, "/join", fmt.Sprintf("pin=%s&name=Program+%d", host.view.PIN, i+1)))
	}
	if err := errors.Join(err, host.post(ctx, host.room+"/rounds", fmt.Sprint("game=mastermind&format=own_pace&seconds=30&games=", w.Games))); err != nil {
		return err
	}

	// The server's CPU and the requests so far, as the first program starts each game.
	var cpu, made []float64
	mark := func() { cpu, made = append(cpu, l.sample().cpu()), append(made, float64(requests.Load())) }
	began := time.Now()
	var playing errgroup.Group
	for i, p := range programs {
		playing.Go(func() (err error) {
			pace := time.NewTicker(w.Every)
			defer pace.Stop()
			for game := 0; game < w.Games && err == nil; game++ {
				if i == 0 {
					mark()
				}
				err = p.playGame(ctx, game > 0, func() { <-pace.C; requests.Add(1) })
			}
			return err
		})
	}
	if err := playing.Wait(); err != nil {
		return err
	}
	f["contest_s"], f["contest_requests"] = time.Since(began).Seconds(), float64(requests.Load())
	cost := func(from, to int) float64 { return (cpu[to] - cpu[from]) / (made[to] - made[from]) }
	f["first_games_cpu_ms"], f["last_games_cpu_ms"] = cost(0, w.Games/5), cost(w.Games-1-w.Games/5, w.Games-1)
	f["longest_reply_bytes"] = float64(slices.MaxFunc(programs, func(a, b *program) int { return a.longest - b.longest }).longest)

	began = time.Now()
	r, err := host.send(ctx, host.room+"/rounds/1/standings", "")
	f["standings_s"] = time.Since(began).Seconds()
	return r.expect(http.StatusOK, err)
}

// playGame guesses the first code that still fits, and calls wait before each request.
func (p *program) playGame(ctx context.Context, next bool, wait func()) error {
	move := func(form string) error {
		wait()
		return p.post(ctx, p.room+"/moves", form)
	}
	if next {
		if err := move("move=next"); err != nil {
			return err
		}
	}
	size := mastermind.Size{Length: mastermind.DefaultLength, Colors: mastermind.DefaultColors}
	for guess := "0011"; ; guess = mastermind.NewField(size, p.view.Round.Hand.Guesses).Few(size.Codes())[0] {
		if err := move("move=guess&value=" + guess); err != nil || p.view.Round.Over {
			return err
		}
	}
}
