package play

import (
	"fmt"
	"maps"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

const day = 24 * time.Hour

// teaching is the room's own copy of the plan that it has taken up, so no later change reaches it. It is zero for none.
type teaching struct {
	view.Plan
	At    int // as in view.Teaching
	Bytes int
}

// teachingFor returns the plan as a device that has the desk sees it, or nil.
func (s *State) teachingFor(who sessions.ID) *view.Teaching {
	if s.teaching.Steps == nil {
		return nil
	}
	return &view.Teaching{Plan: s.teaching.Plan, At: s.teaching.At, Coming: s.comingFor(who)}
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
	if d.teaching.Steps != nil {
		d.add(kindPlanLeft, struct{}{})
	}
	return nil
}

// comingFor returns the number of the step that a device's Next would take, or 0 after the last. A cover link passes over homework.
func (s *State) comingFor(who sessions.ID) int {
	for i := s.teaching.At; i < len(s.teaching.Steps); i++ {
		if s.teaching.Steps[i].Days == 0 || !s.covers(who) {
			return i + 1
		}
	}
	return 0
}

// nextStep takes a number, if it is given one, only to refuse a page that is behind another device's.
func nextStep(d *draft, o Order) error {
	coming := d.comingFor(d.Who)
	switch {
	case o.Value != "" && o.Number != coming:
		return rules.NotNow.Refuse("stale_turn", "The plan has moved on since this page was drawn, so that changed nothing.")
	case coming == 0 && d.teaching.Steps != nil:
		return errPlanOver()
	}
	return goToStep(d, Order{Number: coming})
}

// goToStep ends the round in class, and takes a step. Homework can be set outside a lesson, and any other step starts one.
func goToStep(d *draft, o Order) error {
	step, found := d.teaching.Numbered(o.Number)
	switch {
	case d.teaching.Steps == nil:
		return rules.NotNow.Refuse("no_plan", "This room is following no plan.")
	case !found:
		return rules.BadInput.Refuse("bad_step", "The step must be a number from 1 to %d.", len(d.teaching.Steps))
	case step.Days > 0 && d.covers(d.Who):
		return errCoverOnly()
	}
	if err := checkStep(d, step); err != nil {
		return err
	}
	d.outlastsTheDay = step.Days > 0
	if err := endRoundInClass(d); err != nil {
		return err
	}
	if d.shut() && step.Days == 0 {
		d.add(kindLessonBegan, struct{}{})
	}
	key := d.Key
	take := chore(func(d *draft) error {
		d.Urgent, d.Key = true, key
		err := takeStep(d, step)
		d.add(kindStepTaken, stepTaken{o.Number, step.Kind, step.Note, step.Minutes})
		return err
	})
	if len(d.Entries) == 0 {
		return take(d)
	}
	// The step reads the room as those events will leave it. The request counts only once that is stored too.
	d.Key, d.Then = 0, append(d.Then, take)
	return nil
}

// checkStep refuses, before anything has been ended for it, a step that could not be taken.
func checkStep(d *draft, step view.Step) error {
	if d.shut() && step.Days == 0 && d.teaching.At == len(d.teaching.Steps) { // A new lesson would drop the plan.
		return errPlanOver()
	}
	if step.Kind != view.PlayRound {
		return d.checkNotArchived()
	}
	return rehearsal{d.startOf(step)}.decide(&draft{situation: d.withoutPuzzles(), Sender: d.Sender})
}

// takeStep passes over a plenary or scores that have no round to be about, so that the plan can always go on.
func takeStep(d *draft, step view.Step) error {
	if step.Kind == view.PlayRound {
		return d.startOf(step).decide(d)
	}
	switch rd := d.rounds.inClass(); {
	case step.Kind == view.ShowRules:
		project(d, subject{Explaining: step.Game})
	case step.Kind == view.TalkOver:
		project(d, subject{Talk: step.Text})
	case rd == nil || !d.lesson.includes(rd):
		project(d, subject{})
	case step.Kind == view.ShowPlenary:
		return showPlenary(d, Order{Round: rd.number()})
	default:
		return finish(d, Order{})
	}
	return nil
}

// startOf returns the command for a step's round. The computer sets for a class that has too few to take turns.
func (s situation) startOf(step view.Step) Start {
	start := Start{Game: step.Game, Setter: step.Setter, Options: map[string]string{}}
	maps.Copy(start.Options, step.Options)
	if step.Days > 0 {
		start.Options["due"] = s.Now.Add(time.Duration(step.Days) * day).Format(time.RFC3339)
	}
	if step.Setter == setterNext && len(s.seats.people()) < 2 {
		start.Setter = setterComputer
	}
	return start
}

func (a *applier) applyStepTaken(e stepTaken) error {
	if _, found := a.teaching.Numbered(e.Step); !found {
		return fmt.Errorf("the plan has no step %d", e.Step)
	}
	a.teaching.At = e.Step
	return nil
}

func errPlanOver() error { return rules.NotNow.Refuse("plan_over", "That was the plan’s last step.") }

// ErrNoPlan refuses a plan that is neither built in nor the caller's.
func ErrNoPlan() error {
	return rules.Missing.Refuse("no_plan", "There is no such plan. It may have been deleted.")
}
