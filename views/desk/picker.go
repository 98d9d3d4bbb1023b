package desk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
)

// A way is how the desk offers a format.
type way struct {
	name, title, pitch string
	company            rules.Company
}

func ways(s *kit.Scene, book rules.Rulebook) []way {
	ways := []way{
		{string(view.WholeClass), cmp.Or(kit.When(s.Solo, s.T("Practice")), s.T("Whole class")), s.T("One game, all together"), view.Together.Company(s.Solo && len(s.Players) < 2)},
		{string(view.AtTables), s.T("Tables"), s.T("Small groups take turns"), rules.Group},
		{string(view.OwnPace), s.T("Own pace"), s.T("Each plays the computer"), rules.Alone},
		{view.LadderWay, s.T("Ladder"), s.T("Puzzles at each one’s level"), rules.Alone},
		{view.HomeworkWay, s.T("Homework"), s.T("Own pace, by a date"), rules.Alone},
	}
	return slices.DeleteFunc(ways, func(w way) bool {
		if w.name == view.HomeworkWay {
			return !maySetHomework(s)
		}
		return s.Shut || s.Solo && w.name != string(view.WholeClass) || w.name == view.LadderWay && book.Positions.Levels == 0
	})
}

func maySetHomework(s *kit.Scene) bool {
	return !s.Solo && !s.You.Desk.Covering && (len(s.Homework) < view.MostHomework || s.You.Desk.JustSet != 0)
}

func lessonWays() []string {
	return []string{string(view.WholeClass), string(view.AtTables), string(view.OwnPace), view.LadderWay}
}

// A field is one choice in a roundForm, with its words translated.
type field struct {
	rules.Option
	ways   []string // those that it is offered for
	perWay bool     // it belongs to one way, and is named after that
	only   string   // onlyGames or onlyPuzzles, or empty for a field that applies to both
	value  string
	unsaid string // the value that the summary leaves out, if any
}

// These say what a field applies to, for the script too.
const (
	onlyGames   = "games"
	onlyPuzzles = "puzzles"
)

func (f field) name() string { return kit.When(f.perWay, f.ways[0]+"-") + f.Name }

// id is the name, but for the whole class's own fields, which are the ones most used.
func (f field) id() string { return strings.TrimPrefix(f.name(), string(view.WholeClass)+"-") }

// words says what has been chosen, as the script does.
func (f field) words(value string) string {
	if i := slices.IndexFunc(f.Choices, func(c rules.Choice) bool { return c.Value == value }); i >= 0 {
		return kit.When(f.Name == "setter", f.Label+" ") + f.Choices[i].Label
	}
	return f.Label + " " + value
}

// A roundForm is what the desk offers for one game. It starts from what was refused, or else last chosen.
type roundForm struct {
	*kit.Scene
	book           rules.Rulebook
	last           view.Chosen
	ways           []way
	way            way
	inView, folded []field
}

func newRoundForm(s *kit.Scene, book rules.Rulebook, about kit.About) roundForm {
	form := roundForm{Scene: s, book: book, last: s.You.Desk.Chosen[book.Name], ways: ways(s, book)}
	name := form.last.Way
	if s.You.Desk.JustSet != 0 { // so that a second click starts nothing in class
		name = view.HomeworkWay
	}
	name = form.typed("way", name)
	form.way = form.ways[max(0, slices.IndexFunc(form.ways, func(w way) bool { return w.name == name }))]
	for _, w := range form.ways {
		form.addWay(w, about)
	}
	for i, o := range book.Options {
		form.addOption(o, i == 0)
	}
	return form
}

func (form roundForm) typed(name, otherwise string) string {
	return form.Retyped("game", form.book.Name, name, otherwise)
}

// add takes a field with the value that it last had.
func (form *roundForm) add(to *[]field, f field, last string) {
	f.value = form.typed(f.name(), cmp.Or(last, f.Suggested, f.Default))
	*to = append(*to, f)
}

// addWay adds the fields that are the round's, and not the game's.
func (form *roundForm) addWay(w way, about kit.About) {
	last, played := form.last.ByWay[w.name]
	own := func(o rules.Option, unsaid string) field {
		return field{Option: o, ways: []string{w.name}, perWay: true, unsaid: unsaid}
	}
	setter := rules.Option{Name: "setter", Label: about.ChooseSetter, Choices: setters(form.Scene), Default: "computer"}
	games := rules.Option{Name: "games", Label: form.T("Games"), Hint: form.T("0 means until the round ends."), Default: "0", Max: view.MostGames}
	switch w.name {
	case string(view.WholeClass):
		form.addLevel(&form.folded, w, last.Level, form.fixedLevels())
		chooser := own(setter, setter.Default)
		chooser.only = onlyGames
		form.add(&form.inView, chooser, last.Setter)
		return
	case view.LadderWay:
		games.Label = form.T("Puzzles")
	case string(view.AtTables):
		setter.Choices, setter.Default = setter.Choices[:2], "next"
		form.add(&form.folded, own(setter, setter.Default), last.Setter)
	case view.HomeworkWay:
		form.addHomework(w, last)
		return
	}
	form.add(&form.folded, own(games, "0"), kit.When(played, strconv.Itoa(last.Games)))
}

// addHomework gives homework a timer of its own, so that a lesson's does not go home.
func (form *roundForm) addHomework(w way, last view.ChosenWay) {
	count := func(name, label, byDefault string, wasLast bool) {
		o := rules.Option{Name: name, Label: label, Default: byDefault, Min: 1, Max: view.MostGames}
		form.add(&form.folded, field{Option: o, ways: []string{w.name}, perWay: true, only: name}, kit.When(wasLast && last.Games > 0, strconv.Itoa(last.Games)))
	}
	form.addLevel(&form.inView, w, last.Level, []rules.Choice{{Value: view.AutoLevel, Label: form.T("The ladder: puzzles at each one’s level")}})
	count(onlyGames, form.T("Games"), "3", last.Level == 0)
	if form.book.Positions.Levels > 0 {
		count(onlyPuzzles, form.T("Puzzles"), "10", last.Level != 0)
	}
	timer := rules.Timer("")
	timer.Label, timer.Hint = form.Label(timer.Label), form.T("0 means no timer.")
	form.add(&form.folded, field{Option: timer, ways: []string{w.name}, perWay: true, unsaid: "0"}, strconv.Itoa(last.Seconds))
}

// addLevel lets a way have puzzles in place of whole games, if the game has a ladder.
func (form *roundForm) addLevel(to *[]field, w way, last int, levels []rules.Choice) {
	if form.book.Positions.Levels == 0 {
		return
	}
	whole := rules.Choice{Value: view.NoLevel, Label: form.T("Whole games")}
	o := rules.Option{Name: "level", Label: form.T("What to play"), Default: view.NoLevel, Choices: append([]rules.Choice{whole}, levels...)}
	typed := kit.When(last == view.OwnLevel, view.AutoLevel) + kit.When(last > 0, strconv.Itoa(last))
	form.add(to, field{Option: o, ways: []string{w.name}, perWay: true, unsaid: view.NoLevel}, typed)
}

func (form roundForm) fixedLevels() (levels []rules.Choice) {
	for level := 1; level <= form.book.Positions.Levels; level++ {
		levels = append(levels, rules.Choice{Value: strconv.Itoa(level), Label: form.T("One puzzle of level %d", level)})
	}
	return levels
}

// addOption adds one of the game's options, for the ways in which it can apply. If they
// differ in its choices, each way gets a field of its own.
func (form *roundForm) addOption(o rules.Option, first bool) {
	f := field{Option: o, unsaid: cmp.Or(o.Suggested, o.Default), only: kit.When(o.Name != rules.Timer("").Name, onlyGames)}
	f.Label, f.Hint, f.Choices = form.Label(o.Label), form.Label(o.Hint), nil
	for _, c := range o.Choices {
		f.Choices = append(f.Choices, rules.Choice{Value: c.Value, Label: form.Label(c.Label), Least: c.Least})
		f.perWay = f.perWay || c.Least > o.When.Least
	}
	if first && o.Choices != nil { // which says what kind of game it is
		f.unsaid = ""
	}
	for _, w := range form.ways {
		switch {
		case w.company < o.When.Least, w.name == view.LadderWay, w.name == view.HomeworkWay && o.Name == rules.Timer("").Name:
		case f.perWay:
			own := f
			own.ways, own.Choices = []string{w.name}, f.ChoicesFor(w.company)
			form.add(&form.folded, own, form.book.Applying(form.last.Settings, w.company)[o.Name])
		default:
			f.ways = append(f.ways, w.name)
		}
	}
	if f.ways != nil {
		form.add(&form.folded, f, form.last.Settings[o.Name])
	}
}

// summary says in a line what Start would start.
func (form roundForm) summary(w way) string {
	fields := slices.DeleteFunc(slices.Concat(form.inView, form.folded), func(f field) bool { return !slices.Contains(f.ways, w.name) })
	chosen := map[string]string{}
	for _, f := range fields {
		chosen[f.Name] = f.value
	}
	applying, words := form.book.Applying(chosen, w.company), []string{w.title}
	other := onlyGames
	if cmp.Or(chosen["level"], view.NoLevel) == view.NoLevel {
		other = onlyPuzzles
	}
	for _, f := range fields {
		if applies := (f.When.Option == "" || applying[f.Name] != "") && f.only != other; applies && f.value != f.unsaid {
			words = append(words, f.words(f.value))
		}
	}
	return strings.Join(words, " · ")
}

func setters(s *kit.Scene) []rules.Choice {
	setters := []rules.Choice{
		{Value: "computer", Label: s.T("The computer")},
		{Value: "next", Label: s.T("Players take turns")},
		{Value: "host", Label: s.T("Me")},
	}
	for _, p := range s.Players {
		if p.Seat != view.Host && !p.Left && p.Kind != view.Computer {
			setters = append(setters, rules.Choice{Value: strconv.Itoa(int(p.Seat)), Label: p.Name})
		}
	}
	return setters
}
