package desk

import (
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
)

// stepTitle says in a line what a plan's step does. It gives no secret away, since the desk may be in view.
func stepTitle(s *kit.Scene, step view.Step) string {
	switch step.Kind {
	case view.PlayRound:
		return roundTitle(s, step)
	case view.ShowRules:
		return s.T("How to play %s", s.Games.Named(step.Game).Title(s.Language))
	case view.ShowPlenary:
		return s.T("The commonest slip, and boards to talk over")
	case view.TalkOver:
		return s.T("A question to talk over")
	default:
		return s.T("Final scores")
	}
}

func roundTitle(s *kit.Scene, step view.Step) string {
	book, level := s.Games.Named(step.Game).Rulebook, step.Options["level"]
	words := []string{s.Label(book.Title), wayNamed(s, wayOf(step)).title}
	if n, err := strconv.Atoi(level); err == nil {
		words = append(words, s.T("Level %d", n))
	}
	if step.Days > 0 && level == view.AutoLevel {
		words = append(words, s.T("Ladder"))
	}
	if step.Options["puzzle"] != "" {
		words = append(words, s.T("Your own code or puzzle"))
	}
	if games := step.Options["games"]; games != "" && games != "0" {
		words = append(words, kit.When(level == "", s.T("Games"))+kit.When(level != "", s.T("Puzzles"))+" "+games)
	}
	if top, _ := strconv.Atoi(step.Options[view.OptionTop]); top > 0 {
		words = append(words, s.T("The top %d of this lesson", top))
	}
	if step.Options[view.OptionSides] == "teams" && book.Option(view.OptionSides).Name == "" {
		words = append(words, s.T("Teams"))
	}
	for _, o := range book.Options {
		if value := step.Options[o.Name]; value != "" && value != o.Suggested && step.Options["puzzle"] == "" {
			words = append(words, field{Option: translated(s, o)}.words(value))
		}
	}
	if step.Days > 0 {
		words = append(words, s.N("due in %d day", "due in %d days", step.Days))
	}
	return strings.Join(words, " · ")
}

// wayOf returns the name of the way in which the desk would start a step's round.
func wayOf(step view.Step) string {
	switch level, format := step.Options["level"], view.Format(step.Options["format"]); {
	case step.Days > 0:
		return view.HomeworkWay
	case level == view.AutoLevel:
		return view.LadderWay
	case level != "" && format == view.WholeClass:
		return view.QuestionWay
	default:
		return string(format)
	}
}

func wayNamed(s *kit.Scene, name string) way {
	all := allWays(s)
	return all[max(0, slices.IndexFunc(all, func(w way) bool { return w.name == name }))]
}

// translated returns an option in the viewer's language.
func translated(s *kit.Scene, o rules.Option) rules.Option {
	o.Label, o.Hint, o.Choices = s.Label(o.Label), s.Label(o.Hint), slices.Clone(o.Choices)
	for i, c := range o.Choices {
		o.Choices[i].Label = s.Label(c.Label)
	}
	return o
}

func minutes(s *kit.Scene, n int) string { return s.N("%d minute", "%d minutes", n) }

func planInBrief(s *kit.Scene, plan view.Plan) string {
	brief := s.N("%d step", "%d steps", len(plan.Steps))
	return brief + kit.When(plan.Minutes() > 0, " · "+minutes(s, plan.Minutes()))
}
