package play

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// These are the host's orders that give what was played under one name to another.

// freeSeats undoes a tap on the wrong name. What the device has played goes to the pupil in the
// order's Value, or else is dropped. A seat that nobody has tapped is only signed out.
func freeSeats(d *draft, o Order) error {
	seats, err := chosenSeats(d, o)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(seats, func(n rules.Seat) bool { return d.seats.at(n).ListedAs == "" }) {
		return errNotListed()
	}
	from, to := seats[0], rules.Nobody
	if o.Value != "" && o.Value != "0" {
		to, err = otherPupil(d, o)
	}
	if err != nil {
		return err
	}
	for _, n := range seats[1:] {
		d.Then = append(d.Then, Order{Action: o.Action, Seat: strconv.Itoa(int(n))})
	}
	switch tap := d.seats.at(from).Tap; {
	case tap != nil:
		return mendTap(d, from, to, tap)
	case to != rules.Nobody:
		return rules.NotNow.Refuse("no_tap", "Nobody has tapped that name lately. If two seats are one pupil’s, merge them.")
	}
	return signOut(d, from)
}

// otherPupil returns the seat in an order's Value, to which the one chosen seat's play is to go.
func otherPupil(d *draft, o Order) (rules.Seat, error) {
	from, err := chosenSeat(d, o)
	if err != nil {
		return 0, err
	}
	to, err := chosenSeat(d, Order{Seat: strings.TrimSpace(o.Value)})
	switch {
	case err != nil:
		return 0, err
	case from == to || from == view.Host || to == view.Host:
		return 0, rules.BadInput.Refuse("bad_seat", "Choose two different pupils.")
	}
	return to, cmp.Or(checkHasDevices(d.seats.at(from)), checkHasDevices(d.seats.at(to)))
}

func mendTap(d *draft, from, to rules.Seat, tap *tap) error {
	if err := checkNewSeat(d); err != nil {
		return err
	}
	m, err := newMending(d, mended{From: from, To: to, Void: d.seats.next()})
	if err != nil {
		return err
	}
	for i, played := range m.rounds {
		if !tap.has(played.Number) || shareOf(played, from) == noShare {
			continue
		}
		moves := to != rules.Nobody && m.outweighs(played, from, to)
		m.swap(i, from, m.Void)
		if moves {
			m.swap(i, m.Void, to)
		}
	}
	m.draft(d)
	return nil
}

// merge joins two seats that are one pupil's. The one in the order's Value stays, unless only the other is listed.
func merge(d *draft, o Order) error {
	to, err := otherPupil(d, o)
	if err != nil {
		return err
	}
	from, _ := chosenSeat(d, o) // otherPupil has passed it
	if d.seats.at(from).listed() && !d.seats.at(to).listed() {
		from, to = to, from
	}
	m, err := newMending(d, mended{From: from, To: to, Void: from})
	if err != nil {
		return err
	}
	for i, played := range m.rounds {
		if m.outweighs(played, from, to) {
			m.swap(i, from, to)
		}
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
	rounds, err := d.Moment.Finished()
	for _, rd := range d.rounds.open() {
		rounds = append(rounds, d.played(rd))
	}
	return &mending{mended: e, rounds: rounds}, err
}

// outweighs reports whether one seat's part in a round should replace another's. Homework and its
// catching up count as one round, so that nobody gets a score for both.
func (m *mending) outweighs(p view.Played, n, other rules.Seat) bool {
	homework := func(p view.Played) int { return cmp.Or(p.CatchesUp, p.Number) }
	return !slices.ContainsFunc(m.rounds, func(same view.Played) bool {
		return homework(same) == homework(p) && shareOf(same, other) >= shareOf(p, n)
	})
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

// withdrawVoids takes dropped play out of the games that would wait for it.
func (r *runner) withdrawVoids() {
	voids := r.seats.where(func(s *seat) bool { return s.Status == void })
	for _, rd := range r.rounds.open() {
		if slices.ContainsFunc(voids, func(n rules.Seat) bool { return rd.Absent[n] }) {
			r.do(func(d *draft) error { return withdraw(d, []*round{rd}, voids...) })
		}
	}
}
