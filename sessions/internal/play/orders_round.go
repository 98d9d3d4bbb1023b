package play

import (
	"cmp"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These are the host's orders about rounds and lessons.

// noTableNamed is the Table of an order that names none. It has nothing to do with view.ClassTable.
const noTableNamed = 0

func advance(d *draft, o Order) error {
	if d.rounds.paused(chosenRound(d, o)) {
		return errPaused()
	}
	rd, err := chosenLiveRound(d, o)
	if err != nil {
		return err
	}
	return rd.format.advance(d, rd, o.Table)
}

func end(d *draft, o Order) error {
	rd, err := chosenLiveRound(d, o)
	if err != nil {
		return err
	}
	return endRound(d, rd)
}

// endRound stops a live round, with the points earned so far.
func endRound(d *draft, rd *round) error {
	if rd.classTable() == nil { // a round at that table ends with its game
		d.Urgent = true
		d.add(kindEnded, inRound{rd.number()})
	}
	if rd.isHomework() {
		d.countAsUsedUntil(rd, clock.Earlier(rd.Due, d.Now))
	}
	return d.directAll(rd, rules.End)
}

func handOver(d *draft, o Order) error {
	if o.Seat == "" {
		return rules.BadInput.Refuse("bad_seat", "Choose who takes over: a player, the host or the computer.")
	}
	setter, err := chooseSetter(d, o.Seat)
	if err != nil {
		return err
	}
	rd, err := chosenLiveRound(d, o)
	if err != nil {
		return err
	}
	switch {
	case rd.book.NoSetter(rd.Start.Settings):
		return errNoSetter()
	case rd.isCup():
		return errComputerSetsCup()
	}
	t, seats := rd.classTable(), d.seats.players()
	if t == nil {
		t, setter, err = tableToHandOver(d, rd, o, setter)
		if err != nil {
			return err
		}
		seats = d.seatedAt(rd, t.Number())
	}
	m := rules.Move{Name: rules.HandOver, Setter: setter, Seats: without(seats, rd.isAbsent)}
	if old := t.Setter(); old != rules.Nobody && rd.byTeams() {
		m.Teams = teamsOf{old: d.teams.Of[old]}
		if m.Teams[old] == 0 || rd.Redealt {
			m.Teams[old] = d.openSides(rd).smallest()
		}
	}
	return d.direct(t, m)
}

// tableToHandOver returns the one of many tables that an order means, and its new setter.
func tableToHandOver(d *draft, rd *round, o Order, setter rules.Seat) (*table.Table, rules.Seat, error) {
	t, err := rd.chooseTable(o.Table, setter)
	if err != nil {
		return nil, 0, err
	}
	switch seated := d.seatedAt(rd, t.Number()); {
	case rd.format.seating() == view.Alone:
		return nil, 0, errComputerSets()
	case t == rd.standIn || o.Table == noTableNamed && o.Seat == setterNext:
		return nil, 0, rules.BadInput.Refuse("bad_table", "Say at which table, or choose a player who sits at one.")
	case o.Seat == setterNext:
		return t, turnAfter(t.Setter(), d.seats.peopleAmong(d.here(seated))), nil
	case setter != rules.Nobody && !slices.Contains(seated, setter):
		return nil, 0, rules.BadInput.Refuse("bad_setter", "The setter must be somebody at that table, or the computer.")
	}
	return t, setter, nil
}

func pause(d *draft, o Order) error {
	if rd := chosenRound(d, o); rd.live() && rd.isHomework() {
		return rules.NotNow.Refuse("homework_open", "Homework cannot be paused. You can change its date, or end it.")
	}
	if !d.rounds.Stopwatch.Paused() {
		d.add(kindPaused, struct{}{})
	}
	return nil
}

func resume(d *draft, _ Order) error {
	if d.rounds.Stopwatch.Paused() {
		d.add(kindResumed, struct{}{})
	}
	return nil
}

func addTime(d *draft, o Order) error {
	seconds := o.Number
	switch {
	case o.Value == "":
		seconds = view.AddedSeconds
	case seconds < 1 || seconds > 3600:
		return rules.BadInput.Refuse("bad_time", "The time to add must be a whole number of seconds from 1 to 3600.")
	}
	rd := chosenRound(d, o)
	if !rd.timed() {
		return rules.NotNow.Refuse("no_timer", "No timer is running, so there is nothing to add time to.")
	}
	d.add(kindExtended, extended{Seconds: seconds, Round: rd.number()})
	return nil
}

func nudge(d *draft, o Order) error {
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	switch t := d.guessingAt(chosenRound(d, o), n); {
	case t == nil:
		return rules.NotNow.Refuse("not_guessing", "That pupil has no game to finish just now.")
	case t.NudgeFor(n) == nil:
		d.add(kindNudged, nudged{t.ID(), view.Nudge{Seat: n, After: t.Part(n).Spent, Clue: t.Misstep(n).Clue}})
	}
	return nil
}

// finish shows the final scores. Another round can still follow, and homework stays open.
func finish(d *draft, _ Order) error {
	switch latest := cmp.Or(d.rounds.inClass(), d.front()); {
	case latest == nil:
		return errNoRound()
	case latest.live():
		return errRoundLive()
	}
	if !d.setup.Finished || d.front().live() {
		d.add(kindFinished, struct{}{})
	}
	return nil
}
