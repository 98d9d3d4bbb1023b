package main

import (
	"context"
	"log/slog"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// The server is overloaded once work has been queueing for a core for a whole second. Slow work
// alone, such as a review, makes no queue, and a burst, such as a frame for a crowd, does not last.
const (
	sampleTime = 100 * time.Millisecond
	longQueue  = 32 // goroutines for each core
	queueTime  = time.Second
	// calmTime is how long it then stays so, since turning work away is what has emptied the queue.
	calmTime = 10 * time.Second
)

// A loadGauge tells whether the server is overloaded.
type loadGauge struct {
	log        *slog.Logger
	overloaded atomic.Bool

	lastShort time.Time // when the queue was last short
	until     time.Time
}

// watchLoad returns one that is kept up to date until the context ends.
func watchLoad(ctx context.Context, log *slog.Logger) *loadGauge {
	g := &loadGauge{log: log, lastShort: time.Now()}
	go func() {
		queue := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
		for ticks := time.Tick(sampleTime); ctx.Err() == nil; <-ticks {
			metrics.Read(queue)
			g.note(time.Now(), float64(queue[0].Value.Uint64())/float64(runtime.GOMAXPROCS(0)))
		}
	}()
	return g
}

func (g *loadGauge) note(now time.Time, queue float64) {
	if queue < longQueue {
		g.lastShort = now
	}
	if now.Sub(g.lastShort) >= queueTime {
		g.until = now.Add(calmTime)
	}
	overloaded := now.Before(g.until)
	if was := g.overloaded.Swap(overloaded); overloaded && !was {
		g.log.Warn("the server is overloaded, and turns away new rooms, spectators and reviews")
	}
}
