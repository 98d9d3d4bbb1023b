package play

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

const (
	// keptClosed is how many rounds of homework can be caught up on, which is about a term's.
	keptClosed = 12
	// catchUpTime is how long pupils have to catch up, unless the host gives a date.
	catchUpTime = 7 * 24 * time.Hour
)

// A closedHomework is what a room keeps of a round of homework, to give it again.
type closedHomework struct {
	Start    started
	Lesson   int
	Due      time.Time
	LastSeat rules.Seat
	Begun    map[rules.Seat]bool // who has a score for it, from the round itself or from catching up
}

// closed returns the closed homework that has a number, if it is still kept, or else nil.
func (r *rounds) closed(number int) *closedHomework {
	if i := slices.IndexFunc(r.ClosedHomework, func(c closedHomework) bool { return c.Start.Round == number }); i >= 0 {
		return &r.ClosedHomework[i]
	}
	return nil
}

// noteClosed takes in homework that has just ended.
func (r *rounds) noteClosed(rd *round, played view.Played) {
	if rd.Start.CatchesUp == 0 {
		closed := closedHomework{Start: rd.Start, Lesson: rd.Lesson, Due: rd.Due, LastSeat: played.LastSeat, Begun: map[rules.Seat]bool{}}
		r.ClosedHomework = append(r.ClosedHomework[max(0, len(r.ClosedHomework)+1-keptClosed):], closed)
	}
	if closed := r.closed(cmp.Or(rd.Start.CatchesUp, rd.number())); closed != nil {
		for n := range played.Efforts {
			closed.Begun[n] = true
		}
	}
}

// isOpenTo reports whether a seat is to play in a round or, in a cup, at least to watch. A seat that is only now being made may be asked about.
func (r *rounds) isOpenTo(rd *round, n rules.Seat) bool {
	if rd.Start.Seats == nil || rd.BegunOn[n] != "" || rd.isCup() {
		return true
	}
	closed := r.closed(rd.Start.CatchesUp) // a mend may have given the seat its score
	return slices.Contains(rd.Start.Seats, n) && (closed == nil || !closed.Begun[n])
}

// onlyFor leaves out of some seats those that are not to play in a round.
func (r *rounds) onlyFor(rd *round, seats []rules.Seat) []rules.Seat {
	return without(seats, func(n rules.Seat) bool { return !r.isOpenTo(rd, n) })
}

// playersFor returns the players whom a round is for.
func (s *State) playersFor(rd *round) []rules.Seat { return s.rounds.onlyFor(rd, s.seats.players()) }

// setAlsoFor has the homework that was set for one seat be for another too.
func (r *rounds) setAlsoFor(n, other rules.Seat) {
	add := func(start *started) {
		if slices.Contains(start.Seats, n) && !slices.Contains(start.Seats, other) {
			start.Seats = append(slices.Clip(start.Seats), other)
		}
	}
	for _, rd := range r.openHomework() {
		add(&rd.Start)
	}
	for i := range r.ClosedHomework {
		add(&r.ClosedHomework[i].Start)
	}
}

// missedBy returns the pupils who can catch up on closed homework, and none while some are doing so.
func (s *State) missedBy(closed *closedHomework) []rules.Seat {
	if s.rounds.find(func(rd *round) bool { return rd.live() && rd.Start.CatchesUp == closed.Start.Round }) != nil {
		return nil
	}
	return without(s.seats.pupils(), func(n rules.Seat) bool {
		wasFor := n <= closed.LastSeat && (closed.Start.Seats == nil || slices.Contains(closed.Start.Seats, n))
		return !wasFor || closed.Begun[n]
	})
}

// planCatchUp is plan for a round that gives closed homework again, to those who missed it.
func (s Start) planCatchUp(d *draft) (e started, err error) {
	number, _ := strconv.Atoi(s.Options[optionCatchUp]) // 0 is no round's
	closed := d.rounds.closed(number)
	if closed == nil {
		return e, rules.BadInput.Refuse("bad_round", "Only recent homework that has closed can be caught up on.")
	}
	e = closed.Start
	e.Round, e.CatchesUp, e.Lesson, e.Seats = d.rounds.Started+1, number, closed.Lesson, d.missedBy(closed)
	if len(e.Seats) == 0 {
		return e, rules.NotNow.Refuse("none_missed", "Everybody has done that homework, or is catching up on it already.")
	}
	due := d.Now.Add(catchUpTime)
	if s.due() != "" {
		due, err = parseDue(s.due(), d.Now)
	}
	e.Due = due.UnixMilli()
	return e, err
}

// planSeats checks whom the host has chosen for a round.
func (s Start) planSeats(d *draft, e *started) (err error) {
	if s.Options[optionSeats] == "" {
		return nil
	}
	if e.Due == 0 && e.Cup == nil {
		return rules.BadInput.Refuse("bad_seat", "Only homework or a cup can be for chosen pupils (seats).")
	}
	e.Seats, err = chosenSeats(d, Order{Seat: s.Options[optionSeats]})
	return err
}

func setDue(d *draft, o Order) error {
	due, err := parseDue(o.Value, d.Now)
	if err != nil {
		return err
	}
	rd, open := chosenRound(d, o), d.rounds.openHomework()
	switch {
	case slices.Contains(open, rd):
	case len(open) == 0 || o.Round != 0 && rd.isHomework():
		return rules.NotNow.Refuse("no_homework", "No homework is open, so there is no date to change.")
	default:
		rd = open[0]
	}
	d.countAsUsedUntil(rd, due)
	d.add(kindRescheduled, rescheduled{inRound{rd.number()}, due.UnixMilli()})
	return nil
}

// countAsUsedUntil keeps the room until a round's new date, or that of any other homework that is later.
func (d *draft) countAsUsedUntil(rd *round, due time.Time) {
	d.Due = due
	for _, other := range d.rounds.openHomework() {
		if other != rd && other.Due.After(d.Due) {
			d.Due = other.Due
		}
	}
}

// homeworkFor returns the open homework that a device may know of.
func (s *Snapshot) homeworkFor(who sessions.ID) (all []view.Homework) {
	n := s.seats.heldBy(who)
	for _, rd := range s.rounds.Held {
		if !rd.live() || !rd.isHomework() || !s.mayKnowOf(rd, who) {
			continue
		}
		hw := view.Homework{Round: rd.number(), Game: rd.Start.Game, Games: rd.Start.Games, Level: rd.Start.Level, Due: rd.Due, CatchesUp: rd.Start.CatchesUp}
		if s.checkBegunElsewhere(rd, who) == nil {
			hw.Effort, _ = rd.effortOf(n)
		}
		if n == view.Host {
			hw.Pupils = s.handedIn(rd)
		}
		all = append(all, hw)
	}
	return all
}

// handedIn leaves out a player who has left without starting.
func (s *Snapshot) handedIn(rd *round) map[rules.Seat]view.Handed {
	played, handed := s.played(rd), map[rules.Seat]view.Handed{}
	for _, n := range s.rounds.onlyFor(rd, s.seats.where(s.onDesk)) {
		if seat := s.seats.at(n); seat.occupies() || seat.scored() && played.Handed(n) != view.HandedMissing {
			handed[n] = played.Handed(n)
		}
	}
	return handed
}

// missed returns the closed homework that somebody can catch up on, the latest first.
func (s *Snapshot) missed() (all []view.Missed) {
	for _, closed := range slices.Backward(s.rounds.ClosedHomework) {
		if seats := s.missedBy(&closed); len(seats) > 0 {
			all = append(all, view.Missed{Round: closed.Start.Round, Game: closed.Start.Game, Due: closed.Due, Seats: seats})
		}
	}
	return all
}
