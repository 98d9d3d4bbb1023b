package teacher

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"guessroom/rules"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// An Edit is one change to a plan. Those that follow take steps by their numbers, from 1.
type Edit func(*Plans, *view.Plan) error

// Retitle names a plan.
func Retitle(title string) Edit {
	return func(_ *Plans, plan *view.Plan) (err error) {
		plan.Title, err = checkTitle(title)
		return err
	}
}

// AddStep puts a step at the end, unless it is a position that is there already.
func AddStep(step view.Step) Edit {
	return func(p *Plans, plan *view.Plan) error {
		step, err := p.checkStep(step)
		if last, _ := plan.Numbered(len(plan.Steps)); step.Options["puzzle"] == "" || !reflect.DeepEqual(last, step) {
			plan.Steps = append(plan.Steps, step)
		}
		return err
	}
}

// AddRound is AddStep for a round as the desk would start it. With days it is homework.
func AddRound(start play.Start, days int) Edit {
	return func(p *Plans, plan *view.Plan) error {
		step, err := p.books.StepOf(start, days)
		plan.Steps = append(plan.Steps, step)
		return err
	}
}

// ChangeStep lets a function rewrite a step, and moves it some places later or earlier, as far as it can go.
func ChangeStep(number, by int, rewrite func(*view.Step)) Edit {
	return atStep(number, func(p *Plans, steps []view.Step) ([]view.Step, error) {
		step, to := steps[number-1], min(max(0, number-1+by), len(steps)-1)
		rewrite(&step)
		step, err := p.checkStep(step)
		return slices.Insert(slices.Delete(steps, number-1, number), to, step), err
	})
}

// RemoveStep takes a step out.
func RemoveStep(number int) Edit {
	return atStep(number, func(_ *Plans, steps []view.Step) ([]view.Step, error) {
		return slices.Delete(steps, number-1, number), nil
	})
}

func atStep(number int, edit func(*Plans, []view.Step) ([]view.Step, error)) Edit {
	return func(p *Plans, plan *view.Plan) (err error) {
		if _, found := plan.Numbered(number); !found {
			return rules.BadInput.Refuse("bad_step", "The step must be a number from 1 to %d.", len(plan.Steps))
		}
		plan.Steps, err = edit(p, plan.Steps)
		return err
	}
}

// check returns a plan as it is kept, or refuses one that some room could not teach.
func (p *Plans) check(plan view.Plan) (checked view.Plan, err error) {
	if len(plan.Steps) > view.MostSteps {
		return checked, errTooManySteps()
	}
	checked.Steps = make([]view.Step, len(plan.Steps))
	for i, step := range plan.Steps {
		checked.Steps[i], err = p.checkStep(step)
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
			return checked, rules.BadInput.Refuse("bad_plan", "Step %[1]d cannot be used. %[2]s", i+1, refusal.Phrase)
		}
		if err != nil {
			return checked, err
		}
	}
	checked.Title, err = checkTitle(plan.Title)
	return checked, err
}

func checkTitle(typed string) (string, error) {
	title, err := names.CleanTitle(typed)
	if err == nil && title == "" {
		err = rules.BadInput.Refuse("bad_title", "A plan needs a title.")
	}
	return title, err
}

// checkStep keeps only the fields that a step's kind has.
func (p *Plans) checkStep(step view.Step) (checked view.Step, err error) {
	checked.Kind = step.Kind
	switch step.Kind {
	case view.PlayRound:
		checked, err = p.books.StepOf(play.Start{Game: step.Game, Setter: step.Setter, Options: step.Options}, step.Days)
	case view.ShowRules:
		checked.Game = step.Game
		_, err = p.books.Choose(step.Game)
	case view.TalkOver:
		checked.Text, err = names.CleanTalk(step.Text, view.LongestTalk)
	case view.ShowPlenary, view.ShowScores:
	default:
		kinds := rules.OneOf{string(view.PlayRound), string(view.ShowRules), string(view.ShowPlenary), string(view.TalkOver), string(view.ShowScores)}
		err = rules.BadInput.Refuse("bad_step", "The kind of a step must be %s.", kinds)
	}
	checked.Note, checked.Minutes = strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(step.Note, ""), "\r\n", "\n")), step.Minutes
	switch {
	case err != nil:
	case utf8.RuneCountInString(checked.Note) > view.LongestNote:
		err = rules.BadInput.Refuse("bad_step", "The most characters that a note can have is %d.", view.LongestNote)
	case step.Minutes < 0 || step.Minutes > view.MostMinutes:
		err = rules.BadInput.Refuse("bad_step", "The minutes must be a whole number from 0 to %d.", view.MostMinutes)
	}
	return checked, err
}
