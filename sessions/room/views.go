package room

import (
	"context"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/view"
)

// A Viewer is a device's look at a room. One that has no seat is a spectator.
type Viewer struct {
	Who sessions.ID
	view.Focus
}

func (r *Room) snapshot() *play.Snapshot { return r.state.View(r.moment()) }

// View returns a device's own view, if it has a seat.
func (r *Room) View(who sessions.ID, f view.Focus) (view.View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, err := r.identify(who, f.Round); err != nil {
		return view.View{}, err
	}
	return r.snapshot().For(who, f)
}

// Watch returns a spectator's view, unless spectators are shut out.
func (r *Room) Watch(f view.Focus) (view.View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	snapshot := r.snapshot()
	if err := snapshot.CheckWatch(); err != nil {
		return view.View{}, err
	}
	return snapshot.For("", f)
}

// Screen returns what the projector shows, to a device that Projects.
func (r *Room) Screen(who sessions.ID) (view.View, view.Door, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.state.Projects(who) {
		return view.View{}, view.Door{}, r.identifyAs(who, (*play.State).CheckHost)
	}
	snapshot := r.snapshot()
	seen, err := snapshot.For("", view.Focus{Page: true})
	return seen, snapshot.Door(), err
}

// Views returns several viewers' views, all of one moment, without counting as their requests. A
// viewer whose round or table has gone gets the room's front page.
func (r *Room) Views(viewers ...Viewer) []view.View {
	r.mu.Lock()
	defer r.mu.Unlock()
	views, snapshot := make([]view.View, len(viewers)), r.snapshot()
	for i, v := range viewers {
		seen, err := snapshot.For(v.Who, v.Focus)
		if err != nil {
			seen, _ = snapshot.For(v.Who, view.Focus{Page: true}) // which is always there
		}
		views[i] = seen
	}
	return views
}

// Wait returns when the room's version is past the given one, the room has left memory or the context ends.
func (r *Room) Wait(ctx context.Context, version int) {
	for {
		r.mu.Lock()
		done, changed := r.state.Version() > version || r.gone, r.changed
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

// Slips returns to a teacher the personal codes of the class list or, unless that is rules.Nobody, of one seat.
func (r *Room) Slips(who sessions.ID, only rules.Seat) ([]view.Slip, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.identifyAs(who, (*play.State).CheckTeacher); err != nil {
		return nil, err
	}
	return r.snapshot().Slips(only), nil
}

// A Lesson is where the present one is in a room's log.
type Lesson struct {
	Title       string // what a plan of it would be called
	After, Last int
}

// Lesson returns the present one to a teacher.
func (r *Room) Lesson(who sessions.ID) (Lesson, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	title, after := r.state.LessonSoFar()
	return Lesson{title, after, r.state.Version()}, r.identifyAs(who, (*play.State).CheckTeacher)
}

// CheckHost refuses a device that does not have the desk.
func (r *Room) CheckHost(who sessions.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.identifyAs(who, (*play.State).CheckHost)
}

// CheckTeacher refuses a device that does not have the desk, or has it only by a cover link.
func (r *Room) CheckTeacher(who sessions.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.identifyAs(who, (*play.State).CheckTeacher)
}

// ClassList returns the names that somebody who has shown the PIN or the key can tap. It is nil
// without a class list, and in a room that takes nobody new.
func (r *Room) ClassList() *view.ClassList {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.snapshot().ClassList()
}

// CallsOf returns a spectator's calls on the game in focus, which may be none.
func (r *Room) CallsOf(who sessions.ID, f view.Focus) view.Calls {
	r.mu.Lock()
	defer r.mu.Unlock()
	return play.CallsOf(r.state, r.moment(), who, f)
}

// Seat returns the seat that a device may use, or else rules.Nobody.
func (r *Room) Seat(who sessions.ID) rules.Seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.Seat(who)
}

// Removed reports whether the host has removed a device's seat.
func (r *Room) Removed(who sessions.ID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.Removed(who)
}

// Projects reports whether a device may show the projector's page: it is the host's, or the one
// that the host first moved from.
func (r *Room) Projects(who sessions.ID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.Projects(who)
}

// CheckDoor refuses a device that has no seat, while only a code can give it one.
func (r *Room) CheckDoor(who sessions.ID) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.snapshot().CheckDoor(who)
}

// CheckWatch refuses a spectator outside a class's lesson, and while the host has turned watching off.
func (r *Room) CheckWatch() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.snapshot().CheckWatch()
}

// Solo reports whether the room is for its host to practise in.
func (r *Room) Solo() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.Solo()
}

// DefaultRound returns the number of the round that a device's zero Focus is on, or 0.
func (r *Room) DefaultRound(who sessions.ID) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state.DefaultRound(who)
}
