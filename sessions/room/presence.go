package room

import (
	"sync"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// publicPages counts the live pages that are no seat's.
type publicPages struct{ projectors, spectators int }

// identify returns a device's seat, and counts that as a request from it about a round, which may be 0.
func (r *Room) identify(who sessions.ID, round int) (rules.Seat, error) {
	if r.gone {
		return rules.Nobody, play.ErrTryAgain()
	}
	seat, err := r.state.Identify(r.moment(), who)
	if err != nil {
		return seat, err
	}
	now := time.Now()
	register, on := r.unlogged.Attendance, r.state.AttentionTo(round)
	wasHere, wasAtHomework := register.Here(seat, now), register.AtHomework(seat)
	register.Hear(seat, on, now)
	for _, enter := range r.state.Returns(who, on) {
		_, _ = r.enact(play.Sender{Who: who}, enter, nil) // a failure is logged, and the seat's next request tries again
	}
	if r.gone {
		return seat, play.ErrTryAgain()
	}
	if !wasHere || wasAtHomework != register.AtHomework(seat) {
		r.registry.notify(Change{Room: r.id})
		r.run(play.Scope{})
	}
	return seat, nil
}

// identifyAs is identify for a device that must pass a check too.
func (r *Room) identifyAs(who sessions.ID, check func(*play.State, sessions.ID) error) error {
	if _, err := r.identify(who, 0); err != nil {
		return err
	}
	return check(r.state, who)
}

// Linger keeps a device's seat present for some minutes, or until its next request. It is for a
// page that will make no request unless its script runs.
func (r *Room) Linger(who sessions.ID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if seat := r.state.Seat(who); seat != rules.Nobody {
		r.unlogged.Attendance.Linger(seat, time.Now())
	}
}

// Stir notes that a device's page is being used, so that its table goes on waiting for it.
func (r *Room) Stir(who sessions.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who, 0)
	if err != nil {
		return err
	}
	if err := r.spend(seat); err != nil {
		return err
	}
	r.unlogged.Attendance.Stir(seat, time.Now())
	r.run(play.Scope{})
	return nil
}

// SetLanguage notes which language a device's seat reads, for the names that the host has the room make up.
func (r *Room) SetLanguage(who sessions.ID, l names.Language) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if seat := r.state.Seat(who); seat != rules.Nobody {
		r.unlogged.Languages[seat] = l
	}
}

// Connect notes a page that waits for news of a round, which may be 0. That keeps the room in memory and the device's seat
// present until leave is called. The seat of a public page, or of a device that has none, is rules.Nobody.
func (r *Room) Connect(who sessions.ID, round int, public bool) (seat rules.Seat, leave func(), err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var closePage func()
	switch {
	case r.gone:
		err = play.ErrTryAgain()
	case !public && r.state.Seat(who) != rules.Nobody:
		seat, closePage, err = r.connectSeat(who, round)
	case r.state.Projects(who):
		closePage, err = r.connectProjector()
	default:
		closePage, err = r.connectSpectator()
	}
	if err != nil {
		return rules.Nobody, nil, err
	}
	return seat, sync.OnceFunc(func() { r.disconnect(closePage) }), nil
}

func (r *Room) connectSeat(who sessions.ID, round int) (seat rules.Seat, closePage func(), err error) {
	seat, err = r.identify(who, round)
	if err != nil {
		return seat, nil, err
	}
	register, on := r.unlogged.Attendance, r.state.AttentionTo(round)
	if err := checkPages(register.Pages(seat)); err != nil {
		return seat, nil, err
	}
	register.Open(seat, on)
	if seat == view.Host {
		r.run(play.Scope{}) // the desk's timers run only while it is open
	}
	return seat, func() { register.Close(seat, on, time.Now()) }, nil
}

func (r *Room) connectProjector() (closePage func(), err error) {
	if err := checkPages(r.public.projectors); err != nil {
		return nil, err
	}
	r.public.projectors++
	return func() { r.public.projectors-- }, nil
}

func checkPages(open int) error {
	if open >= play.PagesPerSeat {
		return rules.TooMany.RefuseN("too_many_pages", "This seat has %d page open. Close one.", "This seat has %d pages open. Close one.", open)
	}
	return nil
}

// connectSpectator has limits apart from those of seats, so that spectators never keep a player out.
func (r *Room) connectSpectator() (closePage func(), err error) {
	limits, audience := r.registry.limits, &r.registry.audience
	if open := r.public.spectators; open >= limits.Spectators {
		return nil, rules.TooMany.RefuseN("no_room_to_watch", "This room has the %d spectator that it takes. Try again later.", "This room has all the %d spectators that it takes. Try again later.", open)
	}
	if audience.Add(1) > int64(limits.Audience) {
		audience.Add(-1)
		return nil, rules.TooMany.RefuseN("no_room_to_watch", "This server has the %d spectator that it takes. Try again later.", "This server has all the %d spectators that it takes. Try again later.", limits.Audience)
	}
	r.public.spectators++
	return func() {
		r.public.spectators--
		audience.Add(-1)
	}, nil
}

func (r *Room) disconnect(closePage func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.survivePanic()
	seats := r.unlogged.Attendance.Connected()
	closePage()
	r.used = time.Now()
	if r.unlogged.Attendance.Connected() != seats || !r.hasPages() { // no other page's going changes what is due
		r.run(play.Scope{})
	}
}

// hasPages reports whether any live page is open.
func (r *Room) hasPages() bool {
	return r.unlogged.Attendance.Connected() > 0 || r.public != publicPages{}
}
