package main

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// openedClasses is how many classes are opened after a restart.
const openedClasses = 20

// opening measures teachers' first look at their desks after a restart: in turn, and then all at once.
func (in *inspection) opening(ctx context.Context) error {
	classes := in.school.Classes[:min(openedClasses, len(in.school.Classes))]
	if err := in.openInTurn(ctx, classes); err != nil {
		return err
	}
	return in.openAtOnce(ctx, classes)
}

func (in *inspection) openInTurn(ctx context.Context, classes []oldClass) error {
	took, err := in.timeStart(ctx)
	if err != nil {
		return err
	}
	in.figures["restart_s"] = took.Seconds()
	var cpu, wall []time.Duration
	for _, c := range classes {
		before, began := in.server.exactCPU(), time.Now()
		if _, err := c.host(in.server).load(ctx); err != nil {
			return err
		}
		wall = append(wall, time.Since(began))
		cpu = append(cpu, in.server.exactCPU()-before)
	}
	in.figures["open_cpu_p50_ms"], in.figures["open_p50_ms"] = percentile(cpu, 50), percentile(wall, 50)
	return nil
}

// openAtOnce has pupils join a new room for as long as the classes take to open.
func (in *inspection) openAtOnce(ctx context.Context, classes []oldClass) error {
	if err := in.server.restart(ctx); err != nil {
		return err
	}
	elsewhere, err := gather(ctx, in.server, new(atomic.Int64), 1, 1)
	if err != nil {
		return err
	}
	opening, opened := context.WithCancel(ctx)
	defer opened()
	var joining errgroup.Group
	var longestJoin time.Duration
	joining.Go(func() (err error) {
		longestJoin, err = in.joinUntil(ctx, opening, elsewhere[0].pin)
		return err
	})

	began := time.Now()
	var teachers errgroup.Group
	var allRetries atomic.Int64
	for _, c := range classes {
		teachers.Go(func() error {
			_, retries, err := download(ctx, c.host(in.server), "")
			allRetries.Add(int64(retries))
			return err
		})
	}
	err = teachers.Wait()
	took := time.Since(began)
	opened()
	if err := joining.Wait(); err != nil {
		return fmt.Errorf("a join elsewhere: %w", err)
	}
	if err != nil {
		return err
	}
	in.figures["open_at_once_ms"], in.figures["open_at_once_retries"] = milliseconds(took), float64(allRetries.Load())
	in.figures["open_join_elsewhere_max_ms"] = milliseconds(longestJoin)
	return nil
}

// joinUntil has one pupil after another join a room, at least once, and returns the longest wait. The rests
// between them grow, so that a short opening meets several joins and a long one does not fill the room.
func (in *inspection) joinUntil(ctx, opening context.Context, pin string) (longest time.Duration, err error) {
	for n := 1; ; n++ {
		newcomer := newBrowser(in.server, new(atomic.Int64))
		newcomer.patience = longPatience
		began := time.Now()
		r, err := newcomer.send(ctx, "/join", fmt.Sprintf("pin=%s&name=Newcomer+%d", pin, n))
		if err := r.expect(http.StatusSeeOther, err); err != nil {
			return 0, err
		}
		longest = max(longest, time.Since(began))
		if !sleep(opening, time.Duration(n)*10*time.Millisecond) {
			return longest, nil
		}
	}
}
