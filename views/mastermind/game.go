// Package mastermind draws games of MasterMind.
package mastermind

import (
	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/internal/puzzle"
	"guessroom/views/locale"
)

// Game returns MasterMind, for a server to offer.
func Game() *kit.Game {
	g := kit.NewGame(mastermind.Rulebook(), views{})
	g.Puzzles = puzzle.Game[mastermind.Board, mastermind.Hand](g.Rulebook, puzzles{})
	return g
}

// views implements kit.Views.
type views struct{}

type (
	play   = kit.Play[mastermind.Board, mastermind.Hand]
	review = kit.Review[mastermind.Board, mastermind.Review]
)

// About introduces the game.
func (views) About(l *locale.Language) kit.About {
	return kit.About{
		Pitch:        l.T("Crack a hidden code from the clues that each guess earns."),
		ChooseSetter: l.T("Who sets the code?"),
		Setter:       l.T("setter"),
		ChangeSetter: l.T("Change setter"),
		MakeSetter:   l.T("Make them the setter"),
		Spent:        func(n int) string { return l.N("%d guess", "%d guesses", n) },
		Emblem:       emblem(),
		Rules:        howToPlay(l),
		Example:      example(l),
		Misstep: func(m rules.Misstep) string {
			return l.N("The last %[1]d guess contradicts the pins of guess %[2]d.", "The last %[1]d guesses contradict the pins of guess %[2]d.", m.Moves, m.Clue)
		},
		Nudge: func(clue int) string {
			if clue == 0 {
				return l.T("Try any code that fits all the pins so far. A wrong one tells you something too.")
			}
			return l.T("Look again at guess %d. If your next guess were the code, would that one have got those pins?", clue)
		},
		Slip:    func(slip rules.Slip) kit.SlipWords { return slipInBrief(l, slip) },
		Writing: l.T("The code first. For a puzzle, add rows after it."),
		Key:     kit.Pegs,
		Steps:   true,
		Stages: []kit.Stage{
			{First: 1, Last: 2, Name: l.T("Read the pins")},
			{First: 3, Last: 4, Name: l.T("Rule out colours and places")},
			{First: 5, Last: 6, Name: l.T("Keep track of many clues")},
			{First: 7, Last: 11, Name: l.T("Put two clues together")},
			{First: 12, Last: 12, Name: l.T("Test a what-if")},
		},
		FirstGame: firstGame(l),
	}
}

// Progress counts who has chosen a guess, or cracked the code.
func (views) Progress(s *play) string {
	b := &s.Board
	switch {
	case len(b.Sides) == 0:
		return s.T("Nobody is guessing yet")
	case !b.CodeSet || s.OnTheWall():
		return s.Commas([]string{s.N("%d peg", "%d pegs", b.Length), s.N("%d colour", "%d colours", b.Colors)})
	case b.Shared && s.Table.Over:
		return s.N("%d guesser", "%d guessers", len(b.Sides[0].Seats))
	case b.Shared:
		n, of := s.Answered(b.Sides[0].Seats, func(seat rules.Seat) bool { return b.Proposals.Choice(seat) != "" })
		return s.N("%[1]d of %[2]d has chosen", "%[1]d of %[2]d have chosen", n, of)
	}
	solved := 0
	for _, side := range b.Sides {
		if side.Solved {
			solved++
		}
	}
	switch {
	case s.Table.Over && s.Round.Teams:
		return s.N("%[1]d of %[2]d teams cracked it", "%[1]d of %[2]d teams cracked it", solved, len(b.Sides))
	case s.Table.Over:
		return s.N("%[1]d of %[2]d cracked it", "%[1]d of %[2]d cracked it", solved, len(b.Sides))
	case s.Round.Teams:
		return s.N("%[1]d of %[2]d teams has it", "%[1]d of %[2]d teams have it", solved, len(b.Sides))
	}
	return s.N("%[1]d of %[2]d has it", "%[1]d of %[2]d have it", solved, len(b.Sides))
}

// Table is the code, hidden or revealed, and any shared board.
func (views) Table(s *play) (templ.Component, []kit.Region) { return table(s), nil }

// Tiles show each side's last pins or, on a shared board, who has chosen.
func (views) Tiles(s *play) map[int]kit.Tile {
	tiles := make(map[int]kit.Tile, len(s.Board.Sides))
	for _, side := range s.Board.Sides {
		if !s.Board.Shared {
			tiles[side.ID] = racerTile(s, side)
			continue
		}
		for _, seat := range side.Seats {
			tiles[int(seat)] = voterTile(s, seat)
		}
	}
	return tiles
}

func racerTile(s *play, side mastermind.Side) kit.Tile {
	switch {
	case !s.Board.CodeSet && side.Chose:
		return kit.Tile{Seats: side.Seats, State: "ready", Note: s.T("✓ chosen")}
	case !s.Board.CodeSet:
		return kit.Tile{Seats: side.Seats}
	}
	last := marks{language: s.Language, length: s.Board.Length}
	if n := len(side.Feedback); n > 0 {
		last.feedback = side.Feedback[n-1]
	}
	t, used := kit.Tile{Seats: side.Seats, Marks: last, Board: side.ID}, side.Used()
	if side.Held > 0 {
		t.Marks = nil
	}
	switch {
	case side.Solved:
		t.State, t.Note = "won", s.T("✓ in %d", used)
	case s.Table.Over:
	case side.Done:
		t.State, t.Note = "out", s.T("out")
	case !s.Projector: // which has no notes
		t.Note = s.T("guess %d", used+1)
	}
	if s.Spectating {
		t = withLane(s, side, t)
	}
	return t
}

func voterTile(s *play, seat rules.Seat) kit.Tile {
	switch {
	case !s.Board.CodeSet || s.Table.Over:
		return kit.Tile{}
	case s.Board.Proposals.Choice(seat) != "":
		return kit.Tile{State: "ready", Note: s.T("✓ chosen")}
	}
	return kit.Tile{Note: s.T("thinking")}
}

// Hand is the viewer's board, and any that they follow.
func (views) Hand(s *play) templ.Component { return hand(s) }

// Controls are the pad, for whoever has a code to enter.
func (views) Controls(s *play) templ.Component {
	switch {
	case !entering(s):
		return nil
	case !s.Board.CodeSet:
		return pad(s.Scene, s.Board.Size, "set", "code-"+s.You.Turn, s.T("Hide this code"))
	case s.Board.Shared && !s.OnTheWall() || s.Round.Teams:
		// The side can play a guess while this player is still choosing theirs.
		return pad(s.Scene, s.Board.Size, "guess", s.IDInGame("proposal-for"), s.T("Propose"))
	}
	return pad(s.Scene, s.Board.Size, "guess", "guess-"+s.You.Turn, s.T("Guess"))
}

// entering reports whether the viewer has a code or a guess to enter.
func entering(s *play) bool {
	switch {
	case s.Table.Over:
		return false
	case !s.Board.CodeSet:
		return s.Hand.Role == rules.Setter || s.Board.Duel && s.Hand.Role == rules.Guesser && s.Hand.Chosen == ""
	}
	return s.Hand.Role == rules.Guesser && !s.Hand.Done
}

// Apart holds for a racer, and at one of many tables for whoever follows no board. In a class's
// race those have only the tiles to watch, and being Apart would slow their frames.
func (views) Apart(s *play) bool {
	racing := s.Hand.Role == rules.Guesser && !s.Hand.Solved
	browsing := s.Table.Number != view.ClassTable && len(s.Hand.Boards) > 1 && s.Follow == 0 // An only board opens by itself.
	return !s.Board.Shared && !s.Round.Teams && (racing || browsing)
}

// ReviewClass shows how many guesses the class needed and its openings, or else one step.
func (views) ReviewClass(r *review) templ.Component {
	if side, ok := sideOf(r); ok && r.Step > 0 && r.Step <= len(side.Guesses) {
		return stepReview(r, side)
	}
	return classReview(r)
}

// ReviewSeat weighs each guess of one board.
func (views) ReviewSeat(r *review) templ.Component { return seatReview(r) }

// ReviewBoard is a board's rows, with how many codes each left.
func (views) ReviewBoard(r *review, slip rules.Slip) templ.Component {
	side, _ := sideOf(r)
	return briefRows(r, side, false, slip)
}
