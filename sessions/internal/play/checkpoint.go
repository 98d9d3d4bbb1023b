package play

import "encoding/json"

// CheckpointFormat must go up whenever a State changes its shape, or what it makes of a log. Older
// checkpoints are then made again.
const CheckpointFormat = 6

// A checkpoint points to all of a State that is encoded.
type checkpoint struct {
	Log      *logbook
	Setup    *setup
	Seats    *seats
	Teams    *teams
	Rounds   *rounds
	Lesson   *lesson
	Scores   *scores
	Teaching *teaching
}

func (s *State) checkpoint() *checkpoint {
	return &checkpoint{&s.log, &s.setup, &s.seats, &s.teams, &s.rounds, &s.lesson, &s.scores, &s.teaching}
}

// Checkpoint encodes the state, so that it can be restored without the log up to its version.
func (s *State) Checkpoint() ([]byte, error) { return json.Marshal(s.checkpoint()) }

// Restore returns the state that a Checkpoint was made of.
func Restore(id string, books Books, data []byte) (*State, error) {
	s := New(id, books)
	if err := json.Unmarshal(data, s.checkpoint()); err != nil {
		return nil, err
	}
	for _, rd := range s.rounds.Held {
		if err := rd.restore(books); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (rd *round) restore(books Books) error {
	if err := rd.bind(books); err != nil {
		return err
	}
	for _, t := range rd.Tables {
		if err := t.Restore(rd.book, rd.Start.Settings); err != nil {
			return err
		}
	}
	if rd.Ladder == nil {
		return nil
	}
	return rd.Ladder.restore(books)
}
