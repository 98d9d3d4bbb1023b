package play

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// Friends are never timed out. Instead, one who is kept waiting may go on without the others.

const (
	moveSkip = "skip"
	// skipWait is how long nothing must have happened before somebody may be skipped.
	skipWait = 15 * time.Second
)

// stallsAt returns from when friends may be skipped in a game, or zero if they never may.
func (s situation) stallsAt(t *table.Table) time.Time {
	if s.setup.FriendsGame == "" || t.Hosted() || t.Over() || s.rounds.Stopwatch.Paused() {
		return time.Time{}
	}
	return t.LastEvent().Add(skipWait)
}

func (s situation) hasStalled(t *table.Table) bool {
	at := s.stallsAt(t)
	return !at.IsZero() && !s.Now.Before(at)
}

// maySkip returns those whom a seat may go on without.
func (s situation) maySkip(rd *round, t *table.Table, n rules.Seat) []rules.Seat {
	if !s.hasStalled(t) || t != rd.liveTableOf(n) {
		return nil
	}
	if _, awaited := t.StepFor(n); awaited {
		return nil
	}
	return s.seats.peopleAmong(slices.Collect(t.Awaited()))
}

// skip makes the move moveSkip. Friends who have all gone are taken out of the game, and have
// their boards again if they come back in time. Otherwise the step's time is up.
func skip(d *draft, rd *round, n rules.Seat, turn string) error {
	t := rd.tableOf(n)
	if err := t.CheckTurn(n, turn); err != nil {
		return err
	}
	awaited := d.maySkip(rd, t, n)
	switch {
	case len(awaited) == 0:
		return rules.NotNow.Refuse("too_early", "Nobody is keeping you waiting just now.")
	case slices.ContainsFunc(awaited, d.present):
		return d.direct(t, rules.Move{Name: rules.Advance})
	}
	d.Urgent = true
	noteAttendance(d, kindAbsent, rd, awaited)
	return d.direct(t, rules.Move{Name: rules.Leave, Seats: awaited})
}
