// Package bikelock draws games of the bike lock. What only a heist has is in heist.templ.
package bikelock

import (
	"maps"
	"slices"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// Game returns the bike lock, for a server to offer.
func Game() *kit.Game { return kit.NewGame(bikelock.Rulebook(), views{}) }

// views implements kit.Views.
type views struct{}

type (
	play   = kit.Play[bikelock.Board, bikelock.Hand]
	review = kit.Review[bikelock.Board, bikelock.Review]
)

// About introduces the game.
func (views) About(l *locale.Language) kit.About {
	return kit.About{
		Pitch:        l.T("Open it from clues, or search as a class."),
		ChooseSetter: l.T("Whose lock?"),
		Setter:       l.T("owner"),
		ChangeSetter: l.T("Change owner"),
		MakeSetter:   l.T("Make them the owner"),
		Spent:        func(n int) string { return pulls(l, n) },
		Emblem:       emblem(l),
		Rules:        howToPlay(l),
		Example:      example(l),
		Misstep: func(m rules.Misstep) string {
			return l.N("The last %[1]d pull contradicts clue %[2]d.", "The last %[1]d pulls contradict clue %[2]d.", m.Moves, m.Clue)
		},
		Nudge: func(clue int) string {
			if clue == 0 {
				return l.T("Try a combination that nothing has ruled out yet.")
			}
			return l.T("Look again at clue %d. Would it be true of the combination on your wheels?", clue)
		},
		Slip:    func(slip rules.Slip) kit.SlipWords { return slipInBrief(l, slip) },
		Writing: l.T("The combination, which has 4 digits."),
		Key:     func(digit string) templ.Component { return combination(l, digit) },
	}
}

// Progress counts who has answered the clue, and who has opened the lock.
func (views) Progress(s *play) string {
	b := &s.Board
	opened, answered := 0, map[rules.Seat]bool{}
	for _, side := range b.Sides {
		opened += min(1, side.OpenedOn)
		answered[rules.Seat(side.ID)] = side.Answered
	}
	switch {
	case len(b.Sides) == 0:
		return s.T("Nobody is guessing yet")
	case b.Search != nil && b.Shut:
		return heistProgress(s)
	case len(b.Clues) == 0 || s.OnTheWall():
		return s.T("4 wheels, 10,000 combinations")
	case s.Round.Teams:
		return s.N("%[1]d of %[2]d teams opened it", "%[1]d of %[2]d teams opened it", opened, len(b.Sides))
	case s.Table.Over:
		return s.N("%[1]d of %[2]d opened it", "%[1]d of %[2]d opened it", opened, len(b.Sides))
	}
	n, of := s.Answered(slices.Collect(maps.Keys(answered)), func(seat rules.Seat) bool { return answered[seat] })
	counts := []string{s.N("%[1]d of %[2]d done", "%[1]d of %[2]d done", n, of)}
	if opened > 0 {
		counts = append(counts, s.N("%d open", "%d open", opened))
	}
	return s.Commas(counts)
}

// Table is the clues, or a heist's map.
func (views) Table(s *play) (templ.Component, []kit.Region) {
	if s.Board.Search != nil && s.Board.Shut {
		return heistTable(s), heistMap(s.Scene, &s.Board)
	}
	return table(s), nil
}

// Tiles show whose lock is open.
func (views) Tiles(s *play) map[int]kit.Tile {
	b, tiles := &s.Board, map[int]kit.Tile{}
	for _, side := range b.Sides {
		t := kit.Tile{Seats: side.Seats}
		switch {
		case b.Search != nil:
			t = heistTile(s, side)
		case side.OpenedOn > 0:
			t.State, t.Note = "won", s.T("✓ clue %d", side.OpenedOn)
		case s.Table.Over || len(b.Clues) == 0:
		case side.Answered:
			t.State, t.Note = "ready", s.T("still shut")
		default:
			t.Note = s.T("thinking")
		}
		if s.Spectating {
			t = withOrder(s, side, t)
		}
		tiles[side.ID] = t
	}
	return tiles
}

// withOrder puts first those whose lock is open or, in a heist, who have tried the most.
func withOrder(s *play, side bikelock.Side, t kit.Tile) kit.Tile {
	t.Behind = kit.Last
	switch search := s.Board.Search; {
	case search != nil:
		t.Behind -= kit.Last * (side.Pulls - side.Repeats) / max(1, search.Pulls)
		t.Praised = t.State == "won"
	case side.OpenedOn > 0:
		t.Behind, t.Praised = side.OpenedOn, true
		t.Cheer = s.T("%[1]s opened it on clue %[2]d!", locale.Isolate(s.SideName(side.ID)), side.OpenedOn)
	}
	return t
}

// Show has a bar of the combinations that are left.
func (views) Show(s *play) kit.Show {
	b := &s.Board
	show := kit.Show{Praise: s.T("Opened it"), Middle: sharedClues(s)}
	show.Corner = func(side int, seats []rules.Seat) kit.Corner { return corner(s, side, seats) }
	switch {
	case s.Table.Over:
	case b.Search != nil && b.Shut:
		left := b.Search.Size - (b.Search.Pulls - b.Search.Repeats)
		show.Gauge = kit.Gauge{Share: float64(left) / float64(b.Search.Size), Words: s.N("%d combination left", "%d combinations left", left)}
	case b.Left != nil:
		left := b.Left.Count().Remaining
		show.Gauge = kit.Gauge{Share: kit.Halvings(everyCombination, left), Words: s.N("%d combination left", "%d combinations left", left)}
		show.Glimpse = func(id string) kit.Region { return kit.Region{ID: id, Element: glimpse(s, id)} }
	default:
		show.Explain = b.Mode != "heist"
	}
	return show
}

// Hand is what the viewer has tried, and their team's proposals.
func (views) Hand(s *play) templ.Component { return hand(s) }

// Controls are the wheels, or the owner's button for the next clue.
func (views) Controls(s *play) templ.Component {
	switch b, h := &s.Board, &s.Hand; {
	case h.Role == rules.Setter && !b.Shut:
		return setting(s)
	case h.Role == rules.Setter && b.Search == nil:
		return revealing(s)
	case h.Role != rules.Guesser || !b.Shut || !h.Locked:
		return nil
	case b.Search != nil:
		return heistControls(s)
	default:
		return pulling(s)
	}
}

// Apart holds for a guesser who has a lock of their own.
func (views) Apart(s *play) bool {
	return s.Board.Search == nil && !s.Round.Teams && s.Hand.Role == rules.Guesser
}

// ReviewClass shows what each clue left, or how the search went.
func (views) ReviewClass(r *review) templ.Component { return classReview(r) }

// ReviewSeat weighs each of one side's pulls.
func (views) ReviewSeat(r *review) templ.Component { return seatReview(r) }

// ReviewBoard is one side's pulls, or in a heist how many were new.
func (views) ReviewBoard(r *review, slip rules.Slip) templ.Component {
	sides := r.Findings.Sides
	return briefPulls(r, sides[slices.IndexFunc(sides, func(s bikelock.ReviewedSide) bool { return slices.Contains(s.Seats, r.Seat) })], slip)
}
