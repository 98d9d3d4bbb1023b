package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// wholeClass has everybody play one game together, which the host runs.
type wholeClass struct{}

func (wholeClass) name() view.Format { return view.WholeClass }

func (wholeClass) seating() view.Seating { return view.Together }

func (wholeClass) company(s *State) rules.Company {
	return view.Together.Company(s.Solo() && len(s.seats.players()) < 2)
}

func (wholeClass) offers(book rules.Rulebook) rules.Rulebook { return book }

func (wholeClass) ownOptions(rules.Rulebook) []string { return nil }

func (wholeClass) defaultSetter() string { return setterComputer }

func (wholeClass) plan(d *draft, asked Start, e *started) (err error) {
	switch {
	case asked.games() != "":
		return rules.BadInput.Refuse("bad_games", "The whole class plays one game a round, so games is only for tables and own_pace.")
	case asked.due() != "":
		return errNoDueDate()
	}
	e.Setter, err = chooseSetter(d, asked.Setter)
	return err
}

func (wholeClass) entrants(s *State, rd *round) []rules.Seat { return s.playersFor(rd) }

func (wholeClass) lineUp(d *draft, rd *round) (teamsOf, error) {
	if rd.byTeams() {
		return teamsForSides(d), nil
	}
	return completeTeams(d), nil
}

func (wholeClass) nextShown(situation, *round, *table.Table, rules.Seat) *view.Next { return nil }

func (wholeClass) askForNext(_ *draft, rd *round, n rules.Seat, turn string) error {
	if err := rd.classTable().CheckTurn(n, turn); err != nil {
		return err
	}
	if !rd.live() {
		return rules.RoundOver()
	}
	return errNoNext()
}

func (wholeClass) advance(d *draft, rd *round, _ int) error { return d.directAll(rd, rules.Advance) }

func (wholeClass) countsFor(table.Part) bool { return true }

func (wholeClass) line(_ *round, _ rules.Seat, s sum) (view.Line, bool) { return s.averaged() }

func (wholeClass) done(rd *round, n rules.Seat, s sum) bool {
	if rd.Over {
		return s.Effort.Games > 0 || s.Set
	}
	return rd.classTable().Part(n).Done
}

func (wholeClass) counts(rd *round) bool {
	return slices.ContainsFunc(rd.classTable().Parts(), func(part table.Part) bool { return part.Spent > 0 })
}
