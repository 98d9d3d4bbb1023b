package clock

import (
	"cmp"
	"math/rand/v2"
	"time"

	"guessroom/rules"
)

// A computer player takes at least thinkTime over a move and at most three times
// that, or as many times a step's pace.
const thinkTime = 2 * time.Second

// NextComputer returns the computer player that is to move first, and when. The time is zero if
// none is. Computer players rest during a pause and while no person is there to play with, and on
// a shared side they let the people choose first.
func (c *Clock) NextComputer(m Moment, rng *rand.Rand) (seat rules.Seat, at time.Time) {
	c.planComputers(m, rng)
	for s, due := range c.computers {
		if at.IsZero() || due.Before(at) {
			seat, at = s, due
		}
	}
	return seat, at
}

// Replan has a computer player's next move take its time afresh.
func (c *Clock) Replan(seat rules.Seat) { delete(c.computers, seat) }

func (c *Clock) planComputers(m Moment, rng *rand.Rand) {
	planned := c.computers
	c.computers = nil
	var choosing map[int]bool
	for seat := range c.table.Awaited() {
		if !m.IsComputer(seat) {
			continue
		}
		step, awaited := c.table.StepFor(seat)
		if !awaited {
			continue
		}
		if c.computers == nil {
			if m.Paused || !m.Attended() {
				return
			}
			c.computers, choosing = map[rules.Seat]time.Time{}, c.sidesChoosing(m)
		}
		if choosing[c.table.Part(seat).Side] {
			continue
		}
		at, ok := planned[seat]
		if !ok {
			pace := cmp.Or(step.Pace, thinkTime)
			at = m.Now.Add(pace + time.Duration(rng.Int64N(int64(2*pace))))
		}
		c.computers[seat] = at
	}
}

// sidesChoosing returns the shared sides on which a person who is present has yet to answer.
func (c *Clock) sidesChoosing(m Moment) map[int]bool {
	if !c.table.SharedSides() {
		return nil
	}
	sides := map[int]bool{}
	for seat := range c.table.Awaited() {
		if _, awaited := c.table.StepFor(seat); awaited && !m.IsComputer(seat) && m.WaitsFor(seat) {
			sides[c.table.Part(seat).Side] = true
		}
	}
	return sides
}
