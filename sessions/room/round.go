package room

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// classTable is the number of the table at which the whole class plays. In other
// formats its game is never played: it stands in for those who sit at no table.
const classTable = 0

// A round is what the host starts. It seats the players at tables, each of which
// plays one game or several in turn.
type round struct {
	started
	book    rules.Rulebook
	due     time.Time // zero unless it is homework
	teams   int       // how many the room had at its start
	redealt bool      // and they are no longer the room's

	places  map[int]*place      // by number
	seating map[rules.Seat]int  // of those who are not at the classTable
	absent  map[rules.Seat]bool // who has not been there since their table's game started
	playing int                 // how many games are not over
	closing bool                // no more will start
	over    bool
	held    int // bytes, by its places
	callers int // spectators calling along, at all of them

	finished   []table.Summary // only ever appended to
	played     []view.PlayedGame
	sheet      scoreSheet // of those
	falseStart bool
	first      int                // the room's version before it
	climbs     map[rules.Seat]int // in places on the scoreboard, once it is over
}

// A place is where one game after another is played.
type place struct {
	*table.Table // the latest
	seats        []rules.Seat
	lastSetter   rules.Seat // the last of them to be given that role
	first        int        // the room's version before the game
	firstSetter  rules.Seat
	look         look
	along        along
	held         int       // bytes of memory, by its game
	nudges       []Nudge   // in its game
	between      time.Time // since when it has waited for its next game, without a pause or a restart
}

// newRound starts one at a version of its room.
func newRound(book rules.Rulebook, e started, version int, at table.When) *round {
	if e.Format == "" {
		e.Format = WholeClass
	}
	rd := &round{
		started: e, book: book,
		first: version, places: map[int]*place{}, seating: map[rules.Seat]int{}, absent: map[rules.Seat]bool{}, sheet: scoreSheet{},
	}
	if e.Due != 0 {
		rd.due = time.UnixMilli(e.Due)
	}
	rd.openGame(classTable, e.Setter, version, at)
	return rd
}

// manyTables reports whether the class is spread over tables that run themselves.
func (rd *round) manyTables() bool { return rd.Format != WholeClass }

func (rd *round) terms() view.Terms {
	seating := map[Format]view.Seating{AtTables: view.InGroups, OwnPace: view.Alone}[rd.Format]
	return view.Terms{Number: rd.Round, Game: rd.Game, Format: rd.Format, Seating: seating, Games: rd.Games, Due: rd.due}
}

func (rd *round) isHomework() bool { return rd.Due != 0 }

// live is false of a nil round.
func (rd *round) live() bool { return rd != nil && !rd.over }

// nextTable returns a place's next game, with no guessers yet.
func (rd *round) nextTable(number int, setter rules.Seat, at table.When) *table.Table {
	setup := table.Setup{
		Round: rd.Round, Number: number, Game: 1, Book: rd.book, Settings: rd.Settings, Setter: setter, Host: Host,
		Unhosted: rd.manyTables(), TimerWaits: rd.isHomework(),
	}
	if p := rd.places[number]; p != nil && p.Table != nil {
		setup.Game = p.Game() + 1
	}
	return table.New(setup, at)
}

func (rd *round) placeAt(number int) *place {
	if rd.places[number] == nil {
		rd.places[number] = &place{}
	}
	return rd.places[number]
}

// openGame starts a table's first game or its next.
func (rd *round) openGame(number int, setter rules.Seat, version int, at table.When) {
	t, p := rd.nextTable(number, setter, at), rd.placeAt(number)
	rd.callers -= len(p.along.calls)
	p.Table, p.first, p.firstSetter, p.along, p.nudges = t, version, setter, along{}, nil
	rd.release(p)
	if setter != rules.Nobody {
		p.lastSetter = setter
	}
	if rd.hasGame(p) {
		rd.playing++
	}
}

// hasGame is false of the classTable where it only stands in.
func (rd *round) hasGame(p *place) bool {
	if p == nil || p.Table == nil {
		return false
	}
	return p.Number() != classTable || !rd.manyTables()
}

// classGame returns the one game of a round for the whole class.
func (rd *round) classGame() *table.Table { return rd.places[classTable].Table }

// tableOf returns the place that a seat plays at, or would if it played, and
// which its pages show.
func (rd *round) tableOf(s rules.Seat) *place { return rd.places[rd.seating[s]] }

// liveTableOf returns a seat's place while its game is being played, or else nil.
func (rd *round) liveTableOf(s rules.Seat) *place {
	if !rd.live() {
		return nil
	}
	if p := rd.tableOf(s); rd.hasGame(p) && !p.Over() {
		return p
	}
	return nil
}

// allTables returns the places by number.
func (rd *round) allTables() (places []*place) {
	for _, number := range slices.Sorted(maps.Keys(rd.places)) {
		if p := rd.places[number]; rd.hasGame(p) {
			places = append(places, p)
		}
	}
	return places
}

// liveTables returns those whose games are not over, and none for a nil round.
func (rd *round) liveTables() []*place {
	if !rd.live() {
		return nil
	}
	return slices.DeleteFunc(rd.allTables(), (*place).Over)
}

// parts returns everybody's in the finished games, and in the others so far.
func (rd *round) parts() (parts []table.Part) {
	for _, game := range rd.finished {
		parts = append(parts, game...)
	}
	for _, p := range rd.liveTables() {
		parts = append(parts, p.Summary()...)
	}
	return parts
}

// openRounds returns the round in class and the homework, if they are live.
func (s *state) openRounds() []*round {
	return slices.DeleteFunc([]*round{s.round, s.homework}, func(rd *round) bool { return !rd.live() })
}

// roundNumbered returns the latest round in class or the latest homework, or nil if
// neither has the number.
func (s *state) roundNumbered(number int) *round {
	for _, rd := range []*round{s.round, s.homework} {
		if rd != nil && rd.Round == number {
			return rd
		}
	}
	return nil
}

// defaultRound returns the round that a request means if it names none: the one in class
// if that is live, or else the homework if that is, or else the latest. It may be nil.
func (s *state) defaultRound() *round {
	if open := s.openRounds(); len(open) > 0 {
		return open[0]
	}
	return cmp.Or(s.front, s.round)
}

// chooseRound returns the round that a move or an order names, which is 0 for none.
func (s *state) chooseRound(number int) (*round, error) {
	if number == 0 {
		return s.defaultRound(), nil
	}
	if rd := s.roundNumbered(number); rd != nil {
		return rd, nil
	}
	return nil, rules.NotNow.Refuse("stale_turn", "That was for another round, so it changed nothing.")
}

// paused is never true of homework, which is played when the host is not there.
func (s *state) paused(rd *round) bool {
	return s.stopwatch.paused() && (rd == nil || !rd.isHomework())
}

func (s *state) when(rd *round, at time.Time) table.When {
	if rd.isHomework() {
		return table.When{At: at, Played: at}
	}
	return s.stopwatch.read(at)
}

// directAll makes one of the room's own moves at each of a round's live tables.
func (r *Room) directAll(d *draft, rd *round, move string, seats ...rules.Seat) error {
	for _, p := range rd.liveTables() {
		if err := d.direct(p.Table, rules.Move{Name: move, Seats: seats}, r.rng); err != nil {
			return err
		}
	}
	return nil
}

// withdraw takes seats out of the games that they are in.
func (r *Room) withdraw(d *draft, seats ...rules.Seat) error {
	for _, rd := range r.openRounds() {
		if err := r.directAll(d, rd, rules.Leave, seats...); err != nil {
			return err
		}
	}
	return nil
}

// endRound stops a round, if it is live, with the points earned so far.
func (r *Room) endRound(d *draft, rd *round) error {
	if rd.live() && rd.manyTables() {
		d.urgent = true
		d.room(kindEnded, ofRound{rd.Round})
	}
	if rd.live() && rd.isHomework() {
		d.due = table.Earlier(rd.due, time.Now())
	}
	return r.directAll(d, rd, rules.End)
}
