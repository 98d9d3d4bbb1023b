package views

import (
	"strings"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// An adapter makes a Game of a game's own views, and gives them their Board, Hand
// and Findings in their own types.
type adapter[G kit.Game[B, H, F], B, H, F any] struct{ game G }

func adapt[G kit.Game[B, H, F], B, H, F any](game G) Game { return adapter[G, B, H, F]{game} }

func (adapter[G, B, H, F]) play(s Scene) *kit.Play[B, H] {
	p := &kit.Play[B, H]{Scene: s.kit(), Board: s.Table.Board.(B)}
	if s.You != nil {
		p.Hand = s.You.Hand.(H)
	}
	return p
}

func (adapter[G, B, H, F]) review(r Review) *kit.Review[B, F] {
	return &kit.Review[B, F]{Scene: r.kit(), Board: r.Table.Board.(B), Findings: r.Findings.(F), Seat: r.Seat, Step: r.Step}
}

func (a adapter[G, B, H, F]) Rulebook() rules.Rulebook { return a.game.Rulebook() }

func (a adapter[G, B, H, F]) Progress(s Scene) string { return a.game.Progress(a.play(s)) }

func (a adapter[G, B, H, F]) Table(s Scene) (templ.Component, []Region) {
	return a.game.Table(a.play(s))
}

func (a adapter[G, B, H, F]) Tiles(s Scene) map[int]Tile { return a.game.Tiles(a.play(s)) }

func (a adapter[G, B, H, F]) Prompt(s Scene) Prompt { return a.game.Prompt(a.play(s)) }

func (a adapter[G, B, H, F]) Hand(s Scene) templ.Component { return a.game.Hand(a.play(s)) }

func (a adapter[G, B, H, F]) Controls(s Scene) templ.Component { return a.game.Controls(a.play(s)) }

func (a adapter[G, B, H, F]) Apart(s Scene) bool { return a.game.Apart(a.play(s)) }

func (a adapter[G, B, H, F]) ReviewClass(r Review) templ.Component {
	return a.game.ReviewClass(a.review(r))
}

func (a adapter[G, B, H, F]) ReviewSeat(r Review) templ.Component {
	return a.game.ReviewSeat(a.review(r))
}

func (a adapter[G, B, H, F]) About() About {
	english := a.aboutIn(nil)
	return About{
		Pitch: english.Pitch, Setter: english.ChooseSetter, Setting: english.Setter,
		Guess: strings.TrimPrefix(english.Spent(1), "1 "), Emblem: english.Emblem, Rules: english.Rules,
	}
}

func (a adapter[G, B, H, F]) aboutIn(l *locale.Language) kit.About { return a.game.About(l) }

func (a adapter[G, B, H, F]) show(s Scene) kit.Show { return a.game.Show(a.play(s)) }

// show is empty unless the page is Spectating one game. A game from outside this package has none.
func (s *page) show() kit.Show {
	game, ok := s.game.(interface{ show(Scene) kit.Show })
	if !ok || !s.Spectating || !s.atGame() || s.Paused {
		return kit.Show{}
	}
	return game.show(s.given)
}

// about introduces a game in a language, as far as the game can. One from outside
// this package has only its English.
func about(g Game, l *locale.Language) kit.About {
	if translated, ok := g.(interface {
		aboutIn(*locale.Language) kit.About
	}); ok {
		return translated.aboutIn(l)
	}
	english := g.About()
	return kit.About{
		Pitch: english.Pitch, ChooseSetter: english.Setter, Setter: english.Setting,
		ChangeSetter: l.T("Change setter"), MakeSetter: l.T("Make them the setter"),
		Spent:   func(n int) string { return l.N("%d move", "%d moves", n) },
		Misstep: func(rules.Misstep) string { return "" },
		Nudge:   func(int) string { return l.T("Have a go.") },
		Emblem:  english.Emblem, Rules: english.Rules, Example: english.Rules,
	}
}
