package play

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/attendance"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These steps give seats a part in the rounds that are open. A player who is absent when a
// round starts has no part in it until they come, and then enters as any latecomer does.

func bringIntoPlay(d *draft, knows knowledge, seats ...rules.Seat) error {
	if err := enterClass(d, knows, seats...); err != nil {
		return err
	}
	for _, rd := range d.rounds.openHomework() {
		if err := enterHomework(d, rd, seats...); err != nil {
			return err
		}
	}
	return nil
}

func enterHomework(d *draft, rd *round, seats ...rules.Seat) error {
	return seatAtTables(d, rd, registerAttendance(d, rd, d.rounds.onlyFor(rd, seats)), nil, nil)
}

// enterClass gives seats a team, and gives those that are here a part in the round in class. In
// a round of teams, a seat for which no side is open waits for the next round.
func enterClass(d *draft, knows knowledge, seats ...rules.Seat) error {
	rd := d.rounds.inClass()
	if !rd.live() || knows.about(rd.classTable()) {
		assignTeams(d, nil, seats)
		return nil
	}
	joining := registerAttendance(d, rd, d.rounds.onlyFor(rd, seats))
	if !rd.byTeams() || rd.isCup() {
		return seatAtTables(d, rd, joining, assignTeams(d, nil, seats), knows)
	}
	open, sides := d.openSides(rd), teamsOf{}
	for _, n := range joining {
		sides[n] = d.takeSide(rd, n, open)
	}
	assignTeams(d, sides, seats)
	return seatAtTables(d, rd, without(joining, func(n rules.Seat) bool { return sides[n] == 0 }), sides, knows)
}

// AttentionTo returns what a request that names a round, or 0, is looking at.
func (s *State) AttentionTo(round int) attendance.Attention {
	if rd := s.rounds.numbered(round); rd != nil && rd.isHomework() {
		return attendance.OnHomework
	}
	return attendance.OnClass
}

// Returns has the commands that give an absent seat a part in the open rounds, now that one of its devices has been heard from.
func (s *State) Returns(who sessions.ID, on attendance.Attention) (commands []Command) {
	n := s.seats.heldBy(who)
	for _, rd := range s.rounds.Held {
		if !s.wouldEnter(rd, who, on) {
			continue
		}
		commands = append(commands, chore(func(d *draft) error {
			switch {
			case !rd.live():
				return nil
			case rd.isHomework():
				return enterHomework(d, rd, n)
			}
			d.Urgent = true
			return enterClass(d, nil, n)
		}))
	}
	return commands
}

// wouldEnter reports whether a device's seat is absent from a round that it could play in.
func (s *State) wouldEnter(rd *round, who sessions.ID, on attendance.Attention) bool {
	n := s.seats.heldBy(who)
	if !rd.live() || !rd.Absent[n] || !s.seats.at(n).inPlay() || !s.rounds.isOpenTo(rd, n) {
		return false
	}
	if on == attendance.OnHomework && !rd.isHomework() {
		return false
	}
	return rd.classTable() == nil || !rd.classTable().Barred(who, n)
}

// noteAttendance drafts the fact that some seats, if there are any, are absent or have come.
func noteAttendance(d *draft, kind string, rd *round, seats []rules.Seat) {
	if len(seats) > 0 {
		d.add(kind, attended{inRound{rd.number()}, seats})
	}
}

// registerAttendance notes which of some seats that start to play are here, and returns those
// that take part in the round. A seat that is away keeps a part that it had already.
func registerAttendance(d *draft, rd *round, seats []rules.Seat) []rules.Seat {
	var joining, came, returning, absent []rules.Seat
	for _, n := range seats {
		part := rd.tableOf(n).Part(n)
		switch {
		case d.isAt(rd, n):
			joining = append(joining, n)
			if rd.Absent[n] {
				came = append(came, n)
			}
		case (part.Guessed || part.EverSet) && !rd.Absent[n]:
			returning = append(returning, n)
		default:
			absent = append(absent, n)
		}
	}
	noteAttendance(d, kindCame, rd, came)
	noteAttendance(d, kindAbsent, rd, absent)
	return append(joining, returning...)
}

// seatAtTables brings seats that are here to the tables that the round's format has for them, and
// into the games at those tables. changes has the team or side of any seat whose own is about to change.
func seatAtTables(d *draft, rd *round, seats []rules.Seat, changes teamsOf, knows knowledge) error {
	teams := teamsOf{}
	for _, n := range seats {
		teams[n] = cmp.Or(changes[n], d.teams.Of[n])
	}
	join := func(t *table.Table, seats []rules.Seat) error {
		if len(seats) == 0 || t.Over() || knows.about(t) {
			return nil
		}
		return d.direct(t, rules.Move{Name: rules.Join, Seats: seats, Teams: teams})
	}
	if t := rd.classTable(); t != nil {
		return join(t, seats)
	}
	tables, arrivals := rd.tableFormat().tablesFor(d, rd, seats, teams), map[int][]rules.Seat{}
	var watching []rules.Seat
	for _, n := range seats {
		if number, hasTable := tables[n]; hasTable {
			arrivals[number] = append(arrivals[number], n)
		} else if !rd.isAbsent(n) && !rd.hasCome(n) { // The caller notes one who was absent.
			watching = append(watching, n)
		}
	}
	noteAttendance(d, kindCame, rd, watching) // Nothing else would show that they were there.
	for _, number := range slices.Sorted(maps.Keys(arrivals)) {
		if number <= view.ClassTable { // Apply would refuse the event, and the room would never load again.
			return fmt.Errorf("the format %s has chosen table %d", rd.format.name(), number)
		}
		sitDown(d, rd, number, arrivals[number])
		var err error
		if t := rd.Tables[number]; t != nil {
			err = join(t, arrivals[number])
		} else {
			err = openGame(d, rd, number, arrivals[number])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sitDown moves seats to one of many tables, from any other. It gives them no part in the table's game.
func sitDown(d *draft, rd *round, number int, seats []rules.Seat) {
	d.add(kindSat, sat{rd.tableID(number), seats})
}

// openGame starts a table's first game or its next, for those of its seats that are here. The
// table must have no game in play, and somebody must have sat down at it.
func openGame(d *draft, rd *round, number int, seats []rules.Seat) error {
	here, away := d.splitByAttendance(rd, seats)
	id, setter := rd.tableID(number), rd.tableFormat().setterAt(d.State, rd, number, here)
	if away := without(away, rd.isAbsent); len(away) > 0 {
		d.addAt(id, kindAbsent, attended{inRound{rd.number()}, away})
	}
	d.addAt(id, kindOpened, opened{id, setter})
	t := rd.nextGame(number, setter, 0, table.When{})
	pose(d, rd, t)
	return d.direct(t, rules.Move{Name: rules.Join, Seats: here})
}

// openSides returns the sizes of the sides that have not won, in a round of teams.
func (s *State) openSides(rd *round) teamSizes {
	sizes := teamSizes{}
	for side := 1; side <= rd.Teams; side++ {
		sizes[side] = 0
	}
	for _, part := range rd.classTable().Parts() {
		if _, open := sizes[part.Side]; part.Points > 0 {
			delete(sizes, part.Side)
		} else if open && s.seats.at(part.Seat).inPlay() {
			sizes[part.Side]++
		}
	}
	return sizes
}

// takeSide returns the side that a seat has played on, or else its own team, or else the smallest.
// It takes those two only from the open sides, and counts the seat in.
func (s *State) takeSide(rd *round, n rules.Seat, open teamSizes) int {
	if side := rd.classTable().Part(n).Side; side != 0 {
		return side
	}
	team := s.teams.Of[n]
	if _, isOpen := open[team]; isOpen && !rd.Redealt {
		open[team]++
		return team
	}
	return open.fillSmallest()
}
