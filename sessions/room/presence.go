package room

import (
	"sync"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
)

const (
	// requestPresence is how long a request keeps a seat present.
	requestPresence = 30 * time.Second
	// socketPresence lets a page reconnect before a step goes on without it.
	socketPresence = 5 * time.Second
)

// projector is where the host's public pages are counted, apart from spectators.
const projector rules.Seat = -1

// presence is who is at their device. It is not stored.
type presence struct {
	sockets map[rules.Seat]int // spectators' count under rules.Nobody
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
			next = table.Earlier(next, until)
		}
	}
	return next
}

// present is true of a computer player too.
func (r *Room) present(s rules.Seat, now time.Time) bool {
	return r.presence.has(s, now) || r.seat(s).strength != ""
}

// touch notes a request from a seat.
func (r *Room) touch(s rules.Seat) {
	back := !r.presence.has(s, time.Now())
	r.presence.keep(s, requestPresence)
	if back {
		r.registry.notify(Change{Room: r.id})
		r.runAll()
	}
}

// Connect notes a page that waits for news, which keeps the room in memory and
// the caller's seat present until leave is called. A public page, or one without
// a seat, is a spectator's, and its seat is rules.Nobody.
func (r *Room) Connect(who sessions.ID, public bool) (seat rules.Seat, leave func(), err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return 0, nil, errReloading()
	}
	place := rules.Nobody
	if holds := r.holding(who); !public && holds != rules.Nobody {
		seat, place = holds, holds
		r.touch(seat)
	} else if r.projects(who) {
		place = projector
	}
	if err := r.checkPlace(place); err != nil {
		return 0, nil, err
	}
	r.presence.sockets[place]++
	if place == Host {
		r.runAll() // the desk's timers run only while it is open
	}
	return seat, sync.OnceFunc(func() { r.disconnect(place) }), nil
}

// holding returns the seat that somebody may use, or else rules.Nobody.
func (s *state) holding(who sessions.ID) rules.Seat {
	if n, ok := s.holders[who]; ok && s.seat(n).standing != removed {
		return n
	}
	return rules.Nobody
}

// checkPlace refuses a page too many, and counts a spectator's for the server.
// Spectators are limited apart from seats, so that they never keep a player out.
func (r *Room) checkPlace(place rules.Seat) error {
	open, limits := r.presence.sockets[place], r.registry.limits
	switch {
	case place != rules.Nobody && open >= pagesPerSeat:
		return rules.TooMany.RefuseN("too_many_pages", "This seat has %d page open. Close one.", "This seat has %d pages open. Close one.", open)
	case place != rules.Nobody:
		return nil
	case open >= limits.Spectators:
		return rules.TooMany.RefuseN("no_room_to_watch", "This room has the %d spectator that it takes. Try again later.", "This room has all the %d spectators that it takes. Try again later.", open)
	case r.registry.audience.Add(1) > int64(limits.Audience):
		r.registry.audience.Add(-1)
		return rules.TooMany.RefuseN("no_room_to_watch", "This server has the %d spectator that it takes. Try again later.", "This server has all the %d spectators that it takes. Try again later.", limits.Audience)
	}
	return nil
}

func (r *Room) disconnect(place rules.Seat) {
	if place == rules.Nobody {
		r.registry.audience.Add(-1)
	}
	r.inBackground(func() {
		r.used = time.Now()
		r.presence.sockets[place]--
		if r.presence.sockets[place] > 0 {
			return
		}
		delete(r.presence.sockets, place)
		if place >= Host {
			r.presence.keep(place, socketPresence)
		}
		r.runAll()
	})
}
