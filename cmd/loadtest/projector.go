package main

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"
)

// A projector names only the leaders, and many moves change nothing on it. So each of its frames
// is timed from the newest move in it, which its version tells: in a race, a move is one event.
type projector struct {
	*browser
	plan   plan
	totals *totals

	mu            sync.Mutex
	first, latest int // versions: before the first move, and of the last frame
	delays        []time.Duration
}

func (p *projector) watch(ctx context.Context) error {
	return p.open(ctx, p.take, func() { p.totals.drops.Add(1) })
}

func (p *projector) take(frame []byte) {
	now, version := time.Now(), leadingNumber(bytes.TrimPrefix(frame, []byte(`<data value="`)))
	p.totals.frames.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.first == 0 {
		p.first, p.latest = version, version
	}
	if version == p.latest || bytes.HasSuffix(frame, []byte("</data>")) { // a heartbeat
		return
	}
	p.latest = version
	sent := p.plan.sent()
	if i := version - p.first - 1; i < len(sent) && sent[i].measured {
		p.delays = append(p.delays, now.Sub(*sent[i].sent.Load()))
	}
}

// sent returns the moves that have been, in that order.
func (p plan) sent() (sent []*move) {
	for _, moves := range p {
		for _, m := range moves {
			if m.sent.Load() != nil {
				sent = append(sent, m)
			}
		}
	}
	slices.SortFunc(sent, func(a, b *move) int { return a.sent.Load().Compare(*b.sent.Load()) })
	return sent
}
