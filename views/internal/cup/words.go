// Package cup draws a knock-out: its bracket, a match on its two boards, and what each viewer is told.
package cup

import (
	"slices"

	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// Name returns what a side is called.
func Name(s *kit.Scene, b *view.Bracket, side int) string {
	if b.Teams {
		return kit.TeamOrTable(s.Language, view.Team{Number: side, Name: b.Side(side).Name})
	}
	return s.TableName(view.Alone, side)
}

// named is Name for a sentence about the scene's cup.
func named(s *kit.Scene, side int) string { return locale.Isolate(Name(s, s.Cup, side)) }

// Stage returns what a stage is called.
func Stage(l *locale.Language, b *view.Bracket, stage int) string {
	switch toCome := b.Stages() - stage; toCome {
	case 0:
		return l.T("The final")
	case 1:
		return l.T("Semi-finals")
	case 2:
		return l.T("Quarter-finals")
	default:
		return l.T("Round of %d", 2<<toCome)
	}
}

// Pairing names a match's two sides.
func Pairing(s *kit.Scene, b *view.Bracket, m view.Match) string {
	return s.T("%[1]s against %[2]s", locale.Isolate(Name(s, b, m.Sides[0])), locale.Isolate(Name(s, b, m.Sides[1])))
}

// Verdict says who has won a match and why, or that it is level. It gives no figure of the other side's, and is empty during a game.
func Verdict(s *kit.Scene, b *view.Bracket, m view.Match) string {
	winner := locale.Isolate(Name(s, b, m.Winner))
	switch m.DecidedBy {
	case view.ByPoints:
		return s.T("%s wins on points.", winner)
	case view.BySkill:
		return s.T("Level on points, so %s wins on better reasoning.", winner)
	case view.ByAnotherGame:
		return s.T("%s wins after another game.", winner)
	case view.ByLot:
		return s.T("Nothing could part them, so lots were drawn. %s goes through.", winner)
	case view.ByHost:
		return s.T("The host has given the match to %s.", winner)
	case view.ByWalkover:
		return s.T("%s wins by a walkover.", winner)
	}
	return kit.When(m.Ties > 0 && !m.Playing, s.T("Level on points and on reasoning. They play again."))
}

// Progress says which match the page has, or how many have been played.
func Progress(s *kit.Scene) string {
	if m, atTable := s.Cup.At(s.Table.Number); atTable && !s.Spectating {
		return kit.When(m.Playing, Pairing(s, s.Cup, m))
	}
	if s.Cup.Final().Paired() {
		return ""
	}
	played := len(slices.DeleteFunc(s.Cup.Pairings(), func(m view.Match) bool { return m.Winner == 0 }))
	return s.N("%[1]d of %[2]d matches is decided", "%[1]d of %[2]d matches are decided", played, len(s.Cup.Sides)-1)
}

// Prompt returns what the viewer is told.
func Prompt(s *kit.Scene) kit.Prompt {
	m, shown := Shown(s)
	_, ahead := Ahead(s)
	switch champion := s.Cup.Champion(); {
	case champion != 0 && champion == ownSide(s):
		return kit.Prompt{Title: s.T("You win the cup!"), Detail: Verdict(s, s.Cup, s.Cup.Final())}
	case champion != 0 && (s.Focus.Table == 0 && m.Table == 0 || m == s.Cup.Final() || !Following(s)):
		return kit.Prompt{Title: s.T("%s wins the cup!", named(s, champion))}
	case s.Round.Ended && champion == 0:
		return kit.Prompt{Title: s.T("The cup was stopped")}
	case !shown || s.Overview() && ahead:
		return betweenMatches(s)
	case Following(s):
		return kit.Prompt{Title: Pairing(s, s.Cup, m), Detail: Stage(s.Language, s.Cup, m.Stage)}
	}
	return inOwnMatch(s, m)
}

func betweenMatches(s *kit.Scene) kit.Prompt {
	final := s.Cup.Final()
	_, ahead := Ahead(s)
	switch {
	case final.Waiting():
		return kit.Prompt{Title: Pairing(s, s.Cup, final), Detail: s.T("The final is next")}
	case ahead:
		return kit.Prompt{Title: s.T("You go straight to the next stage")}
	case s.You != nil && !s.Hosting():
		return kit.Prompt{Title: s.T("Watch the cup, and pick the winners")}
	}
	return kit.Prompt{Title: s.T("The %s cup", s.Games.Named(s.Round.Game).Title(s.Language))}
}

func inOwnMatch(s *kit.Scene, m view.Match) kit.Prompt {
	p := s.Game().Prompt(s)
	p.Advance = ""
	switch {
	case m.Playing && s.Game().Controls(s) == nil:
		p.Detail = s.T("Waiting for the other side")
		return p
	case m.Playing:
		return p
	case m.Winner == ownSide(s):
		p.Title = s.T("You win this match!")
	case m.Winner != 0:
		p.Title = s.T("Well played!")
	default:
		p.Title = s.T("One more game")
	}
	p.Detail = Verdict(s, s.Cup, m)
	if own := m.IndexOf(ownSide(s)); m.Skills[0] != m.Skills[1] {
		p.Detail = s.Sentences(p.Detail, s.T("Your skill was %[1]d, and theirs %[2]d.", m.Skills[own], m.Skills[1-own]))
	}
	return p
}

// Coming tells a player whom they meet next, and when.
func Coming(s *kit.Scene) string {
	m, _ := Ahead(s)
	if !m.Paired() {
		return s.T("You play next in: %s. Your opponent is not known yet.", Stage(s.Language, s.Cup, m.Stage))
	}
	when := s.T("It starts when both are ready, or within a minute.")
	if s.Cup.WaitsForHost(m) {
		when = s.T("The host starts the final.")
	}
	return s.Sentences(s.T("Next you play %s.", named(s, m.Sides[1-m.IndexOf(ownSide(s))])), when)
}
