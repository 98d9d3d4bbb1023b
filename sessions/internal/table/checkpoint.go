package table

import (
	"encoding/json"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// A checkpoint points to all of a table that is encoded. A game need not be able to encode
// itself, since its events stand in for it.
type checkpoint struct {
	Setup         *Setup
	Events        *[]rules.Event
	Latest        *When
	Parts         *map[rules.Seat]*part
	Setters       *[]rules.Seat
	Author        *rules.Seat
	Times         *times
	Added         *[]addition
	Nudges        *[]view.Nudge
	Barred        *map[sessions.ID]departure
	TimedOut, Cut *bool
}

func (t *Table) checkpoint() *checkpoint {
	return &checkpoint{&t.setup, &t.events, &t.latest, &t.parts, &t.setters, &t.author, &t.times, &t.added, &t.nudges, &t.barred, &t.timedOut, &t.cut}
}

// MarshalJSON encodes a table that is up to date.
func (t *Table) MarshalJSON() ([]byte, error) { return json.Marshal(t.checkpoint()) }

// UnmarshalJSON decodes a table. Restore must follow.
func (t *Table) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, t.checkpoint()) }

// Restore gives a decoded table its game, by applying the game's events again under its round's settings.
func (t *Table) Restore(book rules.Rulebook, settings rules.Settings) error {
	t.book, t.setup.Settings = book, settings
	t.game, t.board = book.New(t.setup.Setter, settings), nil
	for _, e := range t.events {
		if err := t.game.Apply(e); err != nil {
			return err
		}
	}
	t.status = t.game.Status()
	return nil
}
