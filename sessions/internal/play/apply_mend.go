package play

import (
	"cmp"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These steps of applying move one seat's play, and its devices, to another.

func (a *applier) applyMended(e mended, at time.Time) error {
	if e.Void == a.seats.next() {
		a.seats.List = append(a.seats.List, seat{Status: void})
	}
	if err := cmp.Or(a.seats.check(e.From, e.Void), a.seats.checkOrNobody(e.To)); err != nil {
		return err
	}
	for _, m := range e.Mends {
		if err := a.applyMend(m); err != nil {
			return err
		}
	}
	wasAway := e.To != rules.Nobody && !a.seats.at(e.To).inPlay()
	a.moveDevices(e, at)
	for _, total := range e.Totals {
		if err := a.applyTotal(total); err != nil {
			return err
		}
	}
	for _, rd := range a.rounds.open() {
		rd.markAbsentIfOut(e.From)
		rd.markAbsentIfOut(e.To)
		moved := slices.ContainsFunc(e.Mends, func(m mend) bool { return m.Round == rd.number() && m.B == e.To })
		if wasAway && a.seats.at(e.To).inPlay() && !moved { // the pupil had left the round, and enters it again
			rd.Absent[e.To] = true
		}
	}
	for _, rd := range a.rounds.Held {
		rd.dropPlayOf(e.Void)
	}
	a.seats.shortenNames()
	return nil
}

func (a *applier) applyMend(m mend) error {
	if err := a.seats.check(m.A, m.B); err != nil {
		return err
	}
	if closed := a.rounds.closed(cmp.Or(m.CatchesUp, m.Round)); closed != nil && !m.Open {
		closed.Begun = rules.SwapKeys(m.Swap, closed.Begun)
	}
	rd := a.rounds.numbered(m.Round)
	if rd == nil {
		return nil
	}
	if rd.live() && !rd.isHomework() { // the pupil stays with those whom they are playing with
		a.teams.Of = rules.SwapKeys(m.Swap, a.teams.Of)
	}
	return rd.swap(m.Swap)
}

// moveDevices takes all of a merged seat's devices, or else the one that tapped a name, to the seat that they belong to.
func (a *applier) moveDevices(e mended, at time.Time) {
	from := a.seats.at(e.From)
	moving := slices.Clone(from.Devices)
	if e.From != e.Void {
		moving = slices.DeleteFunc(moving, func(dev device) bool { return from.Tap == nil || dev.ID != from.Tap.Device.ID })
	}
	for _, dev := range moving {
		a.seats.dropDevice(dev.ID)
		if e.To == rules.Nobody {
			a.barIfInformed(e.Void, dev.ID)
			continue
		}
		a.seats.addDevice(e.To, dev)
		a.seats.setStatus(e.To, playing, at)
	}
	switch {
	case e.From == e.Void:
		*from = seat{Status: void}
	case from.inPlay() && len(from.Devices) == 0:
		a.seats.setStatus(e.From, departed, at)
	}
	if e.To != rules.Nobody && from.Tap != nil && a.seats.at(e.To).listed() && a.seats.at(e.To).Tap == nil {
		// The host may have chosen the wrong pupil, and can then mend that too.
		a.seats.at(e.To).Tap = a.tapAfter(e, from.Tap.Device)
	}
	from.Tap = nil
}

// tapAfter returns a tap that has only the rounds which a mend has moved, and those still to come.
func (a *applier) tapAfter(e mended, dev device) *tap {
	dev.Unproven = &stretch{After: a.rounds.Started}
	for _, m := range e.Mends {
		if m.B == e.To {
			dev.Unproven.Open = append(dev.Unproven.Open, m.Round)
		}
	}
	return &tap{Device: dev}
}

func (a *applier) applyTotal(total mendedTotal) error {
	return a.seats.change(total.Seat, func(seat *seat) {
		a.scores.All[total.Seat], a.scores.Lesson[total.Seat] = total.All, total.Lesson
		seat.Played = total.All.Whole+len(total.All.Short) > 0 || slices.ContainsFunc(a.rounds.open(), func(rd *round) bool {
			return rd.BegunOn[total.Seat] != ""
		})
	})
}

// swap makes a round what it would be if two seats had sat in each other's places.
func (rd *round) swap(swap rules.Swap) error {
	seating := rd.format.seating()
	tables, seatsAt := map[int]*table.Table{}, map[int][]rules.Seat{}
	for number, t := range rd.Tables {
		number = seating.TableAfter(swap, number)
		if err := t.Swap(swap, number); err != nil {
			return err
		}
		tables[number] = t
	}
	for number, seats := range rd.SeatsAt {
		seatsAt[seating.TableAfter(swap, number)] = swap.OfEach(seats)
	}
	rd.Tables, rd.SeatsAt, rd.SitsAt = tables, seatsAt, rules.SwapKeys(swap, rd.SitsAt)
	for n, number := range rd.SitsAt {
		rd.SitsAt[n] = seating.TableAfter(swap, number)
	}
	rd.Absent, rd.BegunOn = rules.SwapKeys(swap, rd.Absent), rules.SwapKeys(swap, rd.BegunOn)
	rd.Sheet, rd.Climbs = rules.SwapKeys(swap, rd.Sheet), rules.SwapKeys(swap, rd.Climbs)
	return nil
}

// markAbsentIfOut has a seat that has no part in the round enter it when it is next heard from.
func (rd *round) markAbsentIfOut(n rules.Seat) {
	part := rd.tableOf(n).Part(n)
	if _, sits := rd.SitsAt[n]; n != rules.Nobody && !sits && !part.Guessed && !part.EverSet {
		rd.Absent[n] = true
	}
}

// dropPlayOf leaves a void seat no score in the round, and no table of its own.
func (rd *round) dropPlayOf(n rules.Seat) {
	rd.Absent[n] = true
	delete(rd.Sheet, n)
	t := rd.Tables[int(n)]
	if rd.format.seating() != view.Alone || t == nil {
		return
	}
	if !t.Over() {
		rd.Playing--
	}
	rd.Events -= t.Events()
	delete(rd.Tables, int(n))
	delete(rd.SeatsAt, int(n))
	delete(rd.SitsAt, n)
}
