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
	// These are how long nothing must have happened before a friend may be skipped: one who has
	// gone, and one who is there and has not touched their page.
	goneWait     = 15 * time.Second
	thinkingWait = 2 * time.Minute
)

// keptWaitingBy returns the friends whom a game waits for, and from when they may be skipped. Any who have gone come first.
func (s situation) keptWaitingBy(rd *round, t *table.Table) (friends []rules.Seat, from time.Time) {
	if !s.amongFriends(rd) || s.rounds.Stopwatch.Paused() {
		return nil, from
	}
	awaited := s.seats.peopleAmong(slices.Collect(t.Awaited()))
	if gone := without(awaited, s.present); len(gone) > 0 {
		return gone, t.LastEvent().Add(goneWait)
	}
	for _, n := range awaited {
		from = slices.MaxFunc([]time.Time{from, t.LastEvent().Add(thinkingWait), s.Attendance.Stirred(n).Add(thinkingWait)}, time.Time.Compare)
	}
	return awaited, from
}

// maySkip returns those whom a seat may go on without.
func (s situation) maySkip(rd *round, t *table.Table, n rules.Seat) []rules.Seat {
	friends, from := s.keptWaitingBy(rd, t)
	if _, awaited := t.StepFor(n); awaited || s.Now.Before(from) || t != rd.liveTableOf(n) {
		return nil
	}
	return friends
}

// skip makes the move moveSkip. Friends who have gone are taken out of the game, and have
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
