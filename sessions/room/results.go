package room

import (
	"slices"
	"time"

	"guessroom/sessions"
)

// Results returns them to the host.
func (r *Room) Results(who sessions.ID) (Results, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.identifyHost(who); err != nil {
		return Results{}, err
	}
	return r.results(), nil
}

func (r *Room) results() Results {
	results := Results{
		Public: r.public(r.front, time.Now()), Rounds: slices.Clone(r.history), LineUps: r.lineUps(), Expiry: r.registry.limits.Expiry(r.lastUse()),
		Members: r.members(),
	}
	for _, l := range r.lessons {
		results.Lessons = append(results.Lessons, l.Lesson)
	}
	for i := range results.Players {
		p := &results.Players[i]
		count(p, r.seat(p.Seat).tally)
		p.Points, p.Rank = p.AllPoints, p.AllRank
	}
	for _, rd := range r.openRounds() {
		results.Rounds = append(results.Rounds, r.resultsOf(rd))
	}
	slices.SortFunc(results.Rounds, func(a, b Played) int { return a.Number - b.Number })
	return results
}
