package table

import (
	"time"

	"guessroom/rules"
)

// times are how long the game's steps have taken.
type times struct {
	stepBegan   When
	interrupted bool          // somebody's time in this step has been limited
	lastStep    time.Duration // how long the step before took
}

// thinking is what a Part's Thought is worked out from.
type thinking struct {
	thoughtUntil When // Thought covers everything before this
	inStep       time.Duration
	limit        *time.Duration // the most that the next move may add to Thought, or nil
}

// ThinkingSince returns when the time that a guesser's next move has taken began.
func (t *Table) ThinkingSince(s rules.Seat) time.Time {
	if p := t.parts[s]; p != nil {
		return later(t.times.stepBegan.At, p.thoughtUntil.At)
	}
	return t.times.stepBegan.At
}

// LimitThought has a guesser's next move count as no longer than they were there for.
func (t *Table) LimitThought(s rules.Seat, most time.Duration) { t.partOf(s).limit = &most }

func (t *Table) addThought(p *part, at When) {
	took := max(0, at.Played.Sub(later(t.times.stepBegan.Played, p.thoughtUntil.Played)))
	if p.limit != nil && *p.limit < took {
		took, t.times.interrupted = max(0, *p.limit), true
	}
	p.limit = nil
	p.Thought += took
	p.inStep += took
}

// timeStep ends a step. One that was interrupted, as by a restart, has lasted as
// long as the player who spent the most time on it.
func (t *Table) timeStep() {
	var longest time.Duration
	for _, p := range t.parts {
		longest = max(longest, p.inStep)
		p.inStep = 0
	}
	lasted := max(0, t.latest.Played.Sub(t.times.stepBegan.Played))
	if t.times.interrupted {
		lasted = longest
	}
	t.times = times{stepBegan: t.latest, lastStep: lasted}
}

// LastStep returns how long the step before this one took, without pauses.
func (t *Table) LastStep() time.Duration { return t.times.lastStep }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
