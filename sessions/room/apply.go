package room

import (
	"fmt"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/store"
)

// apply records a stored event. Before the state is read, updateTables must follow.
// That is put off through a run of guesses, which are most of a log.
func (s *state) apply(record store.Record) error {
	guess := s.isGuess(record)
	if !guess {
		if err := s.updateTables(); err != nil {
			return err
		}
	}
	applyKind := s.applyGame
	if record.Round == 0 {
		applyKind = s.applyOwn
	}
	if err := applyKind(record); err != nil {
		return err
	}
	s.version, s.updated = s.version+1, record.At
	if record.Round == 0 && record.Seat == Host || record.Request != 0 && record.Seat == rules.Computer {
		s.lastOrder = s.version
	}
	if record.Request != 0 {
		// The room's own moves are requested by the host's orders.
		if err := s.withSeat(max(record.Seat, Host), func(seat *seat) { seat.remember(record.Request) }); err != nil {
			return err
		}
	}
	if guess {
		return nil
	}
	return s.updateTables()
}

func (s *state) isGuess(record store.Record) bool {
	t, err := s.tableFor(record)
	return err == nil && t.IsGuess(record.Seat)
}

// tableFor returns the table that a game's event is for.
func (s *state) tableFor(record store.Record) (*table.Table, error) {
	if !s.live() || s.round.number != record.Round {
		return nil, fmt.Errorf("round %d is not being played", record.Round)
	}
	t := s.round.tables[record.Table]
	if t == nil {
		return nil, fmt.Errorf("round %d has no table %d", record.Round, record.Table)
	}
	return t, nil
}

func (s *state) applyGame(record store.Record) error {
	t, err := s.tableFor(record)
	switch {
	case err != nil:
		return err
	case t.Over():
		return fmt.Errorf("the game at table %d is over", record.Table)
	case record.Seat != rules.Computer && !s.has(record.Seat):
		return fmt.Errorf("there is no seat %d", record.Seat)
	}
	if !slices.Contains(s.behind, t) {
		s.behind = append(s.behind, t)
	}
	return t.Apply(record.Event, record.Seat, s.stopwatch.read(record.At))
}

// updateTables takes in what has happened at the tables since it last did.
func (s *state) updateTables() error {
	for _, t := range s.behind {
		news := t.Update()
		if err := s.checkTable(t, news.Arrived); err != nil {
			return err
		}
		for _, n := range news.Spent {
			s.seat(n).played = true
		}
		if news.Phase {
			s.phases++
		}
		if t.Over() {
			s.finishGame(t)
		}
	}
	s.behind = nil
	return nil
}

// checkTable makes sure that the seats and teams which a game's events have named
// are the room's. Only a damaged log can name others.
func (s *state) checkTable(t *table.Table, arrived []table.Part) error {
	if setter := t.Setter(); setter != rules.Computer && !s.has(setter) {
		return fmt.Errorf("there is no seat %d", setter)
	}
	for _, p := range arrived {
		if !s.has(p.Seat) || s.round.settings.Teams() && p.Side > s.round.teams {
			return fmt.Errorf("there is no seat %d on side %d", p.Seat, p.Side)
		}
	}
	return nil
}

func (s *state) finishGame(t *table.Table) {
	rd := s.round
	summary := t.Summary()
	rd.finished = append(rd.finished, summary)
	rd.addGame(summary)
	rd.playing--
	if rd.playing == 0 {
		s.stopwatch.start(s.updated)
		s.scoreRound()
	}
}
