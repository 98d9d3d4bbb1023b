package room

import (
	"cmp"
	"slices"

	"guessroom/rules"
)

// The host's orders about the round.

// orderedRound returns the round that an order is for, which must be live.
func (s *state) orderedRound(o Order) (*round, error) {
	rd, err := s.chooseRound(o.Round)
	switch {
	case err != nil:
		return nil, err
	case rd == nil:
		return nil, errNoRound()
	case !rd.live():
		return nil, rules.RoundOver()
	}
	return rd, nil
}

// checkOver refuses an order that needs a round to have been played.
func (s *state) checkOver() error {
	switch {
	case s.front == nil:
		return errNoRound()
	case s.front.live():
		return errRoundLive()
	}
	return nil
}

// chooseTable returns the place with a number, or for 0 a seat's own.
func (rd *round) chooseTable(number int, seat rules.Seat) (*place, error) {
	if number == 0 {
		return rd.tableOf(seat), nil
	}
	if p := rd.places[number]; rd.hasGame(p) {
		return p, nil
	}
	return nil, rules.Missing.Refuse("no_table", "Nobody has played at table %d in this round.", number)
}

// advance ends a step at one table, or at all. At a table whose game is over, it
// starts the next.
func (r *Room) advance(d *draft, o Order) error {
	if rd, _ := r.chooseRound(o.Round); r.paused(rd) {
		return errPaused()
	}
	rd, err := r.orderedRound(o)
	if err != nil {
		return err
	}
	switch p := rd.places[o.Table]; {
	case o.Table == 0:
		return r.directAll(d, rd, rules.Advance)
	case !p.Over():
		return d.direct(p.Table, rules.Move{Name: rules.Advance}, r.rng)
	case !rd.hasNext(p):
		return rules.NotNow.Refuse("no_next", "That table has played all its games.")
	default:
		return r.draftNextGame(d, rd, o.Table, r.seated(p))
	}
}

func (r *Room) end(d *draft, o Order) error {
	rd, err := r.orderedRound(o)
	if err != nil {
		return err
	}
	return r.endRound(d, rd)
}

func (r *Room) handOver(d *draft, o Order) error {
	if o.Seat == "" {
		return rules.BadInput.Refuse("bad_seat", "Choose who takes over: a player, the host or the computer.")
	}
	setter, err := r.chooseSetter(o.Seat)
	if err != nil {
		return err
	}
	rd, err := r.orderedRound(o)
	if err != nil {
		return err
	}
	p, seats := rd.tableOf(setter), r.players()
	if rd.manyTables() {
		p, setter, err = r.tableToHandOver(rd, o, setter)
		if err != nil {
			return err
		}
		seats = r.seated(p)
	}
	seats = slices.DeleteFunc(seats, func(n rules.Seat) bool { return rd.absent[n] })
	return d.direct(p.Table, rules.Move{Name: rules.HandOver, Setter: setter, Seats: seats, Teams: r.sideForOldSetter(p.Setter())}, r.rng)
}

// tableToHandOver returns the one of many that an order means, and its new setter.
func (r *Room) tableToHandOver(rd *round, o Order, setter rules.Seat) (*place, rules.Seat, error) {
	p, err := rd.chooseTable(o.Table, setter)
	switch {
	case err != nil:
		return nil, 0, err
	case rd.Format == OwnPace:
		return nil, 0, rules.BadInput.Refuse("bad_setter", "At own pace the setter must be computer.")
	case !rd.hasGame(p) || o.Table == 0 && o.Seat == setterNext:
		return nil, 0, rules.BadInput.Refuse("bad_table", "Say at which table, or choose a player who sits at one.")
	case o.Seat == setterNext:
		here, _ := r.attendance(r.seated(p))
		return p, r.turnAfter(p.Setter(), here), nil
	case setter != rules.Nobody && !slices.Contains(r.seated(p), setter):
		return nil, 0, rules.BadInput.Refuse("bad_setter", "The setter must be somebody at that table, or the computer.")
	}
	return p, setter, nil
}

func (r *Room) pause(d *draft, o Order) error {
	if rd, _ := r.chooseRound(o.Round); rd.live() && rd.isHomework() {
		return rules.NotNow.Refuse("homework_open", "Homework cannot be paused. You can change its date, or end it.")
	}
	if !r.stopwatch.paused() {
		d.room(kindPaused, struct{}{})
	}
	return nil
}

func (r *Room) resume(d *draft, _ Order) error {
	if r.stopwatch.paused() {
		d.room(kindResumed, struct{}{})
	}
	return nil
}

func (r *Room) addTime(d *draft, o Order) error {
	seconds := o.Number
	switch {
	case o.Value == "":
		seconds = AddedSeconds
	case seconds < 1 || seconds > 3600:
		return rules.BadInput.Refuse("bad_time", "The time to add must be a whole number of seconds from 1 to 3600.")
	}
	rd, _ := r.chooseRound(o.Round) // checkAim has passed it
	if !rd.timed() {
		return rules.NotNow.Refuse("no_timer", "No timer is running, so there is nothing to add time to.")
	}
	d.room(kindExtended, extended{Seconds: seconds, Round: rd.Round})
	return nil
}

// finish shows the final scores. Another round can still follow, and homework stays open.
func (r *Room) finish(d *draft, _ Order) error {
	switch latest := cmp.Or(r.round, r.front); {
	case latest == nil:
		return errNoRound()
	case latest.live():
		return errRoundLive()
	}
	if !r.finished || r.front.live() {
		d.room(kindFinished, struct{}{})
	}
	return nil
}
