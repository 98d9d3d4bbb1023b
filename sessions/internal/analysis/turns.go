package analysis

import (
	"context"
	"sync"
)

// turns let each owner have one job at a pool's workers or waiting for them, so that
// an owner's many jobs keep another's waiting no longer than one does.
type turns struct {
	mu    sync.Mutex
	lines map[string]*line
}

// A line is one owner's jobs.
type line struct {
	turn chan struct{}
	jobs int
}

func (t *turns) join(owner string) *line {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.lines[owner] == nil {
		t.lines[owner] = &line{turn: make(chan struct{}, 1)}
	}
	t.lines[owner].jobs++
	return t.lines[owner]
}

func (t *turns) leave(owner string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lines[owner].jobs--
	if t.lines[owner].jobs == 0 {
		delete(t.lines, owner)
	}
}

// DoInTurn is Do, after the owner's earlier jobs. The owner "" is nobody, and takes no turns.
func (p *Pool) DoInTurn(ctx context.Context, owner string, job func(context.Context) error) error {
	if owner == "" {
		return p.Do(ctx, job)
	}
	line := p.turns.join(owner)
	defer p.turns.leave(owner)
	select {
	case line.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-line.turn }()
	return p.Do(ctx, job)
}
