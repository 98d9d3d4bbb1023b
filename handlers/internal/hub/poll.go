package hub

import (
	"context"
	"errors"
)

// ErrDropped is the error of a Poll that ended as a closed socket would.
var ErrDropped = errors.New("the viewer was dropped")

// Poll is a socket for one frame, for networks that block sockets. It waits for
// what has changed since a cursor, or for the next beat, and returns that frame
// with the cursor to ask with next.
func (h *Hub) Poll(ctx context.Context, variant Variant, a Audience, seen Cursor) ([]byte, Cursor, error) {
	return h.poll(ctx, variant, a, &viewer{seen: seen})
}

// PollWithAnswer is Poll for a page that has made a request. The frame comes as soon as
// it is painted, and has the answer.
func (h *Hub) PollWithAnswer(ctx context.Context, variant Variant, a Audience, seen Cursor, answer Answer) ([]byte, Cursor, error) {
	return h.poll(ctx, variant, a, &viewer{seen: seen, answer: &owedAnswer{Answer: answer, ready: true, done: make(chan struct{})}})
}

func (h *Hub) poll(ctx context.Context, variant Variant, a Audience, v *viewer) ([]byte, Cursor, error) {
	woken := make(chan bool, 1)
	report := func(ok bool) {
		select {
		case woken <- ok:
		default:
		}
	}
	v.wake = func() { report(true) }
	v.close = func(reason) { report(false) }
	if !h.attach(variant, a, v) {
		return nil, 0, ErrDropped
	}
	defer h.detach(v)
	select {
	case <-ctx.Done():
		return nil, 0, ctx.Err()
	case ok := <-woken:
		v.channel.mu.Lock()
		defer v.channel.mu.Unlock()
		if !ok || !v.owed() {
			return nil, 0, ErrDropped
		}
		frame := v.take(nil)
		return frame, v.seen, nil
	}
}
