package room

import (
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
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
	s.logBytes += rowBytes + len(record.Kind) + len(record.Data)
	if isOrder(record) {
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

// isOrder reports whether a record comes of one of the host's orders: the room's own, or a
// game's that the room has made on request. Opening the room or playing in it is none.
func isOrder(record store.Record) bool {
	if record.Round != 0 {
		return record.Seat == rules.Nobody && record.Request != 0
	}
	byItself := record.Request == 0 && slices.Contains([]string{kindKept, kindCame}, record.Kind)
	return record.Seat == Host && record.Kind != kindThought && !byItself
}

func (s *state) isGuess(record store.Record) bool {
	t, err := s.tableFor(record)
	return err == nil && t.IsGuess(record.Seat)
}

// tableFor returns the place that a game's event is for.
func (s *state) tableFor(record store.Record) (*place, error) {
	rd, err := s.liveRound(record.Round)
	if err != nil {
		return nil, err
	}
	p := rd.places[record.Table]
	if !rd.hasGame(p) {
		return nil, fmt.Errorf("round %d has no table %d", record.Round, record.Table)
	}
	return p, nil
}

func (s *state) applyGame(record store.Record) error {
	p, err := s.tableFor(record)
	switch {
	case err != nil:
		return err
	case p.Over():
		return fmt.Errorf("the game at table %d is over", record.Table)
	case record.Seat != rules.Nobody && !s.has(record.Seat):
		return fmt.Errorf("there is no seat %d", record.Seat)
	}
	if !slices.Contains(s.behind, p) {
		s.behind = append(s.behind, p)
	}
	rd := s.roundNumbered(record.Round)
	rd.hold(p, eventWeight)
	return p.Apply(record.Event, record.Seat, s.when(rd, record.At))
}

// updateTables takes in what has happened at the tables since it last did.
func (s *state) updateTables() error {
	for _, p := range s.behind {
		rd, news := s.roundNumbered(p.Round()), p.Update()
		if err := s.checkTable(rd, p, news.Arrived); err != nil {
			return err
		}
		for _, n := range news.Spent {
			s.seat(n).played = true
		}
		switch {
		case news.Phase && rd.manyTables():
			s.tablePhases++
		case news.Phase:
			s.phases++
		}
		if p.Over() {
			s.finishGame(rd, p)
		}
	}
	s.behind = nil
	return nil
}

// checkTable makes sure that the seats and teams which a game's events have named
// are the room's. Only a damaged log can name others.
func (s *state) checkTable(rd *round, t *place, arrived []table.Part) error {
	if setter := t.Setter(); setter != rules.Nobody && !s.has(setter) {
		return fmt.Errorf("there is no seat %d", setter)
	}
	for _, p := range arrived {
		if !s.has(p.Seat) || rd.Settings.Teams() && p.Side > rd.teams {
			return fmt.Errorf("there is no seat %d on side %d", p.Seat, p.Side)
		}
	}
	return nil
}

func (s *state) finishGame(rd *round, p *place) {
	summary := p.Summary()
	game := view.PlayedGame{
		GameID: Game{Table: p.Number(), Number: p.Game()},
		Setter: p.firstSetter, Lasted: p.LastStep(), Nudges: p.nudges, After: p.first, Last: s.version,
	}
	for _, part := range summary {
		guessed, set := rd.roles(part)
		line := Line{Set: !guessed, AlsoSet: guessed && set, Points: part.Points, Guesses: part.Spent, Time: part.Thought}
		game.Parts = append(game.Parts, view.GamePart{Seat: part.Seat, Line: line, Counts: guessed || set})
	}
	rd.finished, rd.played = append(rd.finished, summary), append(rd.played, game)
	s.pastParts += len(summary)
	rd.addGame(summary)
	rd.playing--
	if p.Setter() != rules.Nobody {
		p.lastSetter = p.Setter()
	}
	rd.closing = rd.closing || !rd.manyTables()
	s.finishRound(rd, s.updated)
}

// finishRound scores a round, once it is closing and its last game is over.
func (s *state) finishRound(rd *round, at time.Time) {
	if !rd.closing || rd.playing > 0 {
		return
	}
	rd.over = true
	if !rd.isHomework() {
		s.stopwatch.start(at)
	}
	s.scoreRound(rd)
}
