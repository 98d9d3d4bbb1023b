package play

import (
	"cmp"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// These steps of applying move one seat's play, and its devices, to another.

func (a *applier) applyMended(e mended, at time.Time) error {
	if e.Void == a.seats.next() {
		a.seats.List = append(a.seats.List, seat{Status: void})
	}
	if err := cmp.Or(a.seats.check(e.From), a.seats.checkOrNobody(e.To)); err != nil {
		return err
	}
	team := a.teams.Of[e.From]
	for _, m := range e.Mends {
		if err := a.applyMend(m); err != nil {
			return err
		}
	}
	wasAway := e.To != rules.Nobody && !a.seats.at(e.To).inPlay()
	if e.Tap == 0 {
		a.mergeSeats(e, at)
	} else {
		a.moveTap(e, at)
	}
	if arrived := wasAway && a.seats.at(e.To).inPlay(); arrived && team != 0 {
		a.teams.Of[e.To] = team
	}
	for _, total := range e.Totals {
		if err := a.applyTotal(total); err != nil {
			return err
		}
		a.enterAfresh(e, total.Seat, wasAway && total.Seat == e.To)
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
	for _, seat := range a.seats.List {
		for _, t := range seat.Taps {
			if r := t.round(m.Round); r != nil {
				r.In = m.Of(r.In)
			}
		}
	}
	if played, counted := a.teams.Played[m.Round]; counted {
		a.teams.Played[m.Round] = rules.SwapKeys(m.Swap, played)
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

// mergeSeats gives one seat all another's devices, taps and homework, and leaves that one void.
func (a *applier) mergeSeats(e mended, at time.Time) {
	from := *a.seats.at(e.From)
	for _, dev := range slices.Clone(from.Devices) {
		a.seatDevice(e.To, dev, at)
	}
	for _, t := range from.Taps {
		a.seats.at(e.To).addTap(t)
	}
	for game, rung := range from.Rungs {
		if to := a.seats.at(e.To); to.Rungs[game].Level < rung.Level {
			to.putOn(game, rung)
		}
	}
	*a.seats.at(e.From) = seat{Status: void}
	a.rounds.setAlsoFor(e.From, e.To)
}

// moveTap takes a wrong tap, and its device if that is still there, to the right seat. With no such seat the tap is dropped.
func (a *applier) moveTap(e mended, at time.Time) {
	from := a.seats.at(e.From)
	i := slices.IndexFunc(from.Taps, func(t tap) bool { return t.Number == e.Tap })
	if i < 0 {
		return
	}
	wrong := from.Taps[i]
	stillThere, dev := from.hasDevice(wrong.Device) && !wrong.Dropped, a.seats.device(wrong.Device)
	for game, rung := range wrong.RungsBefore {
		from.putOn(game, rung)
	}
	wrong.Dropped, wrong.LetIn, wrong.RungsBefore = e.To == rules.Nobody, false, nil
	from.Taps = slices.Delete(from.Taps, i, i+1)
	a.seats.at(cmp.Or(e.To, e.From)).addTap(wrong)
	switch {
	case stillThere && wrong.Dropped:
		a.barIfInformed(cmp.Or(e.Void, e.From), dev.ID)
		a.seats.dropDevice(dev.ID)
	case stillThere:
		a.seatDevice(e.To, dev, at)
	}
	if from.inPlay() && len(from.Devices) == 0 {
		a.seats.setStatus(e.From, departed, at)
	}
}

func (a *applier) seatDevice(n rules.Seat, dev device, at time.Time) {
	a.seats.addDevice(n, dev)
	if !a.seats.at(n).inPlay() {
		a.seats.setStatus(n, playing, at)
	}
}

// enterAfresh marks a mended seat absent from each open round that it must enter, or enter again, when it
// is next heard from. That is one in which it has no place, or whose game it may have been withdrawn from.
func (a *applier) enterAfresh(e mended, n rules.Seat, wasAway bool) {
	for _, rd := range a.rounds.open() {
		i := slices.IndexFunc(e.Mends, func(m mend) bool { return m.Round == rd.number() && m.B == n })
		hadLeft := i < 0 && wasAway
		wasAside := i >= 0 && e.Mends[i].A != e.Void && e.Mends[i].A != e.From
		if !rd.hasPlaceFor(n) || a.seats.at(n).inPlay() && (hadLeft || wasAside) {
			rd.Absent[n] = true
		}
	}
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
	rd.Ladder = nil // Its puzzles were at the levels of those who sat there before.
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
	rd.MovedFrom, rd.Bracket = rules.SwapKeys(swap, rd.MovedFrom), rd.Bracket.Swapped(swap)
	rd.Sheet, rd.Climbs = rules.SwapKeys(swap, rd.Sheet), rules.SwapKeys(swap, rd.Climbs)
	return nil
}

// hasPlaceFor reports whether a seat sits at one of many tables, is in a cup or has watched it, or has had a part in the class's game.
func (rd *round) hasPlaceFor(n rules.Seat) bool {
	_, sits := rd.SitsAt[n]
	part := rd.tableOf(n).Part(n)
	return sits || rd.isCup() && rd.Bracket.SideOf(n) != 0 || rd.hasWatched(n) || part.Guessed || part.EverSet
}
