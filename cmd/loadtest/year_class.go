package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

// longPatience is how long an old school's browsers wait, since a long wait is a figure to report.
const longPatience = 10 * time.Minute

// An oldClass is one room of an oldSchool.
type oldClass struct {
	Room       string
	HostCookie string
	Seats      []int // the pupils' seats
}

// host returns a browser of the class's teacher, which has not yet asked the server for anything.
func (c oldClass) host(s *server) *browser {
	b := newBrowser(s, new(atomic.Int64))
	b.room, b.cookie, b.patience = "/rooms/"+c.Room, c.HostCookie, longPatience
	return b
}

// startRace has the class come to a new lesson, and starts a race that nobody wins. Each pupil's seat moves
// to a new device, since copies of a class share their tokens, and a busy server limits each token's requests.
func (c oldClass) startRace(ctx context.Context, s *server, received *atomic.Int64) (*class, error) {
	people := &class{host: c.host(s)}
	if err := endRoundInClass(ctx, people.host); err != nil {
		return nil, err
	}
	if _, err := people.host.ask(ctx, "/controls", "action=new_lesson"); err != nil {
		return nil, err
	}
	for _, seat := range c.Seats {
		view, err := people.host.ask(ctx, "/controls", fmt.Sprint("action=transfer&seat=", seat))
		if err != nil {
			return nil, err
		}
		p := &player{browser: newBrowser(s, received), seat: seat}
		p.patience = longPatience
		if _, err := p.enter(ctx, "/join", "pin="+view.Pass.Code); err != nil {
			return nil, err
		}
		people.players = append(people.players, p)
	}
	if _, err := people.host.load(ctx); err != nil {
		return nil, err
	}
	return people, people.race(ctx)
}

// endRoundInClass ends any round that is open, but for the homework.
func endRoundInClass(ctx context.Context, host *browser) error {
	view, err := host.ask(ctx, "", "")
	if err != nil || view.Round.Ended || !view.Round.Due.IsZero() {
		return err
	}
	_, err = host.ask(ctx, "/controls", "action=end")
	return err
}
