package room

import (
	"maps"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// classTable is the number of the table at which the whole class plays.
const classTable = 0

// A round is what the host starts. It seats the players at tables, and is over
// when all their games are.
type round struct {
	number   int
	book     rules.Rulebook
	settings rules.Settings
	scoring  int
	first    int  // the room's version before it
	teams    int  // how many the room had at its start
	redealt  bool // and they are no longer the room's

	tables  map[int]*table.Table // the latest game at each, by number
	seating map[rules.Seat]int   // of those who are not at the classTable
	absent  map[rules.Seat]bool  // those who have not been there since it started
	playing int                  // how many games are not over

	finished   []table.Summary
	sheet      scoreSheet // of the finished games
	falseStart bool
}

// newRound starts one in which the whole class plays one game.
func newRound(book rules.Rulebook, e started, at table.When) *round {
	rd := &round{
		number: e.Round, book: book, settings: e.Settings, scoring: e.Scoring, absent: map[rules.Seat]bool{},
		tables: map[int]*table.Table{}, seating: map[rules.Seat]int{}, sheet: scoreSheet{},
	}
	rd.openGame(classTable, e.Setter, nil, at)
	return rd
}

// openGame starts a table's first game or its next, and moves some seats to it.
// They guess once they have joined the game.
func (rd *round) openGame(number int, setter rules.Seat, seats []rules.Seat, at table.When) {
	setup := table.Setup{Round: rd.number, Number: number, Game: 1, Book: rd.book, Settings: rd.settings, Setter: setter, Host: Host}
	if last := rd.tables[number]; last != nil {
		setup.Game = last.Game() + 1
	}
	rd.tables[number] = table.New(setup, at)
	rd.playing++
	for _, s := range seats {
		rd.seating[s] = number
	}
}

// tableOf returns the table that a seat plays at, or would if it played, and
// which its pages show.
func (rd *round) tableOf(s rules.Seat) *table.Table { return rd.tables[rd.seating[s]] }

// allTables returns them by number, and none for a nil round.
func (rd *round) allTables() (tables []*table.Table) {
	if rd == nil {
		return nil
	}
	for _, number := range slices.Sorted(maps.Keys(rd.tables)) {
		tables = append(tables, rd.tables[number])
	}
	return tables
}

// liveTables returns the tables whose games are not over.
func (rd *round) liveTables() []*table.Table {
	return slices.DeleteFunc(rd.allTables(), (*table.Table).Over)
}

// games returns the summaries of the finished games, and of the others so far.
func (rd *round) games() []table.Summary {
	games := slices.Clip(rd.finished)
	for _, t := range rd.liveTables() {
		games = append(games, t.Summary())
	}
	return games
}

// join has seats start guessing at their tables, on the given sides if the round
// is one of teams.
func (rd *round) join(d *draft, seats []rules.Seat, sides map[rules.Seat]int, rng *rand.Rand) error {
	arrivals := map[*table.Table][]rules.Seat{}
	for _, s := range seats {
		t := rd.tableOf(s)
		arrivals[t] = append(arrivals[t], s)
	}
	for t, seats := range arrivals {
		if t.Over() {
			continue
		}
		if err := d.direct(t, rules.Move{Name: rules.Join, Seats: seats, Teams: sides}, rng); err != nil {
			return err
		}
	}
	return nil
}

// directAll makes one of the room's own moves at each table that is still playing.
func (r *Room) directAll(d *draft, move string, seats ...rules.Seat) error {
	for _, t := range r.round.liveTables() {
		if err := d.direct(t, rules.Move{Name: move, Seats: seats}, r.rng); err != nil {
			return err
		}
	}
	return nil
}
