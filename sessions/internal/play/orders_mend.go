package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// These are the host's orders that give what was played under one name to another.

// freeSeats undoes a tap on the wrong name. What the device has played goes to the pupil in the
// order's Value, or else is set aside. A seat that nobody has tapped is only signed out.
func freeSeats(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(seats, func(n rules.Seat) bool { return d.seats.at(n).ListedAs == "" && d.seats.at(n).Taps == nil }) {
		return errNotListed()
	}
	from, to := seats[0], rules.Nobody
	if o.Value != "" && o.Value != "0" {
		from, to, err = chosenPupils(d, o)
	}
	if err != nil {
		return err
	}
	for _, n := range seats[1:] {
		d.Then = append(d.Then, Order{Action: o.Action, Seat: strconv.Itoa(int(n))})
	}
	switch t := chosenTap(d, o, from, to); {
	case t == nil && to == rules.Nobody && o.Tap == 0:
		return signOut(d, from)
	case t == nil:
		return errNoTap()
	case from == to && !t.Dropped:
		return errSamePupil()
	default:
		return mendTap(d, from, to, t)
	}
}

// chosenTap returns the tap that an order names. Without one, it is that of a device which has since
// gone to the right pupil, or else the latest that the host has not agreed to. It may be nil.
func chosenTap(d *draft, o Order, from, to rules.Seat) *tap {
	seat := d.seats.at(from)
	if o.Tap != 0 {
		return seat.lastTap(func(t *tap) bool { return t.Number == o.Tap })
	}
	return cmp.Or(
		seat.lastTap(func(t *tap) bool { return to != rules.Nobody && d.seats.heldBy(t.Device) == to && !t.Dropped }),
		seat.lastTap(func(t *tap) bool { return !t.LetIn && !t.Dropped }),
		seat.lastTap(func(t *tap) bool { return !t.Dropped }),
	)
}

// chosenPupils returns an order's one seat, and the seat in its Value.
func chosenPupils(d *draft, o Order) (from, to rules.Seat, err error) {
	from, fromErr := chosenSeat(d, o)
	to, toErr := chosenSeat(d, Order{Seat: strings.TrimSpace(o.Value)})
	if err := cmp.Or(fromErr, toErr); err != nil {
		return 0, 0, err
	}
	if from == view.Host || to == view.Host {
		return 0, 0, errSamePupil()
	}
	return from, to, cmp.Or(checkHasDevices(d.seats.at(from)), checkHasDevices(d.seats.at(to)))
}

func errSamePupil() error { return rules.BadInput.Refuse("bad_seat", "Choose two different pupils.") }

// mendTap loses nothing. Where the right pupil has a part already, the tap's is set aside, and comes
// back if that part turns out to be somebody else's too.
func mendTap(d *draft, from, to rules.Seat, wrong *tap) error {
	if err := checkNewSeat(d); err != nil {
		return err
	}
	m, err := newMending(d, mended{From: from, To: to, Tap: wrong.Number})
	if err != nil {
		return err
	}
	for i, played := range m.rounds {
		in := placeOf(d, wrong, from, played)
		if in == rules.Nobody {
			continue
		}
		if d.covers(d.Who) && !d.isOfThisLesson(played.Terms, played.Lesson) {
			return errCoverOnly()
		}
		if in == from {
			m.Void = d.seats.next()
			m.swap(i, from, m.Void)
			in = m.Void
		}
		m.give(i, in, to)
		for _, other := range d.seats.at(from).Taps {
			if aside := other.round(played.Number); aside != nil && other.Number != wrong.Number && !other.Dropped && aside.In != from {
				m.give(i, aside.In, from)
			}
		}
	}
	m.draft(d)
	return nil
}

// placeOf returns the seat that has a tap's own part in a round, or else rules.Nobody.
func placeOf(d *draft, t *tap, n rules.Seat, played view.Played) rules.Seat {
	switch known := t.round(played.Number); {
	case known != nil && !known.Shared:
		return known.In
	case played.Over || shareOf(played, n) == noShare:
	case d.rounds.numbered(played.Number).BegunOn[n] == "" && d.seats.at(n).presentTap() == t:
		return n
	}
	return rules.Nobody
}

// merge joins two seats that are one pupil's. The one in the order's Value stays, unless only the other is listed.
func merge(d *draft, o Order) error {
	if pair, _ := chosenSeats(d, o); len(pair) == 2 && strings.Trim(o.Value, ", ") == "" { // The host has ticked both.
		o.Seat, o.Value = fmt.Sprint(pair[1]), fmt.Sprint(pair[0])
	}
	from, to, err := chosenPupils(d, o)
	switch {
	case err != nil:
		return err
	case from == to:
		return errSamePupil()
	case d.seats.at(from).listed() && !d.seats.at(to).listed():
		from, to = to, from
	}
	m, err := newMending(d, mended{From: from, To: to})
	if err != nil {
		return err
	}
	for i, played := range m.rounds {
		if o.Cautious && shareOf(played, from) == hasPlayed && shareOf(played, to) == hasPlayed {
			return rules.NotNow.Refuse("both_played", "Both played round %d, so they may be two pupils. If they are one, merge them in the room.", played.Number)
		}
		m.give(i, from, to)
	}
	m.draft(d)
	return nil
}

// A share is how much a seat has had to do with a round.
type share int

const (
	noShare share = iota
	wasThere
	hasPlayed
)

func shareOf(p view.Played, n rules.Seat) share {
	line := p.Lines[n]
	switch _, started := p.Efforts[n]; {
	case line.Guesses > 0, line.Points > 0, line.WasSetter(), started && p.ManyTables():
		return hasPlayed
	case started, slices.Contains(p.Idle, n):
		return wasThere
	}
	return noShare
}

// A mending is the event of a mend in the making, with all the room's rounds as that would leave them.
type mending struct {
	mended
	rounds []view.Played
}

func newMending(d *draft, e mended) (*mending, error) {
	rounds, err := d.ReadPast()
	for _, rd := range d.rounds.open() {
		rounds = append(rounds, d.played(rd))
	}
	return &mending{mended: e, rounds: rounds}, err
}

// give swaps one seat's part in the round at an index for another's, if that is the lesser. Homework and
// its catching up count as one round, so that nobody gets a score for both.
func (m *mending) give(i int, from, to rules.Seat) {
	homework := func(p view.Played) int { return cmp.Or(p.CatchesUp, p.Number) }
	hasAsMuch := func(p view.Played) bool {
		return homework(p) == homework(m.rounds[i]) && shareOf(p, to) >= shareOf(m.rounds[i], from)
	}
	if to != rules.Nobody && !slices.ContainsFunc(m.rounds, hasAsMuch) {
		m.swap(i, from, to)
	}
}

// swap exchanges two seats' parts in the round at an index.
func (m *mending) swap(i int, a, b rules.Seat) {
	p, swap := m.rounds[i], rules.Swap{A: a, B: b}
	m.rounds[i] = p.Swapped(swap)
	m.Mends = append(m.Mends, mend{Mend: sessions.Mend{Swap: swap, Round: p.Number, Open: !p.Over}, CatchesUp: p.CatchesUp})
}

func (m *mending) draft(d *draft) {
	for _, n := range without([]rules.Seat{m.From, m.To}, func(n rules.Seat) bool { return n == rules.Nobody }) {
		m.Totals = append(m.Totals, m.total(n, d.lesson.Number))
	}
	for _, each := range m.Mends {
		each.Version = d.log.Version
		d.Mends = append(d.Mends, each.Mend)
	}
	d.moving = rules.Swap{A: m.From, B: m.To}
	d.add(kindMended, m.mended)
}

func (m *mending) total(n rules.Seat, lesson int) mendedTotal {
	total := mendedTotal{Seat: n}
	for _, p := range m.rounds {
		line, scored := p.Lines[n]
		if !scored || !p.Over || p.FalseStart {
			continue
		}
		total.All = total.All.with(line.Points, line.WasSetter())
		if p.Lesson == lesson {
			total.Lesson = total.Lesson.with(line.Points, line.WasSetter())
		}
	}
	return total
}

// withdrawVoids takes play that has been set aside out of the games that would wait for it.
func (r *runner) withdrawVoids() {
	voids := r.seats.where(func(s *seat) bool { return s.Status == void })
	for _, rd := range r.rounds.open() {
		if slices.ContainsFunc(voids, rd.hasPlaceFor) {
			r.do(func(d *draft) error { return withdraw(d, []*round{rd}, voids...) })
		}
	}
}
