package views

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// prompt is the game's while a round shows, and the room's own otherwise.
func (s *page) prompt() Prompt {
	switch {
	case s.Round == nil:
		return s.lobbyPrompt()
	case s.Finished:
		return s.finalPrompt()
	case s.Paused:
		return Prompt{Title: s.T("Paused")}
	case s.Projector && s.gathering() && len(s.Players) > mostNames:
		return Prompt{Title: s.T("Your own screen shows your team")}
	case s.Projector && s.gathering():
		return Prompt{Title: s.T("Find your team")}
	}
	me, plays := s.Me()
	if s.Round.ManyTables() {
		return s.tablesPrompt(me, plays)
	}
	p := s.game.Prompt(s.given)
	switch {
	case s.Round.FalseStart:
		p.Detail = s.T("It ended too soon to count")
	case !plays && s.Table.TimedOut:
		p.Detail = s.T("Time ran out")
	case s.show().Leader != 0:
		p.Detail = s.T("%s leads", locale.Isolate(s.SideName(s.show().Leader)))
	case !plays:
	case s.Table.Over:
		p.Detail = s.standing(me)
	case s.You.Side == 0 && me.Seat != s.Table.Setter:
		p.Detail = s.T("You play from the next round")
	}
	return p
}

// tablesPrompt is for a round of many tables: at one of them, or over them all.
func (s *page) tablesPrompt(me view.Player, plays bool) Prompt {
	var p Prompt
	if s.atGame() && (!s.Round.Ended || s.Round.Due.IsZero()) {
		p = s.game.Prompt(s.given)
	} else {
		p = s.overviewPrompt()
	}
	sitting := plays && slices.Contains(s.Table.Seats, me.Seat)
	switch {
	case s.Round.FalseStart:
		p.Detail = s.T("No game was finished, so it does not count")
	case s.Round.Ended && plays:
		p.Detail = s.standing(me)
	case !s.atGame() || s.Round.Ended:
	case s.Table.Over && sitting && s.Table.Last && (me.Guessed || me.WasSetter):
		p.Detail = s.N("All done, with %d point", "All done, with %d points", me.Gained)
	case s.Table.Over && sitting && me.Guessed && s.Round.Seating == view.Alone:
		p.Detail = s.Gained()
	case s.Table.Over && sitting && me.Guessed:
		p.Detail = s.T("Your average: %d", me.Gained)
	case sitting && s.You.Side == 0 && me.Seat != s.Table.Setter && !s.Table.Last:
		p.Detail = s.T("You play from the next game")
	}
	if s.atGame() && s.Table.Over {
		p.Advance = kit.When(!s.Table.Last && !sitting, s.T("Start their next game"))
	}
	return p
}

func (s *page) lobbyPrompt() Prompt {
	me, plays := s.Me()
	switch {
	case s.Closed:
		return Prompt{Title: s.T("This room is closed")}
	case s.hosting() && s.Friends != "":
		return Prompt{Title: s.T("Invite your friends")}
	case s.hosting():
		return Prompt{Title: cmp.Or(s.Title, s.T("Your room is open"))}
	case !plays:
		return Prompt{Title: cmp.Or(s.Title, s.T("Welcome to Guessroom")), Detail: kit.When(s.Spectating && !s.Projector, s.T("The game has not started yet"))}
	}
	p := Prompt{Title: s.T("You’re in, %s", locale.Isolate(me.Name)), Detail: s.T("The host starts the game")}
	if s.badgeOf(me) != 0 {
		p.Detail = s.teamWords(me)
	}
	return p
}

func (s *page) teamWords(me view.Player) string {
	if s.Choosing {
		return s.T("You are at Table %d", me.Team)
	}
	return s.T("You are in Team %d", me.Team)
}

// standing tells a player how the round that is over has left them.
func (s *page) standing(me view.Player) string {
	switch {
	case s.NewTeams && me.Team != 0:
		return s.teamWords(me)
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

func (s *page) finalPrompt() Prompt {
	me, plays := s.Me()
	came := s.T("You came %s", s.Ordinal(me.Rank))
	switch teams := s.winningTeams(); {
	case teams != "":
		return Prompt{Title: teams, Detail: kit.When(plays, came)}
	case !plays:
		return Prompt{Title: s.winners()}
	case me.Rank == 1 && me.Points > 0:
		return Prompt{Title: s.T("You win!"), Detail: points(s.Language, me.Points)}
	}
	return Prompt{Title: came, Detail: points(s.Language, me.Points)}
}

func points(l *locale.Language, n int) string { return l.N("%d point", "%d points", n) }

func (s *page) winningTeams() string {
	var numbers []string
	for _, t := range s.Teams {
		if t.Rank == 1 && t.Points > 0 {
			numbers = append(numbers, strconv.Itoa(t.Number))
		}
	}
	switch len(numbers) {
	case 0:
		return ""
	case 1:
		return s.T("Team %s wins!", numbers[0])
	}
	return s.T("Teams %s win!", s.List(numbers))
}

func (s *page) winners() string {
	steps := s.podium()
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

// standings returns the players, best first.
func standings(players []view.Player) []view.Player {
	return slices.SortedStableFunc(slices.Values(players), func(a, b view.Player) int { return cmp.Compare(a.Rank, b.Rank) })
}

// podium returns those who scored and rank in the first three, grouped by rank.
func (s *page) podium() (steps [][]view.Player) {
	players := standings(s.Players)
	if s.Projector {
		players = s.nameable(totalOf)
	}
	for _, p := range players {
		switch last := len(steps) - 1; {
		case p.Rank > 3 || p.Points == 0:
		case last >= 0 && steps[last][0].Rank == p.Rank:
			steps[last] = append(steps[last], p)
		default:
			steps = append(steps, []view.Player{p})
		}
	}
	return steps
}

// tableProgress names the table and its game. Among friends there is only one table.
func (s *page) tableProgress() string {
	words := []string{s.gameCount(s.Table)}
	if s.Friends == "" && (s.Round.Seating == view.InGroups || s.Tables != nil) {
		words = []string{locale.Isolate(s.tableName(s.Round.Seating, s.Table.Number)), words[0]}
	}
	return strings.Join(words, " · ")
}

func (s *page) progress() string {
	switch {
	case s.playing() && s.Overview():
		return s.overviewProgress()
	case s.playing() && s.Round.ManyTables():
		return s.tableProgress()
	case s.playing():
		return s.game.Progress(s.given)
	case s.Round != nil:
		return s.N("%d round played", "%d rounds played", s.RoundsPlayed)
	case s.Closed:
		return ""
	case len(s.Players) == 0:
		return s.T("Waiting for players")
	}
	counts := []string{s.N("%d player", "%d players", len(s.Players))}
	if away := len(slices.DeleteFunc(slices.Clone(s.Players), func(p view.Player) bool { return p.Present })); away > 0 {
		counts = append(counts, s.N("%d away", "%d away", away))
	}
	return s.Commas(counts)
}
