package table

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"guessroom/rules"
)

// A computer player takes at least thinkTime over a move and at most three times
// that, or as many times a step's pace.
const thinkTime = 2 * time.Second

// PlanComputers gives each computer player that is awaited a time to move at.
// They rest during a pause and while no person is there to play with, and on a
// shared side they let the people choose first.
func (t *Table) PlanComputers(m Moment, rng *rand.Rand) {
	planned := t.computers
	t.computers = nil
	var choosing map[int]bool
	for s := range t.Awaited() {
		if m.Strength(s) == "" || t.clockFor(s) == nil {
			continue
		}
		if t.computers == nil {
			if m.Paused || !m.Attended() {
				return
			}
			t.computers, choosing = map[rules.Seat]time.Time{}, t.sidesChoosing(m)
		}
		if choosing[t.Part(s).Side] {
			continue
		}
		at, ok := planned[s]
		if !ok {
			pace := cmp.Or(t.clockFor(s).step.Pace, thinkTime)
			at = m.Now.Add(pace + time.Duration(rng.Int64N(int64(2*pace))))
		}
		t.computers[s] = at
	}
}

// sidesChoosing returns the shared sides on which a person who is present has yet
// to answer.
func (t *Table) sidesChoosing(m Moment) map[int]bool {
	if !t.sharedSides() {
		return nil
	}
	sides := map[int]bool{}
	for s := range t.Awaited() {
		if m.Strength(s) == "" && m.Present(s) && t.clockFor(s) != nil {
			sides[t.Part(s).Side] = true
		}
	}
	return sides
}

// NextComputer returns the computer player that is to move first, and when. The
// time is zero if none is.
func (t *Table) NextComputer() (seat rules.Seat, at time.Time) {
	for s, due := range t.computers {
		if at.IsZero() || due.Before(at) {
			seat, at = s, due
		}
	}
	return seat, at
}

// Think returns the work of finding a computer player's move, from what a person
// in the seat would see now. It may run without the room's lock. A move without
// a name means to wait.
func (t *Table) Think(s rules.Seat, strength rules.Strength, rng *rand.Rand) func(context.Context) (rules.Move, error) {
	think, board, hand := t.setup.Book.Think, t.Board(), t.Hand(s)
	own := rand.New(rand.NewPCG(rng.Uint64(), rng.Uint64()))
	return func(ctx context.Context) (rules.Move, error) {
		m, err := think(ctx, board, hand, strength, own)
		m.Seat = s
		return m, err
	}
}

// Replan follows each Think, whatever came of it. The player's next move takes
// its time afresh.
func (t *Table) Replan(s rules.Seat) { delete(t.computers, s) }
