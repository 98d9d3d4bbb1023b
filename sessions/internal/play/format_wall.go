package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// onTheWall has the host play for a class that has no devices. Nobody scores, and nobody is absent.
type onTheWall struct{ wholeClass }

func (onTheWall) name() view.Format { return view.OnTheWall }

func (onTheWall) company(*State) rules.Company { return rules.Alone }

// plan shares the board if the game can, since the projector shows a shared board whole.
func (f onTheWall) plan(d *draft, asked Start, e *started) error {
	if err := f.wholeClass.plan(d, asked, e); err != nil {
		return err
	}
	switch {
	case e.Setter != rules.Nobody:
		return rules.BadInput.Refuse("bad_setter", "Without devices the setter must be computer.")
	case e.Settings.Teams():
		return errNoTeams()
	}
	e.Seats = []rules.Seat{view.Host}
	if book, _ := d.books.named(e.Game); e.Level == 0 && !slices.ContainsFunc(e.Positions, rules.Position.IsPuzzle) {
		e.Settings = book.OnOneBoard(e.Settings)
	}
	return nil
}

func (onTheWall) entrants(_ *State, rd *round) []rules.Seat { return rd.Start.Seats }

func (onTheWall) countsFor(table.Part) bool { return false }

func (onTheWall) line(*round, rules.Seat, sum) (view.Line, bool) { return view.Line{}, false }
