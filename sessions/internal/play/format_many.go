package play

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// manyTables is the usual behaviour of a format whose tables run themselves. Each table plays game
// after game, its people take turns to set, and a player scores their average.
type manyTables struct{}

func (manyTables) seating() view.Seating { return view.InGroups }

func (manyTables) plan(_ *draft, asked Start, e *started) (err error) {
	e.Asked = cmp.Or(asked.Setter, setterNext)
	e.Games, err = parseGames(asked.games(), 0)
	switch {
	case err != nil:
		return err
	case asked.due() != "":
		return errNoDueDate()
	case e.Settings.Teams():
		return errNoTeams()
	case e.Asked != setterComputer && e.Asked != setterNext:
		return rules.BadInput.Refuse("bad_setter", "At tables the setter must be next or computer.")
	}
	return nil
}

// parseGames returns how many games the host has asked for at each table.
func parseGames(typed string, byDefault int) (int, error) {
	if typed == "" {
		return byDefault, nil
	}
	n, err := strconv.Atoi(typed)
	if err != nil || n < 0 || n > view.MostGames {
		return 0, rules.BadInput.Refuse("bad_games", "The number of games (games) must be from 1 to %d, or 0 for until the round ends.", view.MostGames)
	}
	return n, nil
}

func errNoDueDate() error {
	return rules.BadInput.Refuse("bad_due", "Only a round at own pace can have a due date (due).")
}

func errNoTeams() error {
	return rules.BadInput.Refuse("bad_option", "Only the whole class can play in teams (sides). At tables and at own pace, each table has a game of its own.")
}

func (manyTables) lineUp(*draft, *round) teamsOf { return nil }

func (manyTables) tablesAreTeams() bool { return false }

func (manyTables) hasNext(rd *round, t *table.Table) bool {
	return t.Setup().Game < cmp.Or(rd.Start.Games, view.MostGames)
}

func (manyTables) setterAt(s *State, rd *round, number int, here []rules.Seat) rules.Seat {
	if rd.Start.Asked != setterNext {
		return rules.Nobody
	}
	last := rules.Nobody
	if t := rd.Tables[number]; t != nil {
		last = t.LastSetter()
	}
	return turnAfter(last, s.seats.peopleAmong(here))
}

// turnAfter goes round some people in the order of their seats. Somebody who is alone plays the computer.
func turnAfter(last rules.Seat, people []rules.Seat) rules.Seat {
	if len(people) < 2 {
		return rules.Nobody
	}
	people = slices.Sorted(slices.Values(people))
	after, _ := slices.BinarySearch(people, last+1)
	return people[after%len(people)]
}

func (manyTables) startNext(d *draft, rd *round, t *table.Table) error {
	return openGame(d, rd, t.Number(), d.seatedAt(rd, t.Number()))
}

func (manyTables) waitForNext(*State, *round, *table.Table) time.Duration { return 0 }

// countsFor leaves out a game that somebody only passed through, since people come and go in the middle of games.
func (manyTables) countsFor(part table.Part) bool {
	return part.Done && (part.Moved || part.Points > 0)
}

func (manyTables) line(_ *round, s sum) (view.Line, bool) { return s.averaged() }

func (manyTables) done(rd *round, n rules.Seat, s sum) bool {
	if rd.Over {
		return s.Effort.Games > 0 || s.Set
	}
	return rd.playedOut(rd.SitsAt[n])
}

func (manyTables) counts(rd *round) bool {
	for _, s := range rd.Sheet {
		if s.Effort.Games > 0 {
			return true
		}
	}
	return rd.isHomework() // which shows who has missed it
}
