package kit

import (
	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// A Game is one of those that a server offers: its rulebook, and its Views with their
// types hidden. Those that take a Scene need one whose round is of this game.
type Game struct {
	Rulebook rules.Rulebook
	About    func(*locale.Language) About

	Progress func(*Scene) string
	Table    func(*Scene) (templ.Component, []Region)
	Tiles    func(*Scene) map[int]Tile

	Show     func(*Scene) Show
	Prompt   func(*Scene) Prompt
	Hand     func(*Scene) templ.Component
	Controls func(*Scene) templ.Component
	Apart    func(*Scene) bool

	ReviewClass func(s *Scene, findings any, at view.ReviewStep) templ.Component
	ReviewSeat  func(s *Scene, findings any, seat rules.Seat) templ.Component
	ReviewBoard func(s *Scene, findings any, seat rules.Seat, slip rules.Slip) templ.Component

	// Puzzles draws those of the rulebook's games that are puzzles. It is nil if there are none.
	Puzzles *Game
	// Paper is nil unless the Game is another's Puzzles.
	Paper *Paper
}

// Paper draws puzzles away from any room, from the boards of a rules.Shown. A page can have many.
type Paper struct {
	Question func(*locale.Language) string
	Legend   func(*locale.Language) templ.Component
	Posed    func(l *locale.Language, board any) templ.Component
	Solved   func(l *locale.Language, board any) templ.Component
}

// NewGame joins a rulebook to its views, which it gives their Board, Hand and Findings
// in their own types.
func NewGame[B, H, F any](book rules.Rulebook, v Views[B, H, F]) *Game {
	play := func(s *Scene) *Play[B, H] {
		if p, made := s.play.(*Play[B, H]); made && p.Scene == s {
			return p
		}
		p := &Play[B, H]{Scene: s, Board: s.Table.Board.(B)}
		s.play = p
		if s.You != nil {
			p.Hand = s.You.Hand.(H)
		}
		return p
	}
	review := func(s *Scene, findings any, seat rules.Seat, step int) *Review[B, F] {
		return &Review[B, F]{Scene: s, Board: s.Table.Board.(B), Findings: findings.(F), Seat: seat, Step: step}
	}
	return &Game{
		Rulebook: book,
		About:    v.About,
		Progress: func(s *Scene) string { return v.Progress(play(s)) },
		Table:    func(s *Scene) (templ.Component, []Region) { return v.Table(play(s)) },
		Tiles:    func(s *Scene) map[int]Tile { return v.Tiles(play(s)) },
		Show:     func(s *Scene) Show { return v.Show(play(s)) },
		Prompt:   func(s *Scene) Prompt { return v.Prompt(play(s)) },
		Hand:     func(s *Scene) templ.Component { return v.Hand(play(s)) },
		Controls: func(s *Scene) templ.Component { return v.Controls(play(s)) },
		Apart:    func(s *Scene) bool { return v.Apart(play(s)) },
		ReviewClass: func(s *Scene, findings any, at view.ReviewStep) templ.Component {
			return v.ReviewClass(review(s, findings, at.Seat, at.Step))
		},
		ReviewSeat: func(s *Scene, findings any, seat rules.Seat) templ.Component {
			return v.ReviewSeat(review(s, findings, seat, 0))
		},
		ReviewBoard: func(s *Scene, findings any, seat rules.Seat, slip rules.Slip) templ.Component {
			return v.ReviewBoard(review(s, findings, seat, 0), slip)
		},
	}
}

// Title returns what the game is called in a language.
func (g *Game) Title(l *locale.Language) string { return l.Label(g.Rulebook.Title) }

// HasLadder reports whether the game has made puzzles.
func (g *Game) HasLadder() bool { return g.Rulebook.Positions.Levels > 0 }

// TitleAt is Title for a round that has a Level.
func (g *Game) TitleAt(l *locale.Language, level int) string {
	switch level {
	case 0:
		return g.Title(l)
	case view.OwnLevel:
		return l.T("%s ladder", g.Title(l))
	}
	return l.T("%s puzzles", g.Title(l))
}

// Games are the games that a server offers, in the order that hosts see them.
type Games []*Game

// Rulebooks returns the games' rules.
func (games Games) Rulebooks() []rules.Rulebook {
	books := make([]rules.Rulebook, len(games))
	for i, g := range games {
		books[i] = g.Rulebook
	}
	return books
}

// Named returns the game whose rulebook has a name, or nil if there is none.
func (games Games) Named(name string) *Game {
	for _, g := range games {
		if g.Rulebook.Name == name {
			return g
		}
	}
	return nil
}
