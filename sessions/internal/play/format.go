package play

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// tableFormats is the one list of the formats of many tables.
func tableFormats() []tableFormat { return []tableFormat{atTables{}, ownPace{}, knockOut{}} }

// formats returns every way to play a round.
func formats() []format {
	all := []format{wholeClass{}, onTheWall{}}
	for _, f := range tableFormats() {
		all = append(all, f)
	}
	return all
}

// A format is a way to play a round. It has no state of its own: it reads the round, and adds events
// to a draft. Every format of many tables is a tableFormat too.
type format interface {
	// name is stored in the log, and is what programs ask for.
	name() view.Format
	// seating is all that pages know of the format, but for a cup's bracket.
	seating() view.Seating
	// company returns how many play each game, which says what options apply.
	company(s *State) rules.Company
	// offers returns a game's rulebook with the choices that the format allows.
	offers(book rules.Rulebook) rules.Rulebook
	// ownOptions names the options of a start that are the format's, and not a game's.
	ownOptions(book rules.Rulebook) []string
	// defaultSetter is who sets unless the host says, as a request names them.
	defaultSetter() string
	// plan checks what the host has asked for, and fills in the start's setter, games and date.
	plan(d *draft, asked Start, e *started) error
	// entrants returns the seats that a round starts with, here or not.
	entrants(s *State, rd *round) []rules.Seat
	// lineUp drafts any teams that a round needs before it starts, and returns each player's team. It adds
	// any draw to the round's start.
	lineUp(d *draft, rd *round) (teamsOf, error)

	// How people move play on.

	// nextShown returns what a seat that looks at a table is shown of its next game, or nil if it has none to ask for.
	nextShown(s situation, rd *round, t *table.Table, n rules.Seat) *view.Next
	// askForNext makes a seat's move moveNext.
	askForNext(d *draft, rd *round, n rules.Seat, turn string) error
	// advance carries out the host's order to move on, at the table with a number, or at all with noTableNamed.
	advance(d *draft, rd *round, number int) error

	// Which games count.

	// countsFor reports whether a game counts towards a guesser's score.
	countsFor(part table.Part) bool
	// line returns a seat's score in the round from its sum, if it has one.
	line(rd *round, n rules.Seat, s sum) (line view.Line, scored bool)
	// done reports whether a seat has nothing more to play in the round.
	done(rd *round, n rules.Seat, s sum) bool
	// counts reports whether enough of a round has been played for it to be scored at all.
	counts(rd *round) bool
}

// A tableFormat is a format of many tables, which also says who sits where and what follows a game.
// It embeds manyTables, which provides every method but name and tablesFor.
type tableFormat interface {
	format

	// Who sits where.

	// tablesFor returns the table, numbered from 1, at which each arriving seat sits down. A seat
	// that it leaves out stays where it is, which may be at no table, and joins no game. The seats
	// are those who are here at the round's start, or else latecomers and those who come back, and
	// may include a seat that is only now being made. Each has its team in teams, or 0.
	tablesFor(d *draft, rd *round, arriving []rules.Seat, teams teamsOf) map[rules.Seat]int
	// tablesAreTeams reports whether a change of team is a change of table.
	tablesAreTeams() bool

	// What follows a game.

	// hasNext reports whether another game is to follow a table's latest.
	hasNext(rd *round, t *table.Table) bool
	// setterAt returns who would set a table's next game, among the seats that are here.
	setterAt(s *State, rd *round, number int, here []rules.Seat) rules.Seat
	// timeToAskForNext returns how long a table has to ask for its next game, before
	// the round may end without it. With 0 the round waits for ever.
	timeToAskForNext(s *State, rd *round, t *table.Table) time.Duration
	// run does whatever the format does between games. It is called just before allPlayed.
	run(r *runner, rd *round)
	// allPlayed reports whether a round in class should end. It is asked when a table has finished
	// its last game, and whenever the whole room is run.
	allPlayed(s situation, rd *round) bool
}

// tableFormat returns the format of a round that has many tables. It panics for the whole class.
func (rd *round) tableFormat() tableFormat { return rd.format.(tableFormat) }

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
