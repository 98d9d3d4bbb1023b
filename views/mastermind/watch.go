package mastermind

import (
	"cmp"
	"strconv"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/views/internal/kit"
	"guessroom/views/locale"
)

// This file has what spectators are shown. It counts codes, which can be slow.

// Those who have cracked the code are at most winners Behind.
const winners = 15

func remaining(b *mastermind.Board, side mastermind.Side) int {
	if side.Left == nil {
		return b.Codes()
	}
	return side.Left.Count().Remaining
}

func gaugeOf(s *play, side mastermind.Side) kit.Gauge {
	if side.Solved {
		return kit.Gauge{Words: s.N("Cracked in %d", "Cracked in %d", side.Used())}
	}
	n := remaining(&s.Board, side)
	return kit.Gauge{Share: kit.Halvings(s.Board.Codes(), n), Words: codesLeft(s.Language, mastermind.Count{Remaining: n})}
}

// Show is about the side that has the fewest codes left.
func (views) Show(s *play) kit.Show {
	b := &s.Board
	show := kit.Show{Race: !b.Shared, Praise: s.T("Cracked it"), Explain: !s.Table.Over && len(b.Proposals) == 0}
	if !b.Shared {
		show.Open = b.Open && !s.Table.Over
		show.Corner = func(side int, seats []rules.Seat) kit.Corner { return corner(s, side, seats) }
	}
	fewest, solved := 0, false
	for _, side := range b.Sides {
		show.Explain = show.Explain && side.Used() == 0
		solved = solved || side.Solved
		if side.Done || !b.CodeSet || s.Table.Over {
			continue
		}
		switch left := remaining(b, side); {
		case fewest == 0 || left < fewest:
			fewest, show.Leader, show.Gauge = left, side.ID, gaugeOf(s, side)
		case left == fewest:
			show.Leader = 0
		}
	}
	if b.Shared && len(b.Guesses) > 0 && !s.Table.Over {
		class := mastermind.Side{Guesses: b.Guesses}
		for _, guess := range b.Guesses { // The board has no Sides once its last guesser has gone.
			class.Feedback = append(class.Feedback, guess.Feedback)
		}
		show.Glimpse = func(id string) kit.Region { return rows(s, class, id) }
	}
	if solved || len(b.Sides) < 2 || fewest == b.Codes() {
		show.Leader = 0
	}
	return show
}

// withLane adds to a racer's tile.
func withLane(s *play, side mastermind.Side, t kit.Tile) kit.Tile {
	used := side.Used()
	t.Gauge = gaugeOf(s, side)
	switch {
	case side.Solved:
		t.Note, t.Behind, t.Praised = "", min(used, winners), true
		t.Cheer = s.N("%[2]s cracked it in %[1]d!", "%[2]s cracked it in %[1]d!", used, locale.Isolate(s.SideName(side.ID)))
	case side.Done || used == 0:
		t.Behind = kit.Last
	default:
		t.Behind = winners + int(t.Gauge.Share*(kit.Last-1-winners))
	}
	if !s.Projector && (used > 0 || side.ID == s.Follow) {
		t.Rows = func(id string) kit.Region { return rows(s, side, id) }
	}
	return t
}

// rows has a region for every row, played or not, so that a guess sends only its own.
func rows(s *play, side mastermind.Side, id string) kit.Region {
	parts := make([]kit.Region, cmp.Or(s.Board.Limit, mastermind.MostGuesses))
	for n := range parts {
		parts[n] = row(s, side, id, n)
	}
	return kit.Region{ID: id, Element: rowList(id), Parts: parts}
}

// row draws as much of one of a board's rows, from 0, as anyone may see.
func row(s *play, side mastermind.Side, board string, n int) kit.Region {
	id := board + "-" + strconv.Itoa(n)
	switch {
	case n < len(side.Guesses):
		return kit.Region{ID: id, Element: guessRow(s.Language, id, n+1, side.Guesses[n])}
	case n < len(side.Feedback):
		return kit.Region{ID: id, Element: coveredRow(s, id, n+1, side.Feedback[n])}
	case n < side.Used():
		return kit.Region{ID: id, Element: heldRow(s, id, n+1)}
	}
	return kit.Region{ID: id, Element: emptyRow(id)}
}
