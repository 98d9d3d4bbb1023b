package room

import (
	"context"
	"math"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/store"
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

// Results returns the live results to a teacher.
func (r *Room) Results(who sessions.ID) (LiveResults, error) {
	return r.results(who, (*play.State).CheckTeacher)
}

// ResultsForAnySeat returns the live results to a device that has proved whose seat it holds. The
// caller must show a pupil only what is theirs.
func (r *Room) ResultsForAnySeat(who sessions.ID) (LiveResults, error) {
	return r.results(who, (*play.State).CheckProgress)
}

func (r *Room) results(who sessions.ID, check func(*play.State, sessions.ID) error) (LiveResults, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.identifyAs(who, check); err != nil {
		return LiveResults{}, err
	}
	return LiveResults{Results: r.snapshot().Results(), Recent: r.shared(), Seat: r.state.Seat(who)}, nil
}

// SightOf returns whose play a device may see in one of the room's rounds.
func (r *Room) SightOf(who sessions.ID, round view.Played) (view.Sight, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.snapshot().SightOf(who, round)
}

// readPast returns the rounds that the room has finished, as they have been mended. Its caller holds the lock.
func (r *Room) readPast() ([]view.Played, error) {
	ctx, db := context.Background(), r.registry.store
	rounds, _, err := db.Rounds(ctx, r.id, store.Selection{Last: math.MaxInt})
	if err != nil {
		return nil, err
	}
	mends, err := db.Mends(ctx, r.id, r.state.Version())
	rounds = slices.DeleteFunc(rounds, func(stored view.Played) bool {
		return slices.ContainsFunc(r.recent.Rounds, func(p view.Played) bool { return p.Number == stored.Number })
	})
	rounds = append(rounds, r.recent.Rounds...)
	for i, p := range rounds {
		rounds[i] = p.Swapped(mends.OfLines(p.Number)...)
	}
	return rounds, err
}

// SoFar returns the room as a device may know it, and its recent past. If the round with a number is
// open, it also returns how that has been played so far.
func (r *Room) SoFar(who sessions.ID, round int) (public *view.Public, recent Recent, open *view.Played) {
	r.mu.Lock()
	defer r.mu.Unlock()
	snapshot := r.snapshot()
	if played, isOpen := snapshot.SoFar(round); isOpen {
		open = &played
	}
	return snapshot.FrontFor(who), r.shared(), open
}
