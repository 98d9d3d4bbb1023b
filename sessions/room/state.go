package room

import (
	"fmt"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/store"
)

// state is all of a room that follows from its log. Only apply changes it.
type state struct {
	books []rules.Rulebook

	version  int
	entry    store.Entry
	listed   bool
	finished bool   // the host has called the final scores
	seats    []seat // seats[0] is the Host's
	holders  map[sessions.ID]rules.Seat
	round    *round
	rotation rules.Seat        // the last player to have been the setter
	settings map[string]Chosen // what each game was last played with
}

type seat struct {
	name    string
	key     string // names.Key of name
	playing bool
	tally   tally
}

func (s *state) seat(n rules.Seat) *seat { return &s.seats[n-Host] }

func (s *state) has(n rules.Seat) bool { return n >= Host && int(n-Host) < len(s.seats) }

func (s *state) nextSeat() rules.Seat { return Host + rules.Seat(len(s.seats)) }

// players returns the seats that play, in order.
func (s *state) players() []rules.Seat {
	seats := make([]rules.Seat, 0, len(s.seats))
	for i := range s.seats {
		if s.seats[i].playing {
			seats = append(seats, Host+rules.Seat(i))
		}
	}
	return seats
}

// live reports whether a round is being played.
func (s *state) live() bool { return s.round != nil && !s.round.status.Over }

// A phase is what, when it changes, everybody must see at once.
type phase struct {
	round, step int
	live        bool
}

func (s *state) phase() phase {
	if s.round == nil {
		return phase{}
	}
	return phase{round: s.round.number, step: s.round.status.Step.Number, live: s.live()}
}

func (s *state) apply(record store.Record) error {
	var err error
	if record.Round == 0 {
		err = s.applyOwn(record)
	} else {
		err = s.applyGame(record)
	}
	if err == nil {
		s.version++
	}
	return err
}

func (s *state) applyGame(record store.Record) error {
	if !s.live() || s.round.number != record.Round {
		return fmt.Errorf("round %d is not being played", record.Round)
	}
	if err := s.round.game.Apply(record.Event); err != nil {
		return err
	}
	s.round.status = s.round.game.Status()
	if s.round.status.Over {
		s.count(s.round.status)
	}
	return nil
}
