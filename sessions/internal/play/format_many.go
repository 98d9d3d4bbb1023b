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

// manyTables has the default methods of a tableFormat. Each table plays game after game without
// waiting for any other, its people take turns to set, and a player scores the average of their games.
type manyTables struct{}

func (manyTables) seating() view.Seating { return view.InGroups }

func (manyTables) company(s *State) rules.Company {
	return view.InGroups.Company(s.Solo() && len(s.seats.players()) < 2)
}

func (manyTables) offers(book rules.Rulebook) rules.Rulebook { return book }

func (manyTables) ownOptions(rules.Rulebook) []string { return nil }

func (manyTables) defaultSetter() string { return setterNext }

func (f manyTables) plan(_ *draft, asked Start, e *started) (err error) {
	e.Asked = cmp.Or(asked.Setter, f.defaultSetter())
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
		return 0, rules.BadInput.Refuse("bad_games", "%[1]s must be from 1 to %[2]d, or 0 for until the round ends.", rules.Term{Name: "The number of games (games)", Label: "Games"}, view.MostGames)
	}
	return n, nil
}

func errNoDueDate() error {
	return rules.BadInput.Refuse("bad_due", "Only a round at own pace can have a due date (due).")
}

func errNoTeams() error {
	return rules.BadInput.Refuse("bad_option", "Only the whole class can play in teams (sides). At tables and at own pace, each table has a game of its own.")
}

func (manyTables) entrants(s *State, rd *round) []rules.Seat { return s.playersFor(rd) }

func (manyTables) lineUp(*draft, *round) (teamsOf, error) { return nil, nil }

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

// turnAfter returns the person who sets after the last setter, in the order of their seats. With
// fewer than two people it returns rules.Nobody, so that the computer sets.
func turnAfter(last rules.Seat, people []rules.Seat) rules.Seat {
	if len(people) < 2 {
		return rules.Nobody
	}
	people = slices.Sorted(slices.Values(people))
	after, _ := slices.BinarySearch(people, last+1)
	return people[after%len(people)]
}

func (manyTables) timeToAskForNext(*State, *round, *table.Table) time.Duration { return 0 }

func (manyTables) run(*runner, *round) {}

// allPlayed is true once some table has finished its games or lapsed, and every other table that
// has a player who is not absent has too.
func (manyTables) allPlayed(s situation, rd *round) (some bool) {
	for number, t := range rd.Tables {
		switch {
		case rd.playedOut(number), s.hasLapsed(rd, t):
			some = true
		case len(without(s.seatedAt(rd, number), rd.isAbsent)) > 0:
			return false
		}
	}
	return some
}

// countsFor leaves out a game in which the guesser neither moved nor scored, since people arrive
// and change tables in the middle of games.
func (manyTables) countsFor(part table.Part) bool {
	return part.Done && (part.Moved || part.Points > 0)
}

func (manyTables) line(_ *round, _ rules.Seat, s sum) (view.Line, bool) { return s.averaged() }

func (manyTables) done(rd *round, n rules.Seat, s sum) bool {
	if rd.Over {
		return s.Effort.Games > 0 || s.Set
	}
	number, seated := rd.SitsAt[n]
	return seated && rd.playedOut(number)
}

func (manyTables) counts(rd *round) bool {
	for _, s := range rd.Sheet {
		if s.Effort.Games > 0 {
			return true
		}
	}
	return rd.isHomework() // Homework that nobody played still counts, so that reports show who missed it.
}
