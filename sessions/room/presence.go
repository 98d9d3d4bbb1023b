package room

import (
	"sync"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

const (
	// requestPresence is how long a request keeps a seat present.
	requestPresence = 30 * time.Second
	// socketPresence lets a page reconnect before a step goes on without it.
	socketPresence = 5 * time.Second
)

// presence is who is at their device. It is not stored.
type presence struct {
	sockets map[rules.Seat]int // spectators' count under rules.Computer
	until   map[rules.Seat]time.Time
}

func (p *presence) has(s rules.Seat, now time.Time) bool {
	return p.sockets[s] > 0 || now.Before(p.until[s])
}

// keep holds a seat present for at least a while.
func (p *presence) keep(s rules.Seat, while time.Duration) {
	if until := time.Now().Add(while); until.After(p.until[s]) {
		p.until[s] = until
	}
}

// lapsed reports whether a seat has stopped being present since it was last asked.
func (p *presence) lapsed(now time.Time) (some bool) {
	for s, until := range p.until {
		if !until.After(now) {
			delete(p.until, s)
			some = some || p.sockets[s] == 0
		}
	}
	return some
}

// nextLapse returns when a seat will next stop being present, or else zero.
func (p *presence) nextLapse(now time.Time) (next time.Time) {
	for s, until := range p.until {
		if p.sockets[s] == 0 && until.After(now) {
			next = earlier(next, until)
		}
	}
	return next
}

// touch notes a request from a seat.
func (r *Room) touch(s rules.Seat) {
	back := !r.presence.has(s, time.Now())
	r.presence.keep(s, requestPresence)
	if back {
		r.registry.notify(Change{Room: r.id})
		r.settle()
	}
}

// Connect notes an open socket, which keeps the room in memory and the caller's
// seat present until leave is called. Without a seat, the seat is
// rules.Computer.
func (r *Room) Connect(who sessions.ID) (seat rules.Seat, leave func(), err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return 0, nil, errReloading()
	}
	seat, seated := r.holders[who]
	if seated {
		r.touch(seat)
	}
	r.presence.sockets[seat]++
	return seat, sync.OnceFunc(func() { r.disconnect(seat) }), nil
}

func (r *Room) disconnect(s rules.Seat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.used = time.Now()
	if r.presence.sockets[s]--; r.presence.sockets[s] > 0 {
		return
	}
	delete(r.presence.sockets, s)
	if s != rules.Computer {
		r.presence.keep(s, socketPresence)
	}
	r.settle() // not just arm: the timer that it replaces may have been about to fire
}
