package play

import (
	"fmt"
	"maps"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

const day = 24 * time.Hour

// A plan is the room's own copy of the one that it has taken up, so no later change reaches it. It is zero for none.
type plan struct {
	view.Plan
	At    int // as in view.Teaching
	Bytes int
}

func (p *plan) show() *view.Teaching {
	if p.Steps == nil {
		return nil
	}
	return &view.Teaching{Plan: p.Plan, At: p.At}
}

func usePlan(d *draft, o Order) error {
	switch {
	case o.Plan == nil:
		return ErrNoPlan()
	case len(o.Plan.Steps) == 0:
		return rules.BadInput.Refuse("bad_plan", "That plan has no steps yet.")
	}
	d.add(kindPlanTaken, o.Plan)
	return d.checkNotArchived()
}

// leavePlan lets any round go on.
func leavePlan(d *draft, _ Order) error {
	if d.plan.Steps != nil {
		d.add(kindPlanLeft, struct{}{})
	}
	return nil
}

func nextStep(d *draft, _ Order) error {
	if d.plan.Steps != nil && d.plan.At == len(d.plan.Steps) {
		return errPlanOver()
	}
	return goToStep(d, Order{Number: d.plan.At + 1})
}

// goToStep ends the round in class, and takes a step. Homework can be set outside a lesson, and any other step starts one.
func goToStep(d *draft, o Order) error {
	step, found := d.plan.Numbered(o.Number)
	switch {
	case d.plan.Steps == nil:
		return rules.NotNow.Refuse("no_plan", "This room is following no plan.")
	case !found:
		return rules.BadInput.Refuse("bad_step", "The step must be a number from 1 to %d.", len(d.plan.Steps))
	case step.Days > 0 && d.covers(d.Who):
		return errCoverOnly()
	}
	d.outlastsTheDay = step.Days > 0
	if err := endRoundInClass(d); err != nil {
		return err
	}
	if d.shut() && step.Days == 0 {
		if d.plan.At == len(d.plan.Steps) { // A new lesson would drop the plan.
			return errPlanOver()
		}
		d.add(kindLessonBegan, struct{}{})
	}
	take := chore(func(d *draft) error {
		d.Urgent = true
		err := takeStep(d, step)
		d.add(kindStepTaken, stepTaken{o.Number, step.Kind, step.Note, step.Minutes})
		return err
	})
	if len(d.Entries) == 0 {
		return take(d)
	}
	d.Then = append(d.Then, take) // A step reads the room as those events will leave it.
	return d.checkNotArchived()
}

// takeStep passes over a plenary or scores that have no round to be about, so that the plan can always go on.
func takeStep(d *draft, step view.Step) error {
	if step.Kind == view.PlayRound {
		return startOf(step, d.Now).decide(d)
	}
	switch rd := d.rounds.inClass(); {
	case step.Kind == view.ShowRules:
		project(d, subject{Explaining: step.Game})
	case step.Kind == view.TalkOver:
		project(d, subject{Asking: step.Text})
	case rd == nil || !d.lesson.includes(rd):
		project(d, subject{})
	case step.Kind == view.ShowPlenary:
		return showPlenary(d, Order{Round: rd.number()})
	default:
		return finish(d, Order{})
	}
	return nil
}

// startOf returns the command for a step's round.
func startOf(step view.Step, now time.Time) Start {
	start := Start{Game: step.Game, Setter: step.Setter, Options: map[string]string{}, FromPlan: true}
	maps.Copy(start.Options, step.Options)
	if step.Days > 0 {
		start.Options["due"] = now.Add(time.Duration(step.Days) * day).Format(time.RFC3339)
	}
	return start
}

func (a *applier) applyStepTaken(e stepTaken) error {
	if _, found := a.plan.Numbered(e.Step); !found {
		return fmt.Errorf("the plan has no step %d", e.Step)
	}
	a.plan.At = e.Step
	return nil
}

func errPlanOver() error { return rules.NotNow.Refuse("plan_over", "That was the plan’s last step.") }

// ErrNoPlan refuses a plan that is neither built in nor the caller's.
func ErrNoPlan() error {
	return rules.Missing.Refuse("no_plan", "There is no such plan. It may have been deleted.")
}
