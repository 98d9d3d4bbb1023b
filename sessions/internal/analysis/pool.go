// Package analysis runs slow work so that it keeps no move waiting: on a few
// workers, never twice over, and only while somebody wants it.
package analysis

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// A Pool runs a bounded number of jobs at a time. A job that panics fails.
type Pool struct {
	workers chan struct{}
	ctx     context.Context
	cancel  context.CancelFunc
	jobs    sync.WaitGroup
	turns   turns
	rests   bool      // see NewRestingPool
	rested  time.Time // when the one worker of such a pool may go on
}

// NewPool returns a pool that its caller must close.
func NewPool(workers int) *Pool {
	p := &Pool{workers: make(chan struct{}, workers), turns: turns{lines: map[string]*line{}}}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p
}

// NewRestingPool returns a pool of one worker, which rests twice as long as each job has taken
// before it starts the next. That leaves most of the core to lessons, however many jobs wait.
func NewRestingPool() *Pool {
	p := NewPool(1)
	p.rests = true
	return p
}

// Do waits for a worker, and runs the job on it.
func (p *Pool) Do(ctx context.Context, job func(context.Context) error) (err error) {
	select {
	case p.workers <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() {
		<-p.workers
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if !p.rests {
		return job(ctx)
	}
	time.Sleep(time.Until(p.rested))
	began := time.Now()
	err = job(ctx)
	p.rested = time.Now().Add(2 * time.Since(began))
	return err
}

// Go is Do in the background. It hands the job's error to done, which holds no
// worker.
func (p *Pool) Go(job func(context.Context) error, done func(error)) {
	p.jobs.Go(func() { done(p.Do(p.ctx, job)) })
}

// Close cancels the background jobs, and waits for them.
func (p *Pool) Close() {
	p.cancel()
	p.jobs.Wait()
}

// HalfTheCores is a number of workers that leaves room for moves.
func HalfTheCores() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// Rest is for work that nobody is waiting for, to leave the core to others. It waits for a while,
// and reports false if the context ends first.
func Rest(ctx context.Context, while time.Duration) bool {
	select {
	case <-time.After(while):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
