package play

import (
	"cmp"
	"math/rand/v2"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// These turn rounds into the steps of plans, away from any room.

// StepOf returns the step that starts a round, or the refusal that any room would give it. With days it is homework.
func (books Books) StepOf(start Start, days int) (view.Step, error) {
	for _, name := range []string{"due", optionSeats, optionCatchUp} {
		if start.Options[name] != "" {
			return view.Step{}, rules.BadInput.Refuse("bad_option", "A plan serves any class on any day, so it cannot have %s.", name)
		}
	}
	if days < 0 || days > view.MostHomeDays {
		return view.Step{}, errBadDays()
	}
	class := New("", books)
	class.seats.List = append(class.seats.List, seat{Status: playing}, seat{Status: playing}) // enough to take turns
	anyDay := class.at(Moment{Now: time.Now(), Chance: rand.New(rand.NewPCG(0, 0)), Unlogged: NewUnlogged()})
	if _, err := strconv.Atoi(start.Setter); err == nil {
		return view.Step{}, rules.BadInput.Refuse("bad_option", "A plan serves any class on any day, so it cannot have %s.", "setter="+start.Setter[:min(len(start.Setter), 9)])
	}
	asked := anyDay.startOf(view.Step{Game: start.Game, Setter: start.Setter, Options: start.Options, Days: days})
	asked.FromDesk = start.FromDesk
	e, err := asked.plan(&draft{situation: anyDay})
	if err != nil {
		return view.Step{}, err
	}
	book, _ := books.named(e.Game)
	return stepOf(book, e, anyDay.Now), nil
}

func errBadDays() error {
	return rules.BadInput.Refuse("bad_due", "Homework in a plan is due after a whole number of days, from 1 to %d.", view.MostHomeDays)
}

// stepOf returns the step that would start a round again, for any class. It names only what is not the default.
func stepOf(book rules.Rulebook, e started, at time.Time) view.Step {
	format := formatNamed(cmp.Or(e.Format, view.WholeClass))
	step := view.Step{Kind: view.PlayRound, Game: e.Game, Setter: setterOf(e, format), Options: map[string]string{"format": string(format.name())}}
	for name, value := range e.Settings {
		if value != format.offers(book).Option(name).Default {
			step.Options[name] = value
		}
	}
	switch {
	case e.Cup != nil:
		step.Options[view.OptionTop] = strconv.Itoa(e.Cup.Top)
		if e.Cup.Teams {
			step.Options[view.OptionSides] = "teams"
		}
	case format.seating().ManyTables():
		step.Options["games"] = strconv.Itoa(e.Games)
	}
	switch {
	case e.Level == view.OwnLevel:
		step.Options[optionLevel] = view.AutoLevel
	case e.Level > 0:
		step.Options[optionLevel] = strconv.Itoa(e.Level)
	case e.Written != "":
		step.Options[optionPuzzle] = e.Written
	}
	if e.Due != 0 {
		step.Days = min(max(1, int(time.UnixMilli(e.Due).Sub(at).Round(day)/day)), view.MostHomeDays)
	}
	return step
}

// setterOf returns "" for the format's default. A seat's number means nothing in another class, so players then take turns.
func setterOf(e started, f format) string {
	switch e.Asked {
	case "", f.defaultSetter():
		return ""
	case setterComputer, setterHost:
		return e.Asked
	}
	return setterNext
}
