// Package highlow draws games of High-Low.
package highlow

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/internal/puzzle"
	"guessroom/views/locale"
)

// Game returns High-Low, for a server to offer.
func Game() *kit.Game {
	g := kit.NewGame(highlow.Rulebook(), views{})
	g.Puzzles = puzzle.Game[highlow.Board, highlow.Hand](g.Rulebook, puzzles{})
	return g
}

// views implements kit.Views.
type views struct{}

type (
	play   = kit.Play[highlow.Board, highlow.Hand]
	review = kit.Review[highlow.Board, highlow.Review]
)

// About introduces the game.
func (views) About(l *locale.Language) kit.About {
	return kit.About{
		Pitch:        l.T("Call the next card: higher, lower or equal?"),
		ChooseSetter: l.T("Who deals?"),
		Setter:       l.T("dealer"),
		ChangeSetter: l.T("Change dealer"),
		MakeSetter:   l.T("Make them the dealer"),
		Spent:        func(n int) string { return l.N("%d call", "%d calls", n) },
		Emblem:       emblem(),
		Rules:        howToPlay(l),
		Example:      example(l),
		Misstep: func(m rules.Misstep) string {
			return l.N("The last %d call was against the odds.", "The last %d calls were against the odds.", m.Moves)
		},
		Nudge: func(int) string {
			return l.T("Think of the cards that are left. Are more of them above this one, or below it?")
		},
		Slip:    func(slip rules.Slip) kit.SlipWords { return slipInBrief(l, slip) },
		Writing: l.T("The cards that have gone, and last the one that is showing."),
		Key:     key,
		Stages: []kit.Stage{
			{First: 1, Last: 2, Name: l.T("Read the card")},
			{First: 3, Last: 3, Name: l.T("Count the cards left")},
			{First: 4, Last: 5, Name: l.T("Allow for the cards that have gone")},
			{First: 6, Last: 6, Name: l.T("Weigh all three calls")},
		},
	}
}

// Progress counts who has called.
func (views) Progress(s *play) string {
	b := &s.Board
	var stillIn, winners []rules.Seat
	called := map[rules.Seat]bool{}
	for _, guesser := range b.Guessers {
		if !guesser.Out {
			stillIn = append(stillIn, guesser.Seat)
			called[guesser.Seat] = guesser.Called
		}
		if lasted(guesser.Tally) {
			winners = append(winners, guesser.Seat)
		}
	}
	switch {
	case s.OnTheWall():
		return s.N("%[1]d of %[2]d was right", "%[1]d of %[2]d were right", rightCalls(b), len(b.Reveals))
	case s.Table.Over && b.Lives > 0 && len(b.Reveals) > 0:
		return survivors(s, s.Names(winners...))
	case s.Table.Over:
		return s.N("%d call played", "%d calls played", len(b.Reveals))
	case len(b.Guessers) == 0:
		return s.T("Nobody is calling yet")
	case b.Card == nil:
		return s.N("%d call to play", "%d calls to play", b.Calls)
	case !b.Open:
		return s.T("A fresh pair comes next")
	}
	if len(stillIn) == 0 {
		return s.N("%d has called, for fun", "%d have called, for fun", b.Called)
	}
	n, of := s.Answered(stillIn, func(seat rules.Seat) bool { return called[seat] })
	return s.N("%[1]d of %[2]d has called", "%[1]d of %[2]d have called", n, of)
}

// lasted reports whether a caller has been in from the first call on.
func lasted(s highlow.Tally) bool { return !s.Out && !s.Late && !s.Gone }

// hasCalls reports whether the viewer has calls to show, whatever their role is now.
func hasCalls(s *play) bool {
	return s.Hand.Role == rules.Guesser || slices.ContainsFunc(s.Hand.Calls, func(c highlow.Call) bool { return c != "" })
}

func survivors(s *play, names []string) string {
	if len(names) == 0 {
		return s.T("Last standing: nobody")
	}
	return s.T("Last standing: %s", s.Few(names, kit.FewNames))
}

// Table is the cards, and how the class called the last.
func (views) Table(s *play) (templ.Component, []kit.Region) { return table(s), nil }

// Tiles show who has called, and how each caller stands.
func (views) Tiles(s *play) map[int]kit.Tile {
	b, tiles := &s.Board, map[int]kit.Tile{}
	called := kit.Tick{Meaning: s.T("has called")}
	for _, guesser := range b.Guessers {
		var t kit.Tile
		switch {
		case guesser.Out:
			t.State, t.Note = "out", s.T("out")
		case b.Lives > 0 && !guesser.Gone:
			t.Note = heart + " " + strconv.Itoa(guesser.Lives)
		case len(b.Reveals) == 0:
		case b.Stakes:
			t.Note = s.T("score %s", signed(guesser.Score))
		default:
			t.Note = s.N("%d right", "%d right", guesser.Right)
		}
		if guesser.Called && !guesser.Out {
			t.State, t.Marks = "ready", called
		}
		if s.Spectating {
			t = withLane(s, guesser, t)
		}
		tiles[int(guesser.Seat)] = t
	}
	return tiles
}

// withLane gives a caller's tile a bar that grows with their right calls.
func withLane(s *play, guesser highlow.Guesser, t kit.Tile) kit.Tile {
	b := &s.Board
	score, worst, best := guesser.Right, 0, b.Calls
	if b.Stakes {
		score, worst, best = guesser.Score, -3*b.Calls, 2*b.Calls
	}
	t.Behind = (kit.Last - 1) * (best - score) / (best - worst)
	if guesser.Out {
		t.Behind = kit.Last
	}
	t.Gauge = kit.Gauge{Share: float64(guesser.Right) / float64(b.Calls), Words: s.N("%d right", "%d right", guesser.Right)}
	t.Praised = guesser.WasRight
	if b.Lives == 0 && !b.Stakes {
		t.Note = kit.When(guesser.WasRight && !s.Table.Over, s.T("right last time"))
	}
	return t
}

// Show praises those who called the last card right.
func (views) Show(s *play) kit.Show {
	b, turned := &s.Board, len(s.Board.Reveals)
	show := kit.Show{Explain: b.Card == nil && !s.Table.Over}
	show.Middle = felt(s, "match-card")
	show.Corner = func(side int, seats []rules.Seat) kit.Corner { return corner(s, side, seats) }
	if s.Table.Number != view.ClassTable && !s.Table.Over { // The table's tile shows this.
		show.Gauge = kit.Gauge{Share: 1 - float64(turned)/float64(b.Calls), Words: s.N("%d call to play", "%d calls to play", b.Calls-turned)}
	}
	if b.Card != nil && !s.Table.Over {
		show.Glimpse = func(id string) kit.Region { return kit.Region{ID: id, Element: glimpse(s, id)} }
	}
	if turned > 0 {
		show.Praise = s.T("Right on the last card")
	}
	return show
}

// Hand is a caller's own results.
func (views) Hand(s *play) templ.Component { return hand(s) }

// Controls are the calls, a spectator's too, or the dealer's buttons.
func (views) Controls(s *play) templ.Component {
	if s.You == nil {
		return callsAlong(s)
	}
	switch s.Hand.Role {
	case rules.Guesser:
		return calls(s)
	case rules.Setter:
		return dealing(s)
	default:
		return nil
	}
}

// Apart holds for a guesser, who sees nothing of others' calls until the card turns.
func (views) Apart(s *play) bool { return s.Hand.Role == rules.Guesser }

// ReviewClass sets skill beside luck, and picks cards to talk about.
func (views) ReviewClass(r *review) templ.Component { return classReview(r) }

// ReviewSeat weighs each of one player's calls.
func (views) ReviewSeat(r *review) templ.Component { return seatReview(r) }

// ReviewBoard is a few of one guesser's calls, beside their chances.
func (views) ReviewBoard(r *review, slip rules.Slip) templ.Component { return briefCalls(r, slip) }

// rightCalls counts everybody's.
func rightCalls(b *highlow.Board) (right int) {
	for _, reveal := range b.Reveals {
		right += reveal.Split.Of(reveal.Answer)
	}
	return right
}
