package play

import (
	"math/rand/v2"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A Moment is all that the state machine is handed of the world outside its log.
type Moment struct {
	Now    time.Time
	Chance *rand.Rand
	Limits sessions.Limits
	// ServerFull is set while the server has no storage to spare.
	ServerFull bool
	// ReadPast returns the rounds that the room has finished, as they have been mended. It is slow, and only mending needs it.
	ReadPast func() ([]view.Played, error)
	// Puzzle returns a made puzzle of a level of a game's ladder.
	Puzzle func(game string, level int) rules.Position
	*Unlogged
}

// A situation is a room at a moment. It answers the questions that need both.
type situation struct {
	*State
	Moment
	taking rules.Seat // the seat that a device is taking in the change that is being decided, if any
}

func (s *State) at(m Moment) situation { return situation{State: s, Moment: m} }

// isAt reports whether a seat would learn of a new game in a round, or for nil in class. A computer
// player would, and so would a seat that is only now being made or taken.
func (s situation) isAt(rd *round, n rules.Seat) bool {
	if n == s.taking || !s.seats.has(n) || s.seats.at(n).isComputer() {
		return true
	}
	return s.Attendance.Here(n, s.Now) && (s.Attendance.Following(n) || rd != nil && rd.isHomework())
}

// splitByAttendance divides seats into those that are at a round, or for nil in class, and the rest.
func (s situation) splitByAttendance(rd *round, seats []rules.Seat) (here, away []rules.Seat) {
	for _, n := range seats {
		if s.isAt(rd, n) {
			here = append(here, n)
		} else {
			away = append(away, n)
		}
	}
	return here, away
}

// here returns those of some seats that are known to be in class.
func (s situation) here(seats []rules.Seat) []rules.Seat {
	here, _ := s.splitByAttendance(nil, seats)
	return here
}

// hereFirst returns some seats, with those that are away at the end.
func (s situation) hereFirst(seats []rules.Seat) []rules.Seat {
	here, away := s.splitByAttendance(nil, seats)
	return append(here, away...)
}

// present reports whether a step should wait for a seat.
func (s situation) present(n rules.Seat) bool {
	return s.Attendance.Present(n, s.Now) || s.seats.at(n).isComputer()
}

// amongFriends reports whether a round is at a table of friends, where nobody is timed out.
func (s *State) amongFriends(rd *round) bool {
	return s.setup.FriendsGame != "" && rd.format.seating() == view.InGroups
}

// waitsFor reports whether a round's steps should wait for a seat. Friends wait for each other until somebody skips.
func (s situation) waitsFor(rd *round, n rules.Seat) bool {
	if s.amongFriends(rd) {
		return true
	}
	return s.present(n) && (rd.isHomework() || !s.Attendance.AtHomework(n))
}

// attended reports whether the host or any person who plays is present.
func (s situation) attended() bool {
	return s.present(view.Host) || slices.ContainsFunc(s.seats.people(), s.present)
}

// atTable returns the moment as a table's clock needs it.
func (s situation) atTable(rd *round, t *table.Table) clock.Moment {
	return clock.Moment{
		Now: s.Now, Paused: s.rounds.paused(rd), TimerWaits: rd.isHomework(), RoomWaits: rd.isCup(),
		People:     s.seats.peopleAmong(s.seatedAt(rd, t.Number())),
		Untimed:    s.amongFriends(rd),
		WaitsFor:   func(n rules.Seat) bool { return s.waitsFor(rd, n) },
		Stirred:    s.Attendance.Stirred,
		IsComputer: func(n rules.Seat) bool { return s.seats.at(n).isComputer() },
		Attended:   s.attended,
	}
}

// early reports whether a seat's move at a table would come too soon.
func (s situation) early(rd *round, t *table.Table, n rules.Seat) bool {
	return s.beside(t).clock.Early(n, s.atTable(rd, t))
}

// seatedAt returns those who sit at one of many tables, and still play.
func (s *State) seatedAt(rd *round, number int) []rules.Seat {
	return without(rd.SeatsAt[number], func(n rules.Seat) bool { return !s.seats.at(n).inPlay() })
}

// without returns a copy of some seats, less those that pass a test.
func without(seats []rules.Seat, test func(rules.Seat) bool) []rules.Seat {
	return slices.DeleteFunc(slices.Clone(seats), test)
}
