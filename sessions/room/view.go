package room

import (
	"context"

	"guessroom/rules"
	"guessroom/sessions"
)

func (s *seat) kind() Kind {
	switch {
	case s.strength != "":
		return Computer
	case s.program:
		return Program
	}
	return Person
}

// A Viewer is somebody's look at a room. One who has no seat is a spectator.
type Viewer struct {
	Who sessions.ID
	Focus
}

// View is View with a Focus.
func (r *Room) View(who sessions.ID, f Focus) (View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err != nil {
		return View{}, err
	}
	return r.newSnapshot().view(seat, f)
}

// Watch is Watch with a Focus, for a spectator whom the host may have shut out.
func (r *Room) Watch(f Focus) (View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.checkWatch(); err != nil {
		return View{}, err
	}
	return r.newSnapshot().view(rules.Nobody, f)
}

// OpenRound returns the number of the round that the zero Focus is on, or 0.
func (r *Room) OpenRound() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if rd := r.defaultRound(); rd != nil {
		return rd.Round
	}
	return 0
}

// Seat returns the seat that somebody may use, or else rules.Nobody.
func (r *Room) Seat(who sessions.ID) rules.Seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.holding(who)
}

// Screen returns what the projector shows, to the host or the device that they
// first moved from.
func (r *Room) Screen(who sessions.ID) (View, Door, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.projects(who) {
		return View{}, Door{}, r.identifyHost(who)
	}
	view, err := r.newSnapshot().view(rules.Nobody, Focus{Page: true})
	return view, Door{PIN: r.entry.PIN, Key: r.entry.Key}, err
}

// Projects reports whether a device may show the projector's page.
func (r *Room) Projects(who sessions.ID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.projects(who)
}

func (s *state) projects(who sessions.ID) bool {
	return s.holders[who] == Host || (who != "" && who == s.oldHost)
}

// Views is Views with a Focus each. One whose round or table has gone gets the
// room's front page.
func (r *Room) Views(viewers ...Viewer) []View {
	r.mu.Lock()
	defer r.mu.Unlock()
	views, snapshot := make([]View, len(viewers)), r.newSnapshot()
	for i, v := range viewers {
		seat := r.holding(v.Who)
		view, err := snapshot.view(seat, v.Focus)
		if err != nil {
			view, _ = snapshot.view(seat, Focus{Page: true}) // which is always there
		}
		views[i] = view
	}
	return views
}

// Wait returns when the room's version is past the given one, the room has left
// memory or the context ends.
func (r *Room) Wait(ctx context.Context, version int) {
	for {
		r.mu.Lock()
		done, changed := r.version > version || r.gone, r.changed
		r.mu.Unlock()
		if done {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
