package play

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A Rerun plays a round's finished games again from the log, apart from its room.
type Rerun struct{ round *round }

// NewRerun returns the rerun of the round that an entry started.
func NewRerun(books Books, start sessions.Entry) (re Rerun, err error) {
	err = rules.Decode(start.Event, func(e started) error {
		re.round, err = newRound(books, e, 0, table.When{})
		return err
	})
	return re, err
}

// Rules returns the round's rulebook and settings.
func (re Rerun) Rules() (rules.Rulebook, rules.Settings) {
	return re.round.book, re.round.Start.Settings
}

// Table returns a game as it was at its start, for its events to be applied to. It keeps no time.
func (re Rerun) Table(game view.PlayedGame) *table.Table {
	setup := table.Setup{ID: re.round.tableID(game.Table), Game: game.Number, Settings: re.round.Start.Settings, Setter: game.Setter}
	return table.New(re.round.book, setup, table.When{})
}

// Show returns what anyone may know of a game, as far as its table has got. The round is not Ended.
func (re Rerun) Show(game view.PlayedGame, t *table.Table) (*view.Round, *view.Table) {
	shown := re.round.showTable(t)
	shown.Lasted, shown.Audience = game.Lasted, new(calls).audience(t, shown.Board)
	if !t.Hosted() {
		for _, part := range game.Parts {
			shown.Seats = append(shown.Seats, part.Seat)
		}
	}
	return re.round.show(), shown
}
