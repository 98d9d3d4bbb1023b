package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// An exercise is a round that a teacher sets.
type exercise struct {
	form  string
	games int // how many each table plays
}

// classwork returns the five rounds of a lesson. With the homework, a pupil makes some 55 moves.
func classwork(lesson int) []exercise {
	alone := exercise{"game=bikelock&format=own_pace&games=2", 2}
	if lesson%2 == 1 {
		alone = exercise{"game=highlow&format=own_pace&games=1", 1}
	}
	return []exercise{
		{"game=highlow", 1},
		{"game=mastermind&codes=scrambled", 1},
		{"game=bikelock", 1},
		{"game=mastermind&format=tables&games=2", 2},
		alone,
	}
}

// homework is due in nearly a year, so that it is still open when a kept school is used again.
func homework() exercise {
	due := time.Now().AddDate(0, 0, 360).UTC().Format(time.RFC3339)
	return exercise{"game=mastermind&format=own_pace&games=3&due=" + due, 3}
}

// A course is one class that plays lesson after lesson.
type course struct {
	host   *browser
	pupils []*pupil
	rounds int // how many have been started
	moves  atomic.Int64
}

// enrol makes a room with a class list, and has each pupil take their name.
func enrol(ctx context.Context, s *server, number, pupils int) (*course, error) {
	received := new(atomic.Int64)
	c := &course{host: newBrowser(s, received)}
	page, err := c.host.enter(ctx, "/rooms", fmt.Sprint("title=Class+", number))
	if err != nil {
		return nil, err
	}
	names := make([]string, pupils)
	for i := range names {
		names[i] = fmt.Sprint("Pupil ", i+1)
	}
	if _, err := c.host.ask(ctx, "/controls", "action=class_list&value="+url.QueryEscape(strings.Join(names, "\n"))); err != nil {
		return nil, err
	}
	for i, name := range names {
		p := &pupil{player: &player{browser: newBrowser(s, received)}, rng: rand.New(rand.NewPCG(uint64(number), uint64(i)))} //nolint:gosec // both count up from 0
		if _, err := p.enter(ctx, "/join", "pin="+pinOn(page)+"&name="+url.QueryEscape(name)); err != nil {
			return nil, err
		}
		p.seat, err = strconv.Atoi(find(seatInQuery, []byte(p.query)))
		if err != nil {
			return nil, err
		}
		c.pupils = append(c.pupils, p)
	}
	return c, nil
}

// hangUp drops the connections that the class keeps, which a restart has made useless.
func (c *course) hangUp() {
	c.host.transport.CloseIdleConnections()
	for _, p := range c.pupils {
		p.transport.CloseIdleConnections()
	}
}

// playLesson plays five rounds and the homework. The last lesson's homework is begun, and left open.
func (c *course) playLesson(ctx context.Context, lesson int, last bool) error {
	arrive := func(p *pupil) error {
		_, err := p.ask(ctx, "", "")
		return err
	}
	if err := each(c.pupils, arrive); err != nil {
		return err
	}
	if _, err := c.host.ask(ctx, "/controls", "action=new_lesson"); err != nil {
		return err
	}
	for _, e := range classwork(lesson) {
		if err := c.playRound(ctx, e); err != nil {
			return err
		}
	}
	e := homework()
	if last {
		e.games = 1
		return c.playRound(ctx, e)
	}
	if err := c.playRound(ctx, e); err != nil {
		return err
	}
	_, err := c.host.ask(ctx, "/controls", fmt.Sprint("action=end&round=", c.rounds))
	return err
}

func (c *course) playRound(ctx context.Context, e exercise) error {
	if _, err := c.host.ask(ctx, "/rounds", e.form); err != nil {
		return err
	}
	c.rounds++
	if err := c.look(ctx, c.pupils); err != nil {
		return err
	}
	seated := map[int][]*pupil{}
	for _, p := range c.pupils {
		seated[p.view.Round.Table] = append(seated[p.view.Round.Table], p)
	}
	return each(slices.Collect(maps.Values(seated)), func(table []*pupil) error {
		err := c.playGame(ctx, table)
		for game := 1; game < e.games && err == nil; game++ {
			err = c.playNextGame(ctx, table)
		}
		return err
	})
}

func (c *course) look(ctx context.Context, pupils []*pupil) error {
	return each(pupils, func(p *pupil) error { return p.look(ctx, c.rounds) })
}

// playGame has everybody at a table make their move, again and again, until the game is over.
func (c *course) playGame(ctx context.Context, table []*pupil) error {
	for {
		latest := slices.MaxFunc(table, func(a, b *pupil) int { return a.view.Version - b.view.Version }).view.Round
		if latest.Over {
			return nil
		}
		var moved atomic.Bool
		err := each(table, func(p *pupil) error {
			form := p.choose(latest.Board)
			if form == "" {
				return nil
			}
			moved.Store(true)
			c.moves.Add(1)
			return p.move(ctx, form)
		})
		if err != nil {
			return err
		}
		if !moved.Load() {
			return fmt.Errorf("nobody has a move at table %d of round %d, and its game is not over", latest.Table, latest.Number)
		}
	}
}

func (c *course) playNextGame(ctx context.Context, table []*pupil) error {
	if err := c.look(ctx, table); err != nil {
		return err
	}
	starter := slices.IndexFunc(table, func(p *pupil) bool { return p.view.Round.Next })
	if starter < 0 {
		return errors.New("nobody may start a table's next game")
	}
	c.moves.Add(1)
	if err := table[starter].move(ctx, "move=next"); err != nil {
		return err
	}
	others := slices.Delete(slices.Clone(table), starter, starter+1)
	if err := c.look(ctx, others); err != nil {
		return err
	}
	return c.playGame(ctx, table)
}
