package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// mostGuesses is how many a board takes when its host sets no limit.
const mostGuesses = 100

// hostPassword is given whether or not the server asks for it.
const hostPassword = "teachers"

var pinOnPage = regexp.MustCompile(`class="pin">([\d ]+)<`)

func pinOn(page []byte) string { return strings.ReplaceAll(find(pinOnPage, page), " ", "") }

// A class is a room with its host and players.
type class struct {
	host    *browser
	pin     string
	players []*player
}

type player struct {
	*browser
	seat int
}

// each runs a job for every item, a few at a time, as people arrive.
func each[T any](items []T, job func(T) error) error {
	var group errgroup.Group
	group.SetLimit(8)
	for _, item := range items {
		group.Go(func() error { return job(item) })
	}
	return group.Wait()
}

// gather makes rooms and seats their players.
func gather(ctx context.Context, s *server, received *atomic.Int64, rooms, players int) ([]*class, error) {
	classes := make([]*class, rooms)
	for i := range classes {
		classes[i] = &class{host: newBrowser(s, received)}
	}
	return classes, each(classes, func(c *class) error {
		page, err := c.host.enter(ctx, "/rooms", "password="+hostPassword)
		c.pin = pinOn(page)
		for i := 0; i < players && err == nil; i++ {
			p := &player{browser: newBrowser(s, received)}
			_, err = p.enter(ctx, "/join", fmt.Sprintf("pin=%s&name=Pupil+%d", c.pin, i+1))
			p.seat, _ = strconv.Atoi(find(seatInQuery, []byte(p.query))) // after an error it is not used
			c.players = append(c.players, p)
		}
		return err
	})
}

// race starts a round that nobody wins: the code has a colour that no guess has.
func (c *class) race(ctx context.Context) error {
	if err := c.host.must(ctx, "rounds", "game=mastermind&setter=host&guesses=0"); err != nil {
		return err
	}
	if err := c.host.must(ctx, "moves", "move=set&value=0125"); err != nil {
		return err
	}
	// All start a race on the same turn, which their frames would tell them.
	page, err := c.players[0].load(ctx)
	for _, p := range c.players {
		p.socket.note(page)
	}
	return err
}

func (c *class) end(ctx context.Context) error { return c.host.must(ctx, "controls", "action=end") }

func wrongCode(rng *rand.Rand) string {
	return fmt.Sprintf("%d%d%d%d", rng.IntN(5), rng.IntN(5), rng.IntN(5), rng.IntN(5))
}

// guessForm returns the pad's form, for the turn that the page shows.
func (p *player) guessForm(code string) form {
	return newForm("moves", "move=guess&turn="+p.socket.nextTurn()+"&value="+code)
}

// guess makes one that the server has to accept.
func (p *player) guess(ctx context.Context, code string) error {
	r, err := p.submit(ctx, p.guessForm(code))
	return r.expect(http.StatusOK, err)
}
