package main

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"time"
)

type abandon struct {
	Rooms   int `default:"200"`
	Players int `default:"15" help:"In each room."`
}

// Run leaves rooms in the middle of a race. Half of the phones hang up, and the
// others fall silent with their connections open.
func (w *abandon) Run(ctx context.Context, o setup, f figures) (err error) {
	l := &lesson{}
	l.server, err = o.start(ctx, "--metrics=127.0.0.1:0")
	if err != nil {
		return err
	}
	defer l.server.close()
	if _, err := census(ctx, l.server, f, "before"); err != nil {
		return err
	}
	if err := l.gather(ctx, w.Rooms, w.Players); err != nil {
		return err
	}
	err = each(l.classes, func(c *class) error {
		err := c.race(ctx)
		for i := 0; i < len(c.players) && err == nil; i++ {
			err = leaveMidRace(ctx, c.players[i], i%2 == 0)
		}
		return err
	})
	if err != nil {
		return err
	}
	left := time.Now()
	rooms, err := census(ctx, l.server, f, "in_use")
	for err == nil && rooms > 0 && sleep(ctx, 15*time.Second) {
		rooms, err = census(ctx, l.server, f, "after")
	}
	f["waited_s"] = time.Since(left).Seconds()
	// Go keeps a record of each goroutine that there has been, for the next.
	for what, slack := range map[string]float64{"goroutines": 2, "files": 4, "heap_mib": 1 + f["goroutines_in_use"]/1000} {
		if f[what+"_after"] > f[what+"_before"]+slack {
			err = errors.Join(err, errors.New(what+" did not come back down"))
		}
	}
	return errors.Join(err, ctx.Err())
}

func leaveMidRace(ctx context.Context, p *player, hangUp bool) error {
	conn, _, err := p.connect(ctx)
	if err != nil {
		return err
	}
	err = p.guess(ctx, "0011")
	if hangUp {
		p.transport.CloseIdleConnections()
		err = errors.Join(err, conn.Close())
	}
	return err
}

// census notes what the server holds after collecting its garbage, and returns its rooms.
func census(ctx context.Context, s *server, f figures, when string) (rooms float64, err error) {
	for range 2 { // what is pooled outlives one collection
		if _, err := s.ask(ctx, "/debug/pprof/heap?gc=1"); err != nil {
			return 0, err
		}
	}
	metrics, err := s.ask(ctx, "/metrics")
	metric := func(name string) float64 {
		value, bad := strconv.ParseFloat(find(regexp.MustCompile(`(?m)^`+name+` (.*)$`), metrics), 64)
		err = errors.Join(err, bad)
		return value
	}
	f["goroutines_"+when], f["files_"+when] = metric("go_goroutines"), metric("process_open_fds")
	f["heap_mib_"+when], f["rss_mib_"+when] = metric("go_memstats_heap_alloc_bytes")/(1<<20), s.resident()
	rooms = metric("guessroom_rooms")
	return rooms, err
}
