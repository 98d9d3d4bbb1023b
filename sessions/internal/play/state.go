// Package play is a room's state machine: its seats, teams, rounds and scores. It has no lock,
// store or timer, and names no game. It is handed a Moment, with the time, chance, the limits
// and who is there.
//
//   - Decide judges a Command and returns the entries that follow from it. It changes nothing.
//   - Apply records entries once they are stored. Nothing else changes a State.
//   - View makes snapshots.
//   - Run finds what has fallen due, and hands each such Command to its caller.
//
// A State holds only the present. Apply hands out each game and round as it ends, for the store
// to keep. The fields of the types inside a State are exported only for its Checkpoint.
package play

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// A State is all of a room that follows from its log. It is not safe for concurrent use.
type State struct {
	id    string
	books Books

	log      logbook
	setup    setup
	seats    seats
	teams    teams
	rounds   rounds
	lesson   lesson
	scores   scores
	teaching teaching
}

// A logbook is what a State knows of its log as a whole.
type logbook struct {
	Version   int       // how many entries the log has
	Bytes     int       // roughly how much of the disk they take, with the room's past
	Updated   time.Time // when the last of them happened
	LastOrder int       // the version after the host's latest order
}

// New returns the state of a room whose log is empty.
func New(id string, books Books) *State {
	return &State{
		id: id, books: books,
		seats: newSeats(), teams: newTeams(), rounds: newRounds(), lesson: lesson{Number: 1}, scores: newScores(),
	}
}

// Version returns how many entries have been applied.
func (s *State) Version() int { return s.log.Version }

// Updated returns the time of the last entry.
func (s *State) Updated() time.Time { return s.log.Updated }

// Solo reports whether the room is for its host to practise in.
func (s *State) Solo() bool { return s.setup.Filing.Solo }

// Seat returns the seat that a device may use, or else rules.Nobody.
func (s *State) Seat(who sessions.ID) rules.Seat { return s.seats.heldBy(who) }

// Identify is Seat for a device that must have one. Its refusal says why the device has none.
func (s *State) Identify(m Moment, who sessions.ID) (rules.Seat, error) {
	if n := s.seats.heldBy(who); n != rules.Nobody {
		return n, nil
	}
	if err := s.at(m).checkAsked(who); err != nil {
		return rules.Nobody, err
	}
	if s.Removed(who) {
		return rules.Nobody, rules.NotYours.Refuse("removed", "The host has removed you from this room. If that was a mistake, they can let you back in.")
	}
	reason := rules.NotYours
	if who == "" {
		reason = rules.Stranger
	}
	return rules.Nobody, reason.Refuse("no_seat", "You have no seat in this room. Join with its PIN.")
}

// Removed reports whether the host has removed a device's seat.
func (s *State) Removed(who sessions.ID) bool {
	n, ok := s.seats.Holders[who]
	return ok && s.seats.at(n).Status == removed
}

// Projects reports whether a device may show the projector's page.
func (s *State) Projects(who sessions.ID) bool {
	return s.seats.Holders[who] == view.Host || (who != "" && who == s.seats.OldHost)
}

// Repeats reports whether a request has the key of one of its seat's last few changes.
func (s *State) Repeats(n rules.Seat, key int64) bool {
	return slices.Contains(s.seats.at(n).Requests, key)
}

// DefaultRound returns the number of the round that a device's request means if it names none, or 0.
func (s *State) DefaultRound(who sessions.ID) int {
	if rd := s.byDefault(who); rd != nil {
		return rd.number()
	}
	return 0
}

// AtManyTables reports whether any open round has many tables.
func (s *State) AtManyTables() bool {
	return s.rounds.find(func(rd *round) bool { return rd.live() && rd.classTable() == nil }) != nil
}

// lastUse returns when the room's time to be kept starts: at its last change, or when its homework is due.
func (s *State) lastUse() time.Time {
	used := s.log.Updated
	for _, rd := range s.rounds.open() {
		if rd.Due.After(used) {
			used = rd.Due
		}
	}
	return used
}

// Books are the rulebooks of the games that a room can play.
type Books []rules.Rulebook

func (books Books) named(game string) (rules.Rulebook, bool) {
	i := slices.IndexFunc(books, func(b rules.Rulebook) bool { return b.Name == game })
	if i < 0 {
		return rules.Rulebook{}, false
	}
	return books[i], true
}

// Choose returns the rulebook of a game that somebody has asked for.
func (books Books) Choose(game string) (rules.Rulebook, error) {
	if book, ok := books.named(game); ok {
		return book, nil
	}
	var names rules.OneOf
	for _, book := range books {
		names = append(names, book.Name)
	}
	return rules.Rulebook{}, rules.BadInput.Refuse("bad_game", "The game must be %s.", names)
}
