package play

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// formats is the one list of the ways to play a round.
func formats() []format { return []format{wholeClass{}, atTables{}, ownPace{}} }

// A format is a way to play a round. It says who sits where, what follows a game, and which games
// count. It has no state of its own: it reads the round, and adds events to a draft. A format of many
// tables embeds manyTables, which has an answer to all but its name and its tablesFor.
type format interface {
	// name is stored in the log, and is what programs ask for.
	name() view.Format
	// seating is all that pages know of the format.
	seating() view.Seating
	// plan checks what the host has asked for, and fills in the start's setter, games and date.
	plan(d *draft, asked Start, e *started) error

	// Who sits where.

	// lineUp drafts any teams that a round needs before it starts, and returns each player's team.
	lineUp(d *draft, rd *round) teamsOf
	// tablesFor returns the number of the table at which each of some seats sits down. They are
	// those who are there at the round's start, or else latecomers, and may include a seat that
	// is only now being made. Each has its team in teams, or 0.
	tablesFor(rd *round, arriving []rules.Seat, teams teamsOf) map[rules.Seat]int
	// tablesAreTeams reports whether a change of team is a change of table.
	tablesAreTeams() bool

	// What follows a game.

	// hasNext reports whether another game is to follow a table's latest.
	hasNext(rd *round, t *table.Table) bool
	// setterAt returns who would set a table's next game, among the seats that are there.
	setterAt(s *State, rd *round, number int, here []rules.Seat) rules.Seat
	// startNext drafts what follows a table's game, once somebody there asks to go on.
	startNext(d *draft, rd *round, t *table.Table) error
	// waitForNext returns how long the round waits for a table to ask for its next game, or 0 for ever.
	waitForNext(s *State, rd *round, t *table.Table) time.Duration

	// Which games count.

	// countsFor reports whether a game counts towards a guesser's score.
	countsFor(part table.Part) bool
	// line returns a seat's score in the round from its sum, if it has one.
	line(rd *round, s sum) (line view.Line, scored bool)
	// done reports whether a seat has nothing more to play in the round.
	done(rd *round, n rules.Seat, s sum) bool
	// counts reports whether enough of a round has been played for it to be scored at all.
	counts(rd *round) bool
}

// formatNamed returns nil for a name that no format has.
func formatNamed(name view.Format) format {
	all := formats()
	if i := slices.IndexFunc(all, func(f format) bool { return f.name() == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func errBadFormat() error {
	var names rules.OneOf
	for _, f := range formats() {
		names = append(names, string(f.name()))
	}
	return rules.BadInput.Refuse("bad_format", "The format must be %s.", names)
}
