package table

import (
	"slices"

	"guessroom/rules"
)

// Swap makes the game what it would be if two seats had sat in each other's places, at a table
// with a number. The table must be up to date.
func (t *Table) Swap(swap rules.Swap, number int) (err error) {
	for i, e := range t.events {
		t.events[i], err = t.book.Swapped(e, t.setup.Settings, swap)
		if err != nil {
			return err
		}
	}
	t.setup.Number, t.setup.Setter, t.setup.LastSetter = number, swap.Of(t.setup.Setter), swap.Of(t.setup.LastSetter)
	t.parts, t.setters = rules.SwapKeys(swap, t.parts), swap.OfEach(t.setters)
	t.author = swap.Of(t.author)
	for device, left := range t.barred {
		t.barred[device] = departure{Seat: swap.Of(left.Seat), AsSetter: left.AsSetter}
	}
	for seat, p := range t.parts {
		p.Seat = seat
		if p.Guessed && !t.SharedSides() {
			p.Side = int(seat)
		}
	}
	for i := range t.added {
		t.added[i].Step.Setter = swap.Of(t.added[i].Step.Setter)
	}
	t.nudges = slices.Clone(t.nudges) // a finished game shares them with the past
	for i := range t.nudges {
		t.nudges[i].Seat = swap.Of(t.nudges[i].Seat)
	}
	return t.Restore(t.book, t.setup.Settings)
}
