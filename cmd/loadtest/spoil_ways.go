package main

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// A way is what a spoiler does, and the flags that the server needs for it.
type way struct {
	try   func(*spoiler, context.Context) error
	flags []string
}

func waysToSpoil() map[string]way {
	return map[string]way{
		"quiet":     {try: func(*spoiler, context.Context) error { return nil }},
		"storage":   {try: (*spoiler).fillPractice},
		"results":   {try: (*spoiler).readNoResults},
		"rooms":     {try: (*spoiler).makeLargeRooms, flags: []string{"--max-memory=2"}}, // 100 MiB would take too long to reach
		"retries":   {try: (*spoiler).retry},
		"passwords": {try: (*spoiler).guessPasswords, flags: []string{"--host-password=" + hostPassword}},
		"churn":     {try: (*spoiler).comeAndGo},
		"review":    {try: (*spoiler).askForSlowReview},
		"shared":    {try: (*spoiler).crowdOneBoard},
		"flood":     {try: (*spoiler).flood},
		"tables":    {try: (*spoiler).restartTables},
		"lists":     {try: (*spoiler).pasteLists},
		"calls":     {try: (*spoiler).callAlong},
		"boards":    {try: (*spoiler).followEveryBoard},

		"sign-ins":   {try: (*spoiler).guessPassphrases},
		"accounts":   {try: (*spoiler).makeAccounts},
		"plans":      {try: (*spoiler).openPlans},
		"puzzles":    {try: (*spoiler).askForPuzzles},
		"worksheets": {try: (*spoiler).printWorksheets},
		"reports":    {try: (*spoiler).printReports},
		"cups":       {try: (*spoiler).runCups},
	}
}

func (s *spoiler) addComputers(ctx context.Context, host *browser) (err error) {
	for n := 0; n < 199 && err == nil && s.timeLeft(); n++ {
		err = s.order(ctx, host, "controls", "action=add_computer&value=easy")
	}
	return err
}

// fillPractice renames all the seats of a practice room, over and over.
func (s *spoiler) fillPractice(ctx context.Context) error {
	b := s.visitor()
	if _, err := b.enter(ctx, "/practice", "game=mastermind"); err != nil {
		return err
	}
	var seats []string
	for seat := range 200 {
		seats = append(seats, fmt.Sprint(seat+1))
	}
	rename := "action=pick_name&seat=" + strings.Join(seats, ",")
	return errors.Join(s.addComputers(ctx, b), s.loop(ctx, 1, 0, func(int, int) error { return s.order(ctx, b, "controls", rename) }))
}

// grow makes a room of 199 computers, and plays rounds in it.
func (s *spoiler) grow(ctx context.Context, rounds int) (*browser, error) {
	c, err := s.room(ctx, 0)
	if err != nil {
		return nil, err
	}
	err = s.addComputers(ctx, c.host)
	for n := 0; n < rounds && err == nil && s.timeLeft(); n++ {
		err = errors.Join(s.order(ctx, c.host, "rounds", "game=highlow&setter=computer"), s.order(ctx, c.host, "controls", "action=end"))
	}
	return c.host, err
}

// readNoResults asks for a large room's results 1,000 times, and reads none.
func (s *spoiler) readNoResults(ctx context.Context) error {
	host, err := s.grow(ctx, 50)
	for n := 0; n < 1000 && err == nil && sleep(ctx, 5*time.Millisecond); n++ {
		var conn net.Conn
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", s.lesson.server.address)
		if err == nil {
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			_, err = fmt.Fprintf(conn, "GET %s/results HTTP/1.1\r\nHost: here\r\nCookie: %s\r\n\r\n", host.room, host.cookie)
		}
	}
	return err
}

func (s *spoiler) makeLargeRooms(ctx context.Context) error {
	return s.loop(ctx, 1, 0, func(int, int) error {
		_, err := s.grow(ctx, 50)
		return err
	})
}

// retry loops on a locked room, on Practise, on Host and on a room for friends. Then a neighbour hosts.
func (s *spoiler) retry(ctx context.Context) error {
	locked, err := s.room(ctx, 0)
	if err != nil {
		return err
	}
	if err := locked.host.must(ctx, "controls", "action=lock"); err != nil {
		return err
	}
	forms := [][2]string{{"/join", "name=Eve&pin=" + locked.pin}, {"/practice", "game=highlow"}, {"/rooms", "title=Mine"}, {"/friends", "name=Eve&game=highlow"}}
	b := s.visitor()
	err = s.loop(ctx, 1, 0, func(_, n int) error { return s.post(ctx, b, forms[n%4][0], forms[n%4][1]) })
	neighbour := s.visitor()
	neighbour.cookie = s.lesson.classes[0].players[0].cookie
	_, hosting := neighbour.enter(ctx, "/rooms", "title=Neighbour")
	return errors.Join(err, hosting)
}

// guessPasswords sends wrong ones. Then the class's teacher gives the right one.
func (s *spoiler) guessPasswords(ctx context.Context) error {
	b, teacher := s.visitor(), s.visitor()
	err := s.loop(ctx, 1, 0, func(_, n int) error { return s.post(ctx, b, "/rooms", fmt.Sprint("password=", n)) })
	teacher.cookie = s.lesson.classes[0].host.cookie
	_, hosting := teacher.enter(ctx, "/rooms", "password="+hostPassword)
	return errors.Join(err, hosting)
}

// comeAndGo joins and leaves a room, each time as a new device. Then its host draws a new PIN, and a pupil joins.
func (s *spoiler) comeAndGo(ctx context.Context) error {
	c, err := s.room(ctx, 0)
	if err != nil {
		return err
	}
	b := s.visitor()
	err = s.loop(ctx, 1, 0, func(int, int) error {
		b.cookie = ""
		if _, refused := b.enter(ctx, "/join", "pick=1&pin="+c.pin); refused != nil {
			return s.count(reply{status: http.StatusTooManyRequests}, nil)
		}
		return s.post(ctx, b, b.room+"/leave", "leave=1")
	})
	if err := errors.Join(err, c.host.must(ctx, "controls", "action=new_pin")); err != nil {
		return err
	}
	page, err := c.host.load(ctx)
	_, joining := s.visitor().enter(ctx, "/join", "name=Ada&pin="+pinOn(page))
	return errors.Join(err, joining)
}

// askForSlowReview wants one of 200 boards of the largest size. Another room's small one must not wait for it.
func (s *spoiler) askForSlowReview(ctx context.Context) error {
	large, err := s.room(ctx, 200)
	if err != nil {
		return err
	}
	err = errors.Join(large.host.must(ctx, "rounds", "game=mastermind&setter=host&guesses=0&length=7&colors=10"), large.host.must(ctx, "moves", "move=set&value=0123456"))
	for _, p := range large.players {
		for _, color := range rand.Perm(10)[:8] {
			err = errors.Join(err, s.post(ctx, p.browser, p.room+"/moves", "move=guess&value="+strings.Repeat(fmt.Sprint(color), 7)))
		}
	}
	small, gathering := s.room(ctx, 2)
	if err := errors.Join(err, gathering, large.end(ctx)); err != nil {
		return err
	}
	go func() { _, _ = large.host.send(ctx, large.host.room+"/rounds/1", "") }() // it may well be told to wait
	sleep(ctx, 2*time.Second)
	if err := small.playRounds(ctx, 1); err != nil {
		return err
	}
	began := time.Now()
	r, err := small.host.send(ctx, small.host.room+"/rounds/1", "")
	s.figures["small_review_ms"] = 1000 * time.Since(began).Seconds()
	return r.expect(http.StatusOK, err)
}

// crowdOneBoard has 200 players make 40 proposals a second, and measures what each phone is sent.
func (s *spoiler) crowdOneBoard(ctx context.Context) error {
	c, err := s.room(ctx, 200)
	if err != nil {
		return err
	}
	if err := errors.Join(c.host.must(ctx, "rounds", "game=mastermind&sides=all&setter=computer&guesses=0"), openPages(ctx, c)); err != nil {
		return err
	}
	began, before := time.Now(), s.received.Load()
	err = s.loop(ctx, len(c.players), 5*time.Second, func(i, _ int) error {
		return s.order(ctx, c.players[i].browser, "moves", fmt.Sprintf("move=guess&value=%d%d%d%d", rand.N(6), rand.N(6), rand.N(6), rand.N(6)))
	})
	s.figures["shared_bytes_per_phone_s"] = float64(s.received.Load()-before) / 200 / s.until.Sub(began).Seconds()
	return err
}

// flood has 300 seats move on their sockets as fast as a seat may, which is more than a core can do.
func (s *spoiler) flood(ctx context.Context) error {
	rooms, err := gather(ctx, s.lesson.server, &s.received, 10, 31)
	if err != nil {
		return err
	}
	var players []*player
	for _, c := range rooms {
		if err := errors.Join(c.host.must(ctx, "rounds", "game=highlow&setter=host"), c.host.must(ctx, "moves", "move=flip"), openPages(ctx, c)); err != nil {
			return err
		}
		players = append(players, c.players[1:]...) // one never calls, so the card waits
	}
	return s.loop(ctx, len(players), time.Second/20, func(i, n int) error {
		return s.order(ctx, players[i].browser, "moves", "move=call&value="+[]string{"higher", "lower"}[n%2])
	})
}

// restartTables starts and ends rounds of 100 tables, and homework for 200.
func (s *spoiler) restartTables(ctx context.Context) error {
	c, err := s.room(ctx, 200)
	if err != nil {
		return err
	}
	if err := errors.Join(c.host.must(ctx, "controls", "action=teams&value=100"), openPages(ctx, c)); err != nil {
		return err
	}
	formats := []string{"tables", "own_pace&due=" + time.Now().Add(time.Hour).UTC().Format(time.RFC3339)}
	return s.loop(ctx, 1, 0, func(_, n int) error {
		return errors.Join(s.order(ctx, c.host, "rounds", "game=mastermind&format="+formats[n%2]), s.order(ctx, c.host, "controls", "action=end"))
	})
}

// pasteLists previews the longest class list that a request can hold.
func (s *spoiler) pasteLists(ctx context.Context) error {
	c, err := s.room(ctx, 0)
	if err != nil {
		return err
	}
	list := url.QueryEscape(strings.Repeat("Lovelace\tAda\n", 3500))
	return s.loop(ctx, 1, 0, func(int, int) error {
		return s.post(ctx, c.host, c.host.room+"/controls", "action=preview_class&value="+list)
	})
}

// callAlong calls on one card, each time as a new spectator.
func (s *spoiler) callAlong(ctx context.Context) error {
	c, err := s.room(ctx, 1)
	if err != nil {
		return err
	}
	if err := errors.Join(c.host.must(ctx, "rounds", "game=highlow&setter=host"), c.host.must(ctx, "moves", "move=flip")); err != nil {
		return err
	}
	b := s.visitor()
	return s.loop(ctx, 1, 0, func(int, int) error {
		return s.count(b.send(ctx, c.host.room+"/calls", "value=higher", "Accept", "application/json", "Authorization", "Bearer "+cryptorand.Text()))
	})
}

// followEveryBoard watches the class itself, as spectators who each name another board.
func (s *spoiler) followEveryBoard(ctx context.Context) error {
	return s.loop(ctx, 1, 2*time.Millisecond, func(_, n int) error {
		b := s.visitor()
		b.room, b.query = s.lesson.classes[0].host.room, fmt.Sprint("?view=watch&board=", n+1)
		conn, status, err := b.connect(ctx)
		if err == nil {
			go read(conn, func([]byte) {})
		}
		if status == 0 {
			return err
		}
		return s.count(reply{status: status}, nil)
	})
}
