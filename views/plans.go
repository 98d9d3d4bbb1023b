package views

import (
	"strings"

	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// BuiltInPlans returns the plans that every teacher has, in a language.
func BuiltInPlans(l *locale.Language) []view.KeptPlan {
	plans := append(masterMindPlans(l), highLowPlans(l)...)
	plans = append(plans, lockPlans(l)...)
	return append(plans, builtIn("no-devices", l.T("A lesson with no devices"),
		showRules(l, "mastermind"),
		round("mastermind", "format=wall sides=all length=3 colors=5", 10, l.T("Take a guess from the class, with a reason, and play it here.")),
		round("mastermind", "format=wall level=3", 5, l.T("Give pairs a minute, and then take a vote.")),
		round("mastermind", "format=wall sides=all", 12, l.T("Before you play a guess, ask whether any row has ruled it out.")),
		round("highlow", "format=wall", 6, l.T("Call each card by a show of hands.")),
		talkOver(l.T("Was a call that lost always a bad call?"), l.T("No. A call is good if it had the best chance, whatever turns up.")),
	))
}

func masterMindPlans(l *locale.Language) []view.KeptPlan {
	const game = "mastermind"
	return []view.KeptPlan{
		builtIn("mastermind-first", l.T("MasterMind: a first lesson"),
			showRules(l, game),
			round(game, "format=class level=1", 4, l.T("Everybody answers alone. Then go through the reasoning together.")),
			round(game, "format=class sides=all length=3 colors=5 hints=on", 8, l.T("Ask for a reason with each proposal.")),
			round(game, "format=class codes=scrambled length=3 colors=5", 8, l.T("Go on when most have finished. Those who are done can climb their ladder.")),
			plenary(l),
			ladder(l, game),
			scores(),
		),
		builtIn("mastermind-deeper", l.T("MasterMind: what a guess tells you"),
			round(game, "format=class level=4", 5, l.T("Everybody answers alone. Then go through the reasoning together.")),
			round(game, "format=tables games=0", 15, l.T("Visit those whom the desk says may need help.")),
			plenary(l),
			talkOver(l.T("Can a guess that cannot be the code be the best one?"), l.T("Yes. It can split the codes that are left better than any of them would.")),
			round(game, "format=class codes=scrambled", 8, l.T("Go on when most have finished. Those who are done can climb their ladder.")),
			scores(),
		),
		builtIn("mastermind-homework", l.T("MasterMind: homework"), homework(l, game, "games=10 level=auto")),
	}
}

func highLowPlans(l *locale.Language) []view.KeptPlan {
	const game = "highlow"
	return []view.KeptPlan{
		builtIn("highlow-first", l.T("High-Low: a first lesson"),
			showRules(l, game),
			round(game, "format=class", 5, l.T("Give no advice yet.")),
			talkOver(l.T("Was a call that lost always a bad call?"), l.T("No. A call is good if it had the best chance, whatever turns up.")),
			round(game, "format=class level=2", 4, l.T("Everybody answers alone. Then go through the reasoning together.")),
			round(game, "format=class calls=15", 7, l.T("Before each call, ask how many cards are above and how many below.")),
			plenary(l),
			ladder(l, game),
			scores(),
		),
		builtIn("highlow-deeper", l.T("High-Low: when to be sure"),
			round(game, "format=class level=4", 5, l.T("Everybody answers alone. Then go through the reasoning together.")),
			round(game, "format=own_pace games=0 stakes=on", 12, l.T("A sure call wins 2 or loses 3. Let them find out when it pays.")),
			plenary(l),
			talkOver(l.T("How good must the chance be, for a sure call to pay?"), l.T("Above 75%%. At 3 cards in 4, a sure call and a plain one earn the same on average.")),
			round(game, "format=class calls=20 stakes=on", 10, l.T("Before each call, ask how many cards are above and how many below.")),
			scores(),
		),
		builtIn("highlow-homework", l.T("High-Low: homework"), homework(l, game, "games=10 level=auto")),
	}
}

func lockPlans(l *locale.Language) []view.KeptPlan {
	const game = "bikelock"
	return []view.KeptPlan{
		builtIn("bikelock-first", l.T("Bike lock: a first lesson"),
			showRules(l, game),
			round(game, "format=class hints=on", 10, l.T("After each clue, ask what it rules out.")),
			plenary(l),
			round(game, "format=own_pace games=0", 15, l.T("Visit those whom the desk says may need help.")),
			plenary(l),
			scores(),
		),
		builtIn("bikelock-deeper", l.T("Bike lock: sharing out a search"),
			round(game, "format=class mode=heist", 8, l.T("Start the search at once, with no time to plan.")),
			plenary(l),
			talkOver(l.T("How can we search without doing the same work twice?"), l.T("Each pupil claims a block, and goes through it in order.")),
			round(game, "format=class mode=heist", 8, l.T("Let them claim their blocks first. Then compare the repeats.")),
			plenary(l),
			talkOver(l.T("How much longer would one more wheel take?"), l.T("Ten times as long, since each wheel has ten digits.")),
			scores(),
		),
		builtIn("bikelock-homework", l.T("Bike lock: homework"), homework(l, game, "games=3")),
	}
}

func builtIn(id, title string, steps ...view.Step) view.KeptPlan {
	return view.KeptPlan{ID: id, Plan: view.Plan{Title: title, Steps: steps}}
}

// round takes its options as name=value, with spaces between.
func round(game, options string, minutes int, note string) view.Step {
	step := view.Step{Kind: view.PlayRound, Game: game, Options: map[string]string{}, Minutes: minutes, Note: note}
	for option := range strings.FieldsSeq(options) {
		name, value, _ := strings.Cut(option, "=")
		step.Options[name] = value
	}
	return step
}

func showRules(l *locale.Language, game string) view.Step {
	return view.Step{Kind: view.ShowRules, Game: game, Minutes: 4, Note: l.T("Go through the example on the projector.")}
}

func ladder(l *locale.Language, game string) view.Step {
	return round(game, "format=own_pace games=0 level=auto", 10, l.T("Everybody has puzzles at their own level. Stop whenever you like."))
}

func homework(l *locale.Language, game, options string) view.Step {
	step := round(game, "format=own_pace "+options, 0, l.T("Pupils open it on any device, with their own code."))
	step.Days = 7
	return step
}

func plenary(l *locale.Language) view.Step {
	return view.Step{Kind: view.ShowPlenary, Minutes: 5, Note: l.T("Ask the class about each board before you say anything yourself.")}
}

func talkOver(question, answer string) view.Step {
	return view.Step{Kind: view.TalkOver, Text: strings.Join(strings.Fields(question), " "), Minutes: 4, Note: answer}
}

func scores() view.Step { return view.Step{Kind: view.ShowScores, Minutes: 1} }
