package room

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// A round of many tables: who sits where, and how each goes from game to game.

const (
	// nextWait is how long after a game only the next setter may start another.
	nextWait = 15 * time.Second
	// moveNext is the move that starts a table's next game.
	moveNext = "next"
)

// atTable begins the events that are about one table.
type atTable struct {
	Round int `json:"round"`
	Table int `json:"table"`
}

// sat moves seats to a table, from any other.
type sat struct {
	atTable
	Seats []rules.Seat `json:"seats"`
}

type opened struct {
	atTable
	Setter rules.Seat `json:"setter"`
}

// seatAtTables brings seats that are there to their tables, and into the games at
// them. At tables, teams has the team of each whose own is about to change.
func (r *Room) seatAtTables(d *draft, rd *round, seats []rules.Seat, teams map[rules.Seat]int, knows knowledge) error {
	arrivals := map[int][]rules.Seat{}
	for _, n := range seats {
		number := r.tableNumber(rd, n, teams)
		arrivals[number] = append(arrivals[number], n)
	}
	for _, number := range slices.Sorted(maps.Keys(arrivals)) {
		seats, p := arrivals[number], rd.places[number]
		d.room(kindSat, sat{atTable{rd.Round, number}, seats})
		var err error
		switch {
		case p == nil:
			err = r.draftNextGame(d, rd, number, seats)
		case !p.Over() && !knows.about(p.Table):
			err = d.direct(p.Table, rules.Move{Name: rules.Join, Seats: seats}, r.rng)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *state) tableNumber(rd *round, n rules.Seat, teams map[rules.Seat]int) int {
	switch {
	case rd.Format == OwnPace:
		return int(n)
	case teams[n] != 0:
		return teams[n]
	}
	return s.seat(n).team
}

// draftNextGame starts a table's next game, for those of its seats that are there.
func (r *Room) draftNextGame(d *draft, rd *round, number int, seats []rules.Seat) error {
	here, away := r.attendance(seats)
	at, setter := atTable{rd.Round, number}, r.setterAmong(rd, rd.places[number], here)
	if away := slices.DeleteFunc(away, func(n rules.Seat) bool { return rd.absent[n] }); len(away) > 0 {
		d.table(at, kindAbsent, attended{rd.Round, away})
	}
	d.table(at, kindOpened, opened{at, setter})
	return d.direct(rd.nextTable(number, setter, table.When{}), rules.Move{Name: rules.Join, Seats: here}, r.rng)
}

// setterAmong returns whose turn it is at a place, which may be nil, given who is there.
func (s *state) setterAmong(rd *round, p *place, here []rules.Seat) rules.Seat {
	switch {
	case rd.Asked != setterNext:
		return rules.Nobody
	case p == nil:
		return s.turnAfter(rules.Nobody, here)
	}
	return s.turnAfter(p.lastSetter, here)
}

// turnAfter goes round the people among some seats. One alone plays the computer.
func (s *state) turnAfter(last rules.Seat, seats []rules.Seat) rules.Seat {
	people := slices.Sorted(slices.Values(s.peopleAmong(seats)))
	if len(people) < 2 {
		return rules.Nobody
	}
	after, _ := slices.BinarySearch(people, last+1)
	return people[after%len(people)]
}

// peopleAmong leaves out the computer players, but not a seat that is being taken.
func (s *state) peopleAmong(seats []rules.Seat) []rules.Seat {
	return slices.DeleteFunc(slices.Clone(seats), func(n rules.Seat) bool { return s.has(n) && s.seat(n).strength != "" })
}

// seated returns those at a place who still play.
func (s *state) seated(p *place) []rules.Seat {
	return slices.DeleteFunc(slices.Clone(p.seats), func(n rules.Seat) bool { return s.seat(n).standing != inPlay })
}

// hasNext reports whether a place has a game after its latest.
func (rd *round) hasNext(p *place) bool {
	most := rd.Games
	if most == 0 {
		most = MostGames
	}
	return rd.live() && rd.manyTables() && rd.hasGame(p) && p.Game() < most
}

// playedOut reports whether a place, which may be nil, has finished its last game.
func (rd *round) playedOut(p *place) bool { return rd.hasGame(p) && p.Over() && !rd.hasNext(p) }

func (r *Room) nextFor(rd *round, p *place, n rules.Seat, now time.Time) Next {
	here, _ := r.attendance(r.seated(p))
	next := Next{Setter: r.setterAmong(rd, p, here)}
	waited := now.Sub(p.LastEvent()) // below 0 if the server's clock has been set back
	next.Allowed = n == next.Setter || len(r.peopleAmong(here)) < 2 || waited >= nextWait || waited < 0
	return next
}

// startNext makes the move moveNext.
func (r *Room) startNext(d *draft, rd *round, n rules.Seat, turn string) error {
	p := rd.tableOf(n)
	if err := p.CheckTurn(n, turn); err != nil {
		return err
	}
	switch {
	case !rd.live():
		return rules.RoundOver()
	case !rd.hasNext(p) || r.seat(n).standing != inPlay:
		return rules.NotNow.Refuse("no_next", "There is no next game for you in this round.")
	case !p.Over():
		return rules.NotNow.Refuse("game_live", "This game is not over yet.")
	case !r.nextFor(rd, p, n, time.Now()).Allowed:
		return rules.NotNow.Refuse("too_early", "The others are still looking at the result. Give them a few more seconds.")
	}
	return r.draftNextGame(d, rd, p.Number(), r.seated(p))
}

// liveRound returns the round that an event is about.
func (s *state) liveRound(number int) (*round, error) {
	if rd := s.roundNumbered(number); rd.live() {
		return rd, nil
	}
	return nil, fmt.Errorf("round %d is not being played", number)
}

func (s *state) applySat(e sat) error {
	rd, err := s.liveRound(e.Round)
	if err != nil {
		return err
	}
	for _, n := range e.Seats {
		if !s.has(n) || !rd.manyTables() || e.Table == classTable {
			return fmt.Errorf("seat %d cannot sit at table %d", n, e.Table)
		}
		old := rd.tableOf(n)
		old.seats = slices.DeleteFunc(slices.Clone(old.seats), func(other rules.Seat) bool { return other == n })
		p := rd.placeAt(e.Table)
		rd.seating[n], p.seats = e.Table, append(slices.Clip(p.seats), n)
	}
	return nil
}

func (s *state) applyOpened(e opened, at time.Time) error {
	rd, err := s.liveRound(e.Round)
	if err != nil {
		return err
	}
	p := rd.places[e.Table]
	if p == nil || e.Table == classTable || p.Table != nil && !p.Over() || e.Setter != rules.Nobody && !s.has(e.Setter) {
		return fmt.Errorf("table %d cannot have a game set by seat %d", e.Table, e.Setter)
	}
	rd.openGame(e.Table, e.Setter, s.version, s.when(rd, at))
	return nil
}

// applyEnded goes before the events that end the games still being played.
func (s *state) applyEnded(e ofRound, at time.Time) error {
	rd, err := s.liveRound(e.Round)
	if err != nil {
		return err
	}
	rd.closing = true
	for _, p := range rd.liveTables() {
		p.CutShort()
	}
	s.finishRound(rd, at)
	return nil
}
