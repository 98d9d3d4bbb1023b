package analysis

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// Patience is how long a caller waits for a result.
	Patience = 20 * time.Second
	// wanted is how long work goes on after it was last asked for, which leaves
	// a caller who gave up the time to ask again.
	wanted = Patience + 15*time.Second
	// quickTime is the longest that one job keeps others waiting, if there is a slow lane.
	quickTime = time.Second
)

// ErrBusy is the error of a result that is still being worked out.
var ErrBusy = errors.New("the result is not ready")

// A Cache keeps the results that were last asked for, up to a total weight.
type Cache[K comparable, V any] struct {
	pool  *Pool
	slow  *Pool // or nil
	most  int
	owner func(K) string

	mu      sync.Mutex
	entries []*entry[K, V] // the least recently used first
}

type entry[K comparable, V any] struct {
	key     K
	weight  int
	abandon *time.Timer
	done    chan struct{}
	value   V
	err     error
}

// NewCache returns a cache whose work is done by the pool.
func NewCache[K comparable, V any](pool *Pool, most int) *Cache[K, V] {
	return &Cache[K, V]{pool: pool, most: most, owner: func(K) string { return "" }}
}

// WithSlowLane has work that outlasts quickTime start again on another pool, so that
// quick work never waits behind it. Call it before the first Get.
func (c *Cache[K, V]) WithSlowLane(slow *Pool) *Cache[K, V] {
	c.slow = slow
	return c
}

// InTurns has the keys' owners take turns at the workers. Call it before the first Get.
func (c *Cache[K, V]) InTurns(owner func(K) string) *Cache[K, V] {
	c.owner = owner
	return c
}

func (c *Cache[K, V]) run(ctx context.Context, owner string, job func(context.Context) error) error {
	if c.slow == nil {
		return c.pool.DoInTurn(ctx, owner, job)
	}
	err := c.pool.DoInTurn(ctx, owner, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, quickTime)
		defer cancel()
		if err := job(ctx); err != nil {
			return cmp.Or(ctx.Err(), err) // whatever the job made of being stopped
		}
		return nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return c.slow.DoInTurn(ctx, owner, job)
	}
	return err
}

// Get returns the key's result, or ErrBusy after a while. Callers share one run
// of work, and a failed one is forgotten.
func (c *Cache[K, V]) Get(ctx context.Context, key K, weight int, work func(context.Context) (V, error)) (none V, err error) {
	e := c.use(key, weight, work)
	select {
	case <-e.done:
		if errors.Is(e.err, context.Canceled) {
			return none, ErrBusy
		}
		return e.value, e.err
	case <-time.After(Patience):
		return none, ErrBusy
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (c *Cache[K, V]) use(key K, weight int, work func(context.Context) (V, error)) *entry[K, V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	var e *entry[K, V]
	if i := slices.IndexFunc(c.entries, func(e *entry[K, V]) bool { return e.key == key }); i >= 0 {
		e = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
		if e.abandon.Stop() {
			e.abandon.Reset(wanted)
		}
	} else {
		e = c.start(key, weight, work)
	}
	kept := len(c.entries)
	for total := e.weight; kept > 0 && total+c.entries[kept-1].weight <= c.most; kept-- {
		total += c.entries[kept-1].weight
	}
	c.entries = append(slices.Delete(c.entries, 0, kept), e)
	return e
}

func (c *Cache[K, V]) start(key K, weight int, work func(context.Context) (V, error)) *entry[K, V] {
	ctx, cancel := context.WithCancel(c.pool.ctx)
	e := &entry[K, V]{key: key, weight: weight, abandon: time.AfterFunc(wanted, cancel), done: make(chan struct{})}
	c.pool.jobs.Go(func() {
		defer close(e.done)
		defer cancel()
		e.err = c.run(ctx, c.owner(key), func(ctx context.Context) (err error) {
			e.value, err = work(ctx)
			return err
		})
		c.mu.Lock()
		defer c.mu.Unlock()
		e.abandon.Stop()
		if e.err != nil {
			c.entries = slices.DeleteFunc(c.entries, func(other *entry[K, V]) bool { return other == e })
		}
	})
	return e
}
