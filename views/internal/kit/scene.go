package kit

import (
	"maps"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// A Scene is one viewer's sight of a room, in their language. It is all that the room's
// pages are drawn from. Its View must not change once it has been drawn.
type Scene struct {
	Site
	view.View
	Games Games

	// Focus is the round and table that the page's address names, if any.
	Focus view.Focus
	// Follow is the side whose board the viewer has opened, or 0.
	Follow int
	// Replaying is set for a step of a finished game, which takes no moves.
	Replaying bool
	// Spectating is set on the watch page and the projector, and Projector on the projector.
	Spectating, Projector bool

	// Notice and Typed are a refusal and the form that caused it, for a page without scripts.
	Notice string
	Typed  map[string]string
	// Held is the id of a fold that such a page has open, and stands still for.
	Held string
	// Panel is what the host has just asked to be shown, if anything.
	view.Panel
	// MayPlan is set in a review whose reader can keep its moments in a plan.
	MayPlan bool
	// Calls are a spectator's own calls, for a page that is being loaded.
	Calls view.Calls

	tiles map[int]Tile // what Tiles has returned, since a game may be slow to work them out
	show  *Show        // what Show has returned, likewise
	play  any          // the scene as its game's Play, which every part of a page asks for
}

// ForAnyone returns the scene as every viewer who reads its language has it.
func (s *Scene) ForAnyone() *Scene {
	anyones := &Scene{
		Site: Site{Prefix: s.Prefix, Language: s.Language}, View: s.Spectator(), Games: s.Games,
		Replaying: s.Replaying, Spectating: s.Spectating, Projector: s.Projector,
	}
	if s.Round != nil && !s.Front { // The page's links must name the round.
		anyones.Focus.Round = s.Round.Number
	}
	return anyones
}

// At returns a spectator's scene of one of the round's many tables.
func (s *Scene) At(t *view.Table) *Scene {
	public, at := *s.Public, *s
	public.Table = t
	at.View, at.tiles, at.show = view.View{Public: &public}, nil, nil
	return &at
}

// Specimen draws a board from a finished game, and marks where it has a slip, which may be empty.
func (s *Scene) Specimen(board view.Specimen, slip rules.Slip) templ.Component {
	at := &Scene{Site: s.Site, Games: s.Games, View: view.View{Public: board.Public}}
	return at.Game().ReviewBoard(at, board.Findings, board.Seat, slip)
}

// OnTheWall reports whether the host plays the page's round for a class that has no devices.
func (s *Scene) OnTheWall() bool { return s.Round != nil && s.Round.OnTheWall() }

// Game returns what draws the game at the scene's table. The scene must have a round.
func (s *Scene) Game() *Game {
	g := s.Games.Named(s.Round.Game)
	if s.Table.Puzzle {
		return g.Puzzles
	}
	return g
}

// About introduces the scene's Game.
func (s *Scene) About() About { return s.Game().About(s.Language) }

// Show returns the zero Show unless the viewer is Spectating one game.
func (s *Scene) Show() Show {
	if !s.Spectating || !s.AtGame() || s.Paused {
		return Show{}
	}
	if s.show == nil {
		s.show = new(s.Game().Show(s))
	}
	return *s.show
}

// Tiles returns the game's tiles, or none if the page shows no game. The caller must not change them.
func (s *Scene) Tiles() map[int]Tile {
	if !s.AtGame() || s.tiles != nil {
		return s.tiles
	}
	s.tiles = s.Game().Tiles(s)
	if s.Spectating && !s.Round.Teams { // Whoever has gone is neither followed nor praised.
		maps.DeleteFunc(s.tiles, func(side int, _ Tile) bool {
			_, here := s.Player(rules.Seat(side))
			return !here
		})
	}
	return s.tiles
}

// Hosting reports whether the viewer is the host.
func (s *Scene) Hosting() bool { return s.You != nil && s.You.Desk != nil }

// Playing reports whether the page shows a round, live or just over.
func (s *Scene) Playing() bool { return s.Round != nil && !s.Finished }

// AtGame reports whether the page shows one game of a round, and not all its tables.
func (s *Scene) AtGame() bool { return s.Playing() && !s.Overview() }

// InCup reports whether the page shows a cup, and not the ladder beside one.
func (s *Scene) InCup() bool { return s.Cup != nil && s.Playing() && !s.Round.Meanwhile }

// RoundLive reports whether the page's round goes on, even if its game is over.
func (s *Scene) RoundLive() bool { return s.Round != nil && !s.Round.Ended }

// RoundEnded reports whether the page has a round that has ended.
func (s *Scene) RoundEnded() bool { return s.Round != nil && s.Round.Ended }

// Live reports whether a game is being played.
func (s *Scene) Live() bool { return s.Round != nil && !s.Table.Over }

// Answering reports whether the page takes moves.
func (s *Scene) Answering() bool { return s.Live() && !s.Replaying }

// IDInGame returns an element's id that is new for each game.
func (s *Scene) IDInGame(name string) string {
	id := name + "-" + strconv.Itoa(s.Round.Number)
	if s.Table.Number != view.ClassTable {
		id += "-" + strconv.Itoa(s.Table.Number) + "-" + strconv.Itoa(s.Table.GameNumber)
	}
	return id
}

// Me returns the viewer's line of the scoreboard, if they have one.
func (s *Scene) Me() (view.Player, bool) {
	if s.You == nil {
		return view.Player{}, false
	}
	return s.Line(s.You.Seat)
}

// Gained says what the viewer has earned in this game: "+90 points".
func (s *Scene) Gained() string {
	me, _ := s.Me()
	if s.Round.ManyTables() {
		me.Gained = s.Table.Earned[me.Seat]
	}
	return s.N("+%d point", "+%d points", me.Gained)
}

// Retyped returns a field of the refused form, if that form had the given mark.
func (s *Scene) Retyped(markField, mark, field, otherwise string) string {
	if s.Typed[markField] == mark {
		return s.Typed[field]
	}
	return otherwise
}

// Answered counts the guessers who are done, and with them those who are present.
func (s *Scene) Answered(guessers []rules.Seat, done func(rules.Seat) bool) (count, of int) {
	for _, seat := range guessers {
		p, _ := s.Player(seat)
		if done(seat) {
			count++
		}
		if done(seat) || p.Present {
			of++
		}
	}
	return count, of
}

// AtTodaysPuzzle reports whether the page's round is the puzzle of the day, and that day is today.
func (s *Scene) AtTodaysPuzzle() bool {
	return s.Round != nil && s.Round.Day == time.Now().Format(time.DateOnly)
}
