package play

import (
	"cmp"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

const (
	// ownPaceGames is how many games each player has, unless the host says.
	ownPaceGames = 3
	// programsWait is the least time that a program gets to ask for its next game.
	programsWait = 10 * time.Second
)

// ownPace has each player play the computer, at a table with their seat's number. With a date, it is homework.
type ownPace struct{ manyTables }

func (ownPace) name() view.Format { return view.OwnPace }

func (ownPace) seating() view.Seating { return view.Alone }

func (ownPace) company(*State) rules.Company { return rules.Alone }

func (ownPace) defaultSetter() string { return setterComputer }

func (f ownPace) plan(d *draft, asked Start, e *started) (err error) {
	e.Asked = cmp.Or(asked.Setter, f.defaultSetter())
	e.Games, err = parseGames(asked.games(), ownPaceGames)
	if err != nil {
		return err
	}
	if asked.due() != "" {
		due, err := parseDue(asked.due(), d.Now)
		if err != nil {
			return err
		}
		e.Due = due.UnixMilli()
	}
	switch {
	case e.Settings.Teams():
		return errNoTeams()
	case e.Asked != setterComputer:
		return errComputerSets()
	}
	return nil
}

func errComputerSets() error {
	return rules.BadInput.Refuse("bad_setter", "At own pace the setter must be computer.")
}

func (ownPace) tablesFor(_ *draft, _ *round, arriving []rules.Seat, _ teamsOf) map[rules.Seat]int {
	tables := map[rules.Seat]int{}
	for _, n := range arriving {
		tables[n] = int(n)
	}
	return tables
}

// timeToAskForNext keeps a program that has crashed from holding up a contest of timed games.
func (ownPace) timeToAskForNext(s *State, rd *round, t *table.Table) time.Duration {
	if rd.Start.Games == 0 || !rd.timed() || s.seats.at(rules.Seat(t.Number())).kind() != view.Program {
		return 0
	}
	return max(programsWait, time.Duration(rd.Start.Settings.Seconds())*time.Second)
}

func (ownPace) countsFor(part table.Part) bool { return part.Done }

// line averages over the games that were set, so that leaving a bad game unplayed gains nothing.
func (ownPace) line(rd *round, _ rules.Seat, s sum) (view.Line, bool) {
	line, scored := s.averaged()
	if rd.Start.Games == 0 {
		return line, scored
	}
	line.Set, line.Points = false, average(s.Games.Earned, rd.Start.Games)
	return line, s.Started
}

func (f ownPace) done(rd *round, n rules.Seat, s sum) bool {
	if rd.Start.Games == 0 {
		return f.manyTables.done(rd, n, s)
	}
	return s.Effort.Games == rd.Start.Games
}
