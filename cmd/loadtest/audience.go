package main

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// totals run over all browsers.
type totals struct {
	bytes, frames, replies, refusals, deliveries, drops atomic.Int64
}

// A move is one planned guess.
type move struct {
	due      time.Duration // how long after the start of play it is due
	code     string
	measured bool
	sent     atomic.Pointer[time.Time]
}

// A plan has each seat's moves in one room, in order.
type plan map[int][]*move

// A viewer works out from a socket's frames which moves it has been shown.
type viewer struct {
	*browser
	seat   int // whose moves it is not to be shown, or 0
	plan   plan
	totals *totals
	// beforeGuess is what a tile says before the number of its guess.
	beforeGuess []byte
	racer       int   // the seat whose own board it watches, in place of tiles, or 0
	corners     []int // the seats in a match whose boards it watches, in place of tiles

	mu     sync.Mutex
	shown  map[int]int // how many of each seat's moves
	delays []time.Duration
}

// watch opens a socket in place of any old one, and waits for its first frame.
func (v *viewer) watch(ctx context.Context) error {
	return v.open(ctx, v.take, func() { v.totals.drops.Add(1) })
}

// take reads the tiles in a frame. One that says "guess 4" shows that seat's first
// three moves, whichever of them earlier frames left out.
func (v *viewer) take(frame []byte) {
	now := time.Now()
	v.totals.frames.Add(1)
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.corners != nil {
		v.takeRows(frame, now)
		return
	}
	if v.racer != 0 {
		v.credit(v.racer, bytes.Count(frame, []byte(`<li id="mine-`)), now) // The board comes whole.
		return
	}
	for {
		_, rest, found := bytes.Cut(frame, []byte(`<p id="m`))
		if !found {
			return
		}
		tile, after, _ := bytes.Cut(rest, []byte("</p>"))
		frame = after
		_, note, _ := bytes.Cut(tile, v.beforeGuess)
		if seat := leadingNumber(tile); seat != v.seat {
			v.credit(seat, leadingNumber(note)-1, now)
		}
	}
}

func (v *viewer) credit(seat, made int, now time.Time) {
	moves := v.plan[seat]
	for ; v.shown[seat] < min(made, len(moves)); v.shown[seat]++ {
		m := moves[v.shown[seat]]
		sent := m.sent.Load()
		if sent == nil { // the tile is wrong, and earns nothing
			return
		}
		v.totals.deliveries.Add(1)
		if m.measured {
			v.delays = append(v.delays, now.Sub(*sent))
		}
	}
}

func leadingNumber(text []byte) (n int) {
	for _, digit := range text {
		if digit < '0' || digit > '9' {
			break
		}
		n = 10*n + int(digit-'0')
	}
	return n
}
