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

func allWays(s *kit.Scene) []way {
	return []way{
		{string(view.WholeClass), cmp.Or(kit.When(s.Solo, s.T("Practice")), s.T("Whole class")), s.T("One game, all together"), view.Together.Company(s.Solo && len(s.Players) < 2)},
		{string(view.AtTables), s.T("Tables"), s.T("Small groups take turns"), rules.Group},
		{string(view.OwnPace), s.T("Own pace"), s.T("Each plays the computer"), rules.Alone},
		{view.LadderWay, s.T("Ladder"), s.T("Puzzles at each one’s level"), rules.Alone},
		{view.QuestionWay, s.T("A question to the class"), s.T("One puzzle, the answers, and then the reasoning"), rules.Alone},
		{string(view.Cup), s.T("Cup"), s.T("A knock-out, with its final on the projector"), rules.Class},
		{string(view.OnTheWall), s.T("No devices"), s.T("You play the class’s moves, on the projector"), rules.Alone},
		{view.HomeworkWay, s.T("Homework"), s.T("Own pace, by a date"), rules.Alone},
	}
}

// ways returns those that the desk offers now for a game.
func ways(s *kit.Scene, book rules.Rulebook) []way {
	return slices.DeleteFunc(allWays(s), func(w way) bool {
		if w.name == view.HomeworkWay {
			return !maySetHomework(s)
		}
		return s.Shut || s.Solo && w.name != string(view.WholeClass) || w.hasOnlyPuzzles() && book.Positions.Levels == 0
	})
}

func (w way) hasOnlyPuzzles() bool { return w.name == view.LadderWay || w.name == view.QuestionWay }

// offers reports whether one of a game's options can make a difference in the way.
func (w way) offers(o rules.Option) bool {
	switch isTimer := o.Name == rules.Timer("").Name; w.name {
	case view.LadderWay, string(view.Cup):
		return false
	case view.QuestionWay:
		return isTimer
	case view.HomeworkWay: // which has a timer of its own
		return !isTimer && w.company >= o.When.Least
	case string(view.OnTheWall): // which has one board
		return o.When.Option != "sides" && w.company >= o.When.Least
	}
	return w.company >= o.When.Least
}

func maySetHomework(s *kit.Scene) bool {
	return !s.Solo && !s.You.Desk.Covering && (len(s.Homework) < view.MostHomework || s.You.Desk.JustSet != 0)
}

// A field is one choice in a roundForm, with its words translated.
type field struct {
	rules.Option
	ways   []string // those that it is offered for
	perWay bool     // it belongs to one way, and is named after that
	only   string   // onlyGames or onlyPuzzles, or empty for a field that applies to both
	secret bool     // it takes text, which the summary must not repeat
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
	return f.Label + kit.When(!f.secret, " "+value)
}

// A roundForm is what the desk offers for one game. It starts from what was refused, or else last chosen.
type roundForm struct {
	*kit.Scene
	plan           *view.KeptPlan // the one that the form adds a step to, or nil on the desk
	book           rules.Rulebook
	last           view.Chosen
	ways           []way
	way            way
	inView, folded []field
}

func newRoundForm(s *kit.Scene, plan *view.KeptPlan, book rules.Rulebook, about kit.About) roundForm {
	form := roundForm{Scene: s, plan: plan, book: book, last: s.You.Desk.Chosen[book.Name], ways: ways(s, book)}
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
		form.add(&form.folded, own(setter, setter.Default), last.Setter)
		form.addWritten(w, about)
		return
	case view.QuestionWay:
		level := rules.Option{Name: "level", Label: form.T("What to play"), Default: strconv.Itoa(firstQuestion), Choices: form.fixedLevels()}
		form.add(&form.folded, own(level, ""), kit.When(played, strconv.Itoa(last.Level)))
		form.addWritten(w, about)
		return
	case string(view.OnTheWall):
		form.addLevel(&form.folded, w, last.Level, form.fixedLevels())
		form.addWritten(w, about)
		return
	case view.LadderWay:
		games.Label = form.T("Puzzles")
	case string(view.AtTables):
		setter.Choices, setter.Default = setter.Choices[:2], "next"
		form.add(&form.folded, own(setter, setter.Default), last.Setter)
	case string(view.Cup):
		form.addCup(w)
		return
	case view.HomeworkWay:
		form.addHomework(w, last)
		return
	}
	form.add(&form.folded, own(games, "0"), kit.When(played, strconv.Itoa(last.Games)))
}

// addCup gives a cup fields of its own for a game's options, since it allows fewer choices and starts from others.
func (form *roundForm) addCup(w way) {
	own := func(to *[]field, o rules.Option, unsaid string) {
		form.add(to, field{Option: o, ways: []string{w.name}, perWay: true, unsaid: unsaid}, "")
	}
	own(&form.folded, rules.Option{Name: view.OptionSides, Label: form.T("Who plays?"), Default: "each", Choices: []rules.Choice{
		{Value: "each", Label: form.T("Players")}, {Value: "teams", Label: form.T("Teams")},
	}}, "each")
	top := rules.Option{Name: view.OptionTop, Label: form.T("How many?"), Default: "0", Choices: []rules.Choice{{Value: "0", Label: form.T("Everybody who is here")}}}
	for _, n := range view.Tops() {
		top.Choices = append(top.Choices, rules.Choice{Value: strconv.Itoa(n), Label: form.T("The top %d of this lesson", n)})
	}
	own(&form.folded, top, "")
	book := form.book.HeadToHead()
	applying := book.Applying(nil, w.company)
	for _, o := range book.Options {
		if _, applies := applying[o.Name]; applies && o.Name != view.OptionSides && len(o.Choices) != 1 {
			o.When = rules.When{}
			own(&form.folded, translated(form.Scene, o), o.Default)
		}
	}
}

// firstQuestion is the level that a question to the class has until the host chooses one.
const firstQuestion = 3

// addWritten lets the host type a position, in place of any level.
func (form *roundForm) addWritten(w way, about kit.About) {
	o := rules.Option{Name: "puzzle", Label: form.T("Your own code or puzzle"), Hint: about.Writing}
	form.add(&form.folded, field{Option: o, ways: []string{w.name}, perWay: true, secret: true}, "")
}

// addHomework gives homework a timer of its own, so that a lesson's does not go home.
func (form *roundForm) addHomework(w way, last view.ChosenWay) {
	count := func(name, label, byDefault string, wasLast bool) {
		o := rules.Option{Name: name, Label: label, Default: byDefault, Min: 1, Max: view.MostGames}
		form.add(&form.folded, field{Option: o, ways: []string{w.name}, perWay: true, only: name}, kit.When(wasLast && last.Games > 0, strconv.Itoa(last.Games)))
	}
	form.addLevel(&form.inView, w, last.Level, []rules.Choice{{Value: view.AutoLevel, Label: form.T("The ladder: puzzles at each one’s level")}})
	if form.plan != nil {
		days := rules.Option{Name: "days", Label: form.T("Days to do it in"), Default: "7", Min: 1, Max: view.MostHomeDays}
		form.add(&form.inView, field{Option: days, ways: []string{w.name}, perWay: true}, "")
	}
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
	f := field{Option: translated(form.Scene, o), unsaid: cmp.Or(o.Suggested, o.Default), only: kit.When(o.Name != rules.Timer("").Name, onlyGames)}
	for _, c := range o.Choices {
		f.perWay = f.perWay || c.Least > o.When.Least
	}
	if first && o.Choices != nil { // which says what kind of game it is
		f.unsaid = ""
	}
	for _, w := range form.ways {
		switch {
		case !w.offers(o):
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
	if cmp.Or(chosen["level"], view.NoLevel) == view.NoLevel || chosen["puzzle"] != "" {
		other = onlyPuzzles
	}
	for _, f := range fields {
		if applies := (f.When.Option == "" || applying[f.Name] != "") && f.only != other && (f.Name != "level" || chosen["puzzle"] == ""); applies && f.value != f.unsaid {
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
