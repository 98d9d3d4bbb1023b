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
	// pagePresence is for a page that has no script, and so is silent while its
	// player thinks.
	pagePresence = 5 * time.Minute
	// keptSpells bounds what is remembered of a seat that comes and goes.
	keptSpells = 16
)

// projector is where the host's public pages are counted, apart from spectators.
const projector rules.Seat = -1

// presence is who is at their device. It is not stored.
type presence struct {
	sockets map[rules.Seat]int // spectators' count under rules.Nobody
	until   map[rules.Seat]time.Time
	spells  map[rules.Seat][]spell // the latest last
	loaded  time.Time              // when the room came back into memory, or zero
}

// A spell is a stretch in which a seat was there.
type spell struct{ from, to time.Time }

func newPresence() presence {
	return presence{sockets: map[rules.Seat]int{}, until: map[rules.Seat]time.Time{}, spells: map[rules.Seat][]spell{}}
}

// seen reports whether a seat is known to be there.
func (p *presence) seen(s rules.Seat, now time.Time) bool {
	return p.sockets[s] > 0 || now.Before(p.until[s])
}

// has is seen, but gives everybody time to come back after a restart, so that no
// step goes on without them.
func (p *presence) has(s rules.Seat, now time.Time) bool {
	return p.seen(s, now) || now.Before(p.allBack())
}

func (p *presence) allBack() time.Time { return p.loaded.Add(requestPresence) }

// keep holds a seat present for a while from now.
func (p *presence) keep(s rules.Seat, while time.Duration) {
	now, spells := time.Now(), p.spells[s]
	if !p.seen(s, now) {
		spells = append(spells[max(0, len(spells)-keptSpells):], spell{from: now})
	}
	p.until[s] = now.Add(while)
	spells[len(spells)-1].to = p.until[s]
	p.spells[s] = spells
}

// during returns how long a seat that is there now has been, since a time.
func (p *presence) during(s rules.Seat, since, now time.Time) (there time.Duration) {
	for i, spell := range p.spells[s] {
		if i == len(p.spells[s])-1 {
			spell.to = now
		}
		there += max(0, min(spell.to.Sub(spell.from), spell.to.Sub(since)))
	}
	return there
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
	if p.allBack().After(now) {
		next = p.allBack()
	}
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

// touch notes a request from a seat. It fails if the room leaves memory over that.
func (r *Room) touch(s rules.Seat) error {
	back := !r.presence.seen(s, time.Now())
	r.presence.keep(s, requestPresence)
	r.welcomeBack(s)
	if r.gone {
		return errReloading()
	}
	if back {
		r.registry.notify(Change{Room: r.id})
		r.runAll()
	}
	return nil
}

// Linger keeps the caller's seat present for some minutes, or until its next request.
// It is for a page that will make none unless its script runs.
func (r *Room) Linger(who sessions.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if seat := r.holding(who); seat != rules.Nobody {
		r.presence.keep(seat, pagePresence)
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
		if err := r.touch(seat); err != nil {
			return 0, nil, err
		}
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
		if r.presence.sockets[place] > 1 {
			r.presence.sockets[place]--
			return
		}
		if place >= Host {
			r.presence.keep(place, max(socketPresence, time.Until(r.presence.until[place])))
		}
		delete(r.presence.sockets, place)
		r.runAll()
	})
}
