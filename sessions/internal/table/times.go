package table

import (
	"time"

	"guessroom/rules"
)

// times are how long the game's steps have taken.
type times struct {
	StepBegan   When
	Interrupted bool          // somebody's time in this step has been limited
	LastStep    time.Duration // how long the step before took
}

// thinking is what a Part's Thought is worked out from.
type thinking struct {
	ThoughtUntil When // Thought covers everything before this
	InStep       time.Duration
	Limit        *time.Duration // the most that the next move may add to Thought, or nil
}

// ThinkingSince returns when the time that a guesser's next move has taken began.
func (t *Table) ThinkingSince(s rules.Seat) time.Time {
	if p := t.parts[s]; p != nil {
		return later(t.times.StepBegan.At, p.ThoughtUntil.At)
	}
	return t.times.StepBegan.At
}

// LimitThought has a guesser's next move count as no longer than they were there for.
func (t *Table) LimitThought(s rules.Seat, most time.Duration) { t.partOf(s).Limit = &most }

func (t *Table) addThought(p *part, at When) {
	took := max(0, at.Played.Sub(later(t.times.StepBegan.Played, p.ThoughtUntil.Played)))
	if p.Limit != nil && *p.Limit < took {
		took, t.times.Interrupted = max(0, *p.Limit), true
	}
	p.Limit = nil
	p.Thought += took
	p.InStep += took
}

// timeStep ends a step. One that was interrupted, as by a restart, has lasted as
// long as the player who spent the most time on it.
func (t *Table) timeStep() {
	var longest time.Duration
	for _, p := range t.parts {
		longest = max(longest, p.InStep)
		p.InStep = 0
	}
	lasted := max(0, t.latest.Played.Sub(t.times.StepBegan.Played))
	if t.times.Interrupted {
		lasted = longest
	}
	t.times = times{StepBegan: t.latest, LastStep: lasted}
}

// LastStep returns how long the step before this one took, without pauses.
func (t *Table) LastStep() time.Duration { return t.times.LastStep }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
