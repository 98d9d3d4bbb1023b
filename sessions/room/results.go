package room

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/view"
)

// A Present is what a room adds to its stored past, to make its results.
type Present struct {
	view.Results // with only the open rounds and the present teams
	Recent       Recent
	Seat         rules.Seat // of the device that has asked
}

// Present returns the room's part of its results to the host. With pupils, it also returns it to any
// seat that has proved whose it is, and the caller must then show a pupil only what is theirs.
func (r *Room) Present(who sessions.ID, pupils bool) (Present, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	switch {
	case err != nil:
	case pupils:
		err = r.state.CheckProven(seat)
	default:
		err = play.CheckHost(seat)
	}
	if err != nil {
		return Present{}, err
	}
	return Present{Results: r.snapshot().Results(), Recent: r.shared(), Seat: seat}, nil
}

// SoFar returns the room as anyone may know it, with its recent past. If the round with a number is
// open, it is among the recent rounds, as it has been played so far.
func (r *Room) SoFar(round int) (*view.Public, Recent) {
	r.mu.Lock()
	defer r.mu.Unlock()
	snapshot, recent := r.snapshot(), r.shared()
	if played, open := snapshot.SoFar(round); open {
		recent.Rounds = append(recent.Rounds, played)
	}
	return snapshot.Front(), recent
}
