package room

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/view"
)

// LiveResults are what a room adds to its stored past, to make its results.
type LiveResults struct {
	// Results have only the rounds that are open and the teams that are in use.
	view.Results
	Recent Recent
	// Seat is held by the device that has asked.
	Seat rules.Seat
}

// Results returns the live results to the host.
func (r *Room) Results(who sessions.ID) (LiveResults, error) { return r.results(who, play.CheckHost) }

// ResultsForAnySeat returns the live results to a device that has proved whose seat it holds. The
// caller must show a pupil only what is theirs.
func (r *Room) ResultsForAnySeat(who sessions.ID) (LiveResults, error) {
	return r.results(who, func(seat rules.Seat) error { return r.state.CheckProven(seat) })
}

func (r *Room) results(who sessions.ID, check func(rules.Seat) error) (LiveResults, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err == nil {
		err = check(seat)
	}
	if err != nil {
		return LiveResults{}, err
	}
	return LiveResults{Results: r.snapshot().Results(), Recent: r.shared(), Seat: seat}, nil
}

// SoFar returns the room as anyone may know it, and its recent past. If the round with a number is
// open, it also returns how that has been played so far.
func (r *Room) SoFar(round int) (public *view.Public, recent Recent, open *view.Played) {
	r.mu.Lock()
	defer r.mu.Unlock()
	snapshot := r.snapshot()
	if played, isOpen := snapshot.SoFar(round); isOpen {
		open = &played
	}
	return snapshot.Front(), r.shared(), open
}
