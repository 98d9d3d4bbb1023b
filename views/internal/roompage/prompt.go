package roompage

import (
	"cmp"
	"slices"
	"strconv"

	"guessroom/sessions/view"
	"guessroom/views/internal/cup"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// Prompt returns what the viewer is told: the game's prompt while a round shows, and otherwise the
// room's own.
func Prompt(s *kit.Scene) kit.Prompt {
	switch {
	case s.Talk != "" && !s.Hosting():
		return kit.Prompt{Title: locale.Isolate(s.Talk), Detail: s.T("Talk it over")}
	case s.Round == nil:
		return lobbyPrompt(s)
	case s.Finished:
		return finalPrompt(s)
	case s.Paused:
		return kit.Prompt{Title: s.T("Paused")}
	}
	if s.InCup() {
		return cup.Prompt(s)
	}
	me, plays := s.Me()
	if s.Round.ManyTables() {
		return tablesPrompt(s, me, plays)
	}
	p := s.Game().Prompt(s)
	switch {
	case s.OnTheWall():
	case s.Round.FalseStart:
		p.Detail = s.T("It ended too soon to count")
	case !plays && s.Table.TimedOut:
		p.Detail = s.T("Time ran out")
	case s.Show().Leader != 0:
		p.Detail = s.T("%s leads", locale.Isolate(s.SideName(s.Show().Leader)))
	case !plays:
	case s.Table.Over:
		p.Detail = outcome(s, me)
	case s.You.Side == 0 && me.Seat != s.Table.Setter:
		p.Detail = s.T("You play from the next round")
	}
	return p
}

// tablesPrompt returns the prompt in a round of many tables, at one of them or over them all.
func tablesPrompt(s *kit.Scene, me view.Player, plays bool) kit.Prompt {
	var p kit.Prompt
	if s.AtGame() && (!s.Round.Ended || s.Round.Due.IsZero()) {
		p = s.Game().Prompt(s)
	} else {
		p = overviewPrompt(s)
	}
	sitting := plays && slices.Contains(s.Table.Seats, me.Seat)
	switch {
	case s.Round.FalseStart:
		p.Detail = s.T("No game was finished, so it does not count")
	case s.Round.Ended && plays:
		p.Detail = outcome(s, me)
	case !s.AtGame() || s.Round.Ended || s.Round.Meanwhile:
	case s.Table.Over && sitting && s.Table.Last && (me.Guessed || me.WasSetter):
		p.Detail = s.N("All done, with %d point", "All done, with %d points", me.Gained)
	case s.Table.Over && sitting && me.Guessed && s.Round.Seating == view.Alone:
		p.Detail = s.Gained()
	case s.Table.Over && sitting && me.Guessed:
		p.Detail = s.T("Your average: %d", me.Gained)
	case sitting && s.You.Side == 0 && me.Seat != s.Table.Setter && !s.Table.Last:
		p.Detail = s.T("You play from the next game")
	}
	if s.AtGame() && (s.Table.Settled || s.Table.Puzzle && sitting) {
		p.Advance = kit.When(!s.Table.Last && !sitting, s.T("Start their next game"))
	} else if s.AtGame() && !sitting {
		p.Advance = cmp.Or(p.Advance, s.T("End their game now"))
	}
	return p
}

func overviewPrompt(s *kit.Scene) kit.Prompt {
	game := s.Game().TitleAt(s.Language, s.Round.Level)
	switch homework := !s.Round.Due.IsZero(); {
	case s.Round.Ended && homework:
		return kit.Prompt{Title: s.T("The homework is closed")}
	case s.Round.Ended:
		return kit.Prompt{Title: s.T("That was %s", game)}
	case homework:
		return kit.Prompt{Title: s.T("Homework: %s", game)}
	case s.Round.Level == view.OwnLevel:
		return kit.Prompt{Title: game}
	case s.Round.Seating == view.Alone:
		return kit.Prompt{Title: s.T("%s, at your own pace", game)}
	}
	return kit.Prompt{Title: s.N("%[2]s at %[1]d table", "%[2]s at %[1]d tables", len(s.Tables), game)}
}

func lobbyPrompt(s *kit.Scene) kit.Prompt {
	me, plays := s.Me()
	switch {
	case s.Closed:
		return kit.Prompt{Title: s.T("This room is closed")}
	case s.Shut:
		return kit.Prompt{Title: cmp.Or(s.Title, s.T("A class"))}
	case s.Hosting() && s.Friends != "":
		return kit.Prompt{Title: s.T("Invite your friends")}
	case s.Hosting():
		return kit.Prompt{Title: cmp.Or(s.Title, s.T("Your room is open"))}
	case !plays:
		return kit.Prompt{Title: cmp.Or(s.Title, s.T("Welcome to Guessroom")), Detail: kit.When(s.Spectating && !s.Projector, s.T("The game has not started yet"))}
	}
	p := kit.Prompt{Title: s.T("You’re in, %s", locale.Isolate(me.Name)), Detail: s.T("The host starts the game")}
	if s.BadgeOf(me) != 0 {
		p.Detail = teamWords(s, me)
	}
	return p
}

func teamWords(s *kit.Scene, me view.Player) string {
	if name := s.Teams[me.Team-1].Name; name != "" {
		return s.T("Your team is %s", locale.Isolate(name))
	}
	if s.Teams[me.Team-1].IsTable {
		return s.T("You are at Table %d", me.Team)
	}
	return s.T("You are in Team %d", me.Team)
}

// outcome tells a player how the round that is over has left them.
func outcome(s *kit.Scene, me view.Player) string {
	switch {
	case s.NewTeams && me.Team != 0:
		return teamWords(s, me)
	case !me.Guessed && !me.WasSetter:
		return s.T("No score for you in this round")
	case me.Points == 0:
		return s.T("No points yet")
	case len(s.Players) == 1:
		return s.N("+%d point", "+%d points", me.Gained)
	case !me.Guessed:
		return s.T("%s place", s.Ordinal(me.Rank))
	}
	return s.T("+%[1]d · %[2]s place", me.Gained, s.Ordinal(me.Rank))
}

func finalPrompt(s *kit.Scene) kit.Prompt {
	me, plays := s.Me()
	came := s.T("You came %s", s.Ordinal(me.Rank))
	switch teams := winningTeams(s); {
	case teams != "":
		return kit.Prompt{Title: teams, Detail: kit.When(plays, came)}
	case !plays:
		return kit.Prompt{Title: winners(s)}
	case me.Rank == 1 && me.Points > 0:
		return kit.Prompt{Title: s.T("You win!"), Detail: kit.Points(s.Language, me.Points)}
	}
	return kit.Prompt{Title: came, Detail: kit.Points(s.Language, me.Points)}
}

func winningTeams(s *kit.Scene) string {
	var numbers, names []string
	named := false
	for _, t := range s.Teams {
		if t.Rank == 1 && t.Points > 0 {
			numbers, names = append(numbers, strconv.Itoa(t.Number)), append(names, locale.Isolate(kit.TeamOrTable(s.Language, t)))
			named = named || t.Name != ""
		}
	}
	switch {
	case len(numbers) == 0:
		return ""
	case named && len(names) == 1:
		return s.T("%s wins!", names[0])
	case named:
		return s.T("Teams %s win!", s.List(names))
	case len(numbers) == 1 && s.Teams[0].IsTable:
		return s.T("Table %s wins!", numbers[0])
	case len(numbers) == 1:
		return s.T("Team %s wins!", numbers[0])
	case s.Teams[0].IsTable:
		return s.T("Tables %s win!", s.List(numbers))
	}
	return s.T("Teams %s win!", s.List(numbers))
}

func winners(s *kit.Scene) string {
	steps := podiumSteps(s)
	if len(steps) == 0 {
		return s.T("Final scores")
	}
	first := steps[0]
	switch len(first) {
	case 1:
		return s.T("%s wins!", locale.Isolate(first[0].Name))
	case 2:
		return s.T("%[1]s and %[2]s win!", locale.Isolate(first[0].Name), locale.Isolate(first[1].Name))
	}
	return s.N("%d winner!", "%d winners!", len(first))
}
