package play

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A round is what the host starts. It seats the players at tables, each of which plays
// one game or several in turn.
type round struct {
	Start   started
	After   int // the room's version before the round
	Started time.Time
	Lesson  int
	book    rules.Rulebook
	format  format

	Due     time.Time // zero unless the round is homework
	Teams   int       // how many teams the room had at the round's start
	Redealt bool      // those teams have since been replaced

	Tables map[int]*table.Table // each table's latest game, by the table's number
	// standIn is what somebody who sits at none of many tables is shown. Its game is never played.
	standIn   *table.Table
	SitsAt    map[rules.Seat]int   // the table of each seat that is not at the view.ClassTable
	SeatsAt   map[int][]rules.Seat // the same by table, in the order of sitting down
	MovedFrom map[rules.Seat][]int // the tables at which each seat has sat before
	// Absent is true of those who have not been there since their table's game started. It is false
	// of those who have come, which is all that shows that somebody watched a cup.
	Absent map[rules.Seat]bool
	// BegunOn has the device on which each seat made its first move.
	BegunOn map[rules.Seat]sessions.ID

	Playing int  // how many games are not over
	Events  int  // how many events the Tables' games have had
	Closing bool // no more games will start
	Over    bool

	Sheet      map[rules.Seat]sum // each seat's sum over the finished games
	FalseStart bool
	Climbs     map[rules.Seat]int // how many places the round has raised each player, once it is over

	// These are for a cup. Featured is the table that the host has last chosen for the wall.
	Bracket  *view.Bracket
	JudgedAt map[int]time.Time // when each table last had a verdict
	Featured int

	// Ladder is what is played meanwhile by those who wait in a live race or cup, or nil. It has that
	// round's number, and is Meanwhile. Its tables are numbered from above TablesBefore.
	Ladder       *round
	Meanwhile    bool
	TablesBefore int
	// DayAgain is set if the room has had this puzzle of the day before, whose review gives the answer.
	DayAgain bool
}

// newRound starts a round after a version of its room.
func newRound(books Books, e started, version int, at table.When) (*round, error) {
	e.Format = cmp.Or(e.Format, view.WholeClass)
	rd := &round{
		Start: e, After: version,
		Tables: map[int]*table.Table{}, SitsAt: map[rules.Seat]int{}, SeatsAt: map[int][]rules.Seat{},
		MovedFrom: map[rules.Seat][]int{}, Absent: map[rules.Seat]bool{}, Sheet: map[rules.Seat]sum{}, BegunOn: map[rules.Seat]sessions.ID{},
	}
	if err := rd.bind(books); err != nil {
		return nil, err
	}
	if e.Due != 0 {
		rd.Due = time.UnixMilli(e.Due)
	}
	if e.Cup != nil {
		rd.JudgedAt = map[int]time.Time{}
	}
	if rd.standIn == nil {
		rd.put(rd.nextGame(view.ClassTable, e.Setter, version, at))
	}
	return rd, nil
}

// bind looks up the rulebook and the format that the round's start names.
func (rd *round) bind(books Books) error {
	var known bool
	rd.book, known = books.named(rd.Start.Game)
	if !known {
		return fmt.Errorf("unknown game %q", rd.Start.Game)
	}
	if levels := rd.book.Positions.Levels; rd.Start.Level != 0 && (levels == 0 || rd.Start.Level > levels || rd.Start.Level < view.OwnLevel) {
		return fmt.Errorf("there is no level %d", rd.Start.Level)
	}
	if rd.Start.Positions != nil {
		rd.book = rd.book.ForPuzzles()
	}
	if _, err := rd.book.Settle(rd.Start.Settings); err != nil { // what a release has taken, all later ones take
		return fmt.Errorf("its settings: %s", err.Error())
	}
	rd.format = formatNamed(rd.Start.Format)
	if rd.format == nil {
		return fmt.Errorf("unknown format %q", rd.Start.Format)
	}
	if (rd.Start.Cup != nil) != (rd.Start.Format == view.Cup) {
		return errors.New("only a cup has a draw, and every cup has one")
	}
	if rd.format.seating().ManyTables() {
		setup := table.Setup{ID: rd.tableID(view.ClassTable), Game: 1, Settings: rd.Start.Settings}
		rd.standIn = table.New(rd.book, setup, table.When{})
	}
	return nil
}

func (rd *round) number() int { return rd.Start.Round }

func (rd *round) isHomework() bool { return rd.Start.Due != 0 }

// isOverdue reports whether the round is homework whose date has come.
func (rd *round) isOverdue(now time.Time) bool { return rd.isHomework() && !now.Before(rd.Due) }

// live reports whether a round is being played. It is false of a nil round.
func (rd *round) live() bool { return rd != nil && !rd.Over }

// timed reports whether a round is live and has a timer.
func (rd *round) timed() bool { return rd.live() && rd.Start.Settings.Seconds() > 0 }

// byTeams reports whether the sides in the round's game are the room's teams.
func (rd *round) byTeams() bool { return rd.Start.Settings.Teams() }

func (rd *round) isAbsent(n rules.Seat) bool { return rd.Absent[n] }

// hasCome reports whether a seat's coming has been noted, and it has not been absent since.
func (rd *round) hasCome(n rules.Seat) bool {
	absent, noted := rd.Absent[n]
	return noted && !absent
}

// hasPlayed reports whether a seat has moved, set or scored in the round.
func (rd *round) hasPlayed(n rules.Seat) bool {
	part := rd.tableOf(n).Part(n)
	return rd.BegunOn[n] != "" || rd.Sheet[n].Started || part.EverSet || part.Points > 0
}

// hasWatched reports whether a seat has come to a cup that it is not in.
func (rd *round) hasWatched(n rules.Seat) bool {
	return rd.isCup() && rd.Bracket.SideOf(n) == 0 && rd.hasCome(n)
}

// hasTakenPart reports whether a seat has done enough in the round to have been there, even if it now leaves.
func (rd *round) hasTakenPart(n rules.Seat) bool { return rd.hasPlayed(n) || rd.hasWatched(n) }

func (rd *round) tableID(number int) table.ID { return table.ID{Round: rd.number(), Number: number} }

// classTable returns the one table of a round that the class plays together, or else nil.
func (rd *round) classTable() *table.Table { return rd.Tables[view.ClassTable] }

// tableOf returns the table that a seat plays at, or would if it played, and which its pages show.
func (rd *round) tableOf(n rules.Seat) *table.Table {
	return cmp.Or(rd.Tables[rd.SitsAt[n]], rd.standIn)
}

// liveTableOf returns a seat's table while its game is being played, or else nil.
func (rd *round) liveTableOf(n rules.Seat) *table.Table {
	if !rd.live() {
		return nil
	}
	if t := rd.Tables[rd.SitsAt[n]]; t != nil && !t.Over() {
		return t
	}
	return nil
}

// tableNumbered returns the table that an event names.
func (rd *round) tableNumbered(number int) (*table.Table, error) {
	if t := rd.Tables[number]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("round %d has no table %d", rd.number(), number)
}

// chooseTable returns the table that a request names, or for 0 a seat's own.
func (rd *round) chooseTable(number int, n rules.Seat) (*table.Table, error) {
	if number == 0 {
		return rd.tableOf(n), nil
	}
	if t := rd.Tables[number]; t != nil {
		return t, nil
	}
	return nil, rules.Missing.Refuse("no_table", "Nobody has played at table %d in this round.", number)
}

// allTables returns the tables in the order of their numbers.
func (rd *round) allTables() []*table.Table {
	return slices.SortedFunc(maps.Values(rd.Tables), func(a, b *table.Table) int { return a.Number() - b.Number() })
}

// liveTables returns the tables whose games are not over, and none for a nil round.
func (rd *round) liveTables() []*table.Table {
	if !rd.live() {
		return nil
	}
	return slices.DeleteFunc(rd.allTables(), (*table.Table).Over)
}

// hasNext reports whether a game is to follow a table's latest.
func (rd *round) hasNext(t *table.Table) bool {
	return rd.live() && !t.Hosted() && rd.tableFormat().hasNext(rd, t)
}

// playedOut reports whether the table with a number has finished its last game.
func (rd *round) playedOut(number int) bool {
	t := rd.Tables[number]
	return t != nil && t.Settled() && !rd.hasNext(t)
}

// nextGame returns a table's first game or its next, with no guessers yet. It changes nothing.
func (rd *round) nextGame(number int, setter rules.Seat, version int, at table.When) *table.Table {
	setup := table.Setup{ID: rd.tableID(number), Game: 1, After: version, Settings: rd.Start.Settings, Setter: setter}
	if last := rd.Tables[number]; last != nil {
		setup.Game, setup.LastSetter = last.Setup().Game+1, last.LastSetter()
	}
	return table.New(rd.book, setup, at)
}

// put starts a game, in place of its table's last.
func (rd *round) put(t *table.Table) {
	if last := rd.Tables[t.Number()]; last != nil {
		rd.Events -= last.Events()
	}
	rd.Tables[t.Number()] = t
	rd.Playing++
}

func (rd *round) applySat(e sat) error {
	if rd.classTable() != nil || e.Number == view.ClassTable {
		return fmt.Errorf("nobody can sit down at table %d", e.Number)
	}
	for _, n := range e.Seats {
		if old, sitting := rd.SitsAt[n]; sitting {
			rd.SeatsAt[old] = slices.DeleteFunc(rd.SeatsAt[old], func(other rules.Seat) bool { return other == n })
			if old != e.Number && !slices.Contains(rd.MovedFrom[n], old) {
				rd.MovedFrom[n] = append(rd.MovedFrom[n], old)
			}
		}
		rd.SitsAt[n], rd.SeatsAt[e.Number] = e.Number, append(rd.SeatsAt[e.Number], n)
	}
	return nil
}

func (rd *round) applyOpened(e opened, version int, at table.When) error {
	_, everSatAt := rd.SeatsAt[e.Number]
	if last := rd.Tables[e.Number]; !everSatAt || last != nil && !last.Over() {
		return fmt.Errorf("table %d cannot start a game", e.Number)
	}
	rd.put(rd.nextGame(e.Number, e.Setter, version, at))
	return nil
}

// cutShort notes that the round is being ended, with the games that are still being played.
func (rd *round) cutShort() {
	rd.Closing = true
	for _, t := range rd.liveTables() {
		t.CutShort()
	}
}

// finishGame takes in a game that has ended at a version of the room, and returns what is kept of it.
func (rd *round) finishGame(t *table.Table, version int) view.PlayedGame {
	setup := t.Setup()
	game := view.PlayedGame{
		Round: rd.number(), GameID: view.GameID{Table: t.Number(), Number: setup.Game},
		Setter: setup.Setter, Lasted: t.LastStep(), Nudges: t.Nudges(), After: setup.After, Last: version,
	}
	for _, part := range t.Parts() {
		game.Parts = append(game.Parts, rd.gamePart(part))
		sum := rd.sumWith(rd.Sheet[part.Seat], part)
		if rd.gamePart(part).Counts {
			sum.Table = t.Number()
		}
		rd.Sheet[part.Seat] = sum
	}
	rd.Playing--
	rd.Closing = rd.Closing || t.Hosted()
	return game
}
