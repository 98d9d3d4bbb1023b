package table

import (
	"iter"
	"slices"
	"time"

	"guessroom/rules"
)

// A StepID tells a step from any other that needs its own time.
type StepID struct {
	Side, Number int
	Setter       rules.Seat // set if the step waits for the setter
}

// IDOf returns the name of one of the game's current Steps.
func (t *Table) IDOf(step rules.Step) StepID {
	id := StepID{Side: step.Side, Number: step.Number}
	if slices.Contains(step.Awaited, t.status.Setter) {
		id.Setter = t.status.Setter
	}
	return id
}

// Steps returns what the game waits for. A step that is everybody's comes first.
func (t *Table) Steps() []rules.Step {
	if t.Over() {
		return nil
	}
	return t.status.Steps
}

// Step returns the number of the step that is everybody's. While only teams have steps, it is 1.
func (t *Table) Step() int { return t.commonStep().Number }

func (t *Table) commonStep() rules.Step {
	if steps := t.status.Steps; len(steps) > 0 && steps[0].Side == 0 {
		return steps[0]
	}
	return rules.Step{Number: 1}
}

// Allowed returns how long the host's timer gives a step, with any time that they have added.
func (t *Table) Allowed(id StepID) time.Duration {
	allowed := time.Duration(t.setup.Settings.Seconds()) * time.Second
	for _, added := range t.added {
		if added.Step == id {
			allowed += added.Time
		}
	}
	return allowed
}

// Awaited yields the seats that the current steps name as yet to answer.
func (t *Table) Awaited() iter.Seq[rules.Seat] {
	return func(yield func(rules.Seat) bool) {
		for _, step := range t.Steps() {
			for _, s := range step.Awaited {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// StepFor returns the step that waits for a seat, if one does. A team's vote has the last
// word on that team's players.
func (t *Table) StepFor(s rules.Seat) (rules.Step, bool) {
	for _, step := range slices.Backward(t.Steps()) {
		if slices.Contains(step.Awaited, s) {
			return step, true
		}
		if step.Side != 0 && step.Side == t.Part(s).Side {
			break
		}
	}
	return rules.Step{}, false
}

// Answered reports whether a seat has nothing more to do in a step that waits for guessers.
func (t *Table) Answered(s rules.Seat) bool {
	if t.Over() || t.AwaitsSetter() || t.hasSet(s) {
		return false
	}
	if t.SharedSides() { // a vote is no answer
		return t.Part(s).Done
	}
	_, awaited := t.StepFor(s)
	return !awaited
}

// AwaitsSetter reports whether nobody else can move until the setter has.
func (t *Table) AwaitsSetter() bool { return slices.Contains(t.commonStep().Awaited, t.status.Setter) }
