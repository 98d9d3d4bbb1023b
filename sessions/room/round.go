package room

import (
	"fmt"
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
	tables   []*table.Table  // by number
	playing  int             // how many of them are not over
	finished []table.Summary // of its games
	first    int             // the room's version before it
	teams    int             // how many the room had at its start
	redealt  bool            // and they are no longer the room's
}

// newRound lays out a round's tables, with nobody at them yet.
func newRound(book rules.Rulebook, e started, at table.When) *round {
	setup := table.Setup{Round: e.Round, Number: classTable, Book: book, Settings: e.Settings, Setter: e.Setter, Host: Host}
	tables := []*table.Table{table.New(setup, at)}
	return &round{number: e.Round, book: book, settings: e.Settings, tables: tables, playing: len(tables)}
}

// tableOf returns the table that a seat plays at, or would if it played, and
// which its pages show. It and newRound are all that know how a round is seated.
func (rd *round) tableOf(rules.Seat) *table.Table { return rd.tables[classTable] }

// numbered returns the table that a stored event names.
func (rd *round) numbered(n int) (*table.Table, error) {
	if n < 0 || n >= len(rd.tables) {
		return nil, fmt.Errorf("round %d has no table %d", rd.number, n)
	}
	return rd.tables[n], nil
}

// allTables returns none for a nil round.
func (rd *round) allTables() []*table.Table {
	if rd == nil {
		return nil
	}
	return rd.tables
}

// liveTables returns the tables whose games are not over.
func (rd *round) liveTables() []*table.Table {
	return slices.DeleteFunc(slices.Clone(rd.allTables()), (*table.Table).Over)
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
	for _, t := range rd.liveTables() {
		if err := d.direct(t, rules.Move{Name: rules.Join, Seats: arrivals[t], Teams: sides}, rng); err != nil {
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
