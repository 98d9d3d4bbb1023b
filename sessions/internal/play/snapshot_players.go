package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A listing is how much of the scoreboard a Public has. All but the first are for a view.Focus that is Lean.
type listing int

const (
	wholeScoreboard listing = iota
	linesAtTable            // the lines of one of many tables, without ranks
	namesOnly               // everybody, without figures
	racerAndSetter          // namesOnly for one pupil and whoever has set their game
)

// A viewpoint is what tells one viewer's Public from another's.
type viewpoint struct {
	table     *table.Table
	allTables bool
	listing   listing
	racer     rules.Seat // with racerAndSetter
}

// A roomKey is a viewpoint for the listings that do not depend on the table.
type roomKey struct {
	round   *round
	listing listing
}

// viewpointOf returns what a seat is shown when it looks at a table of a round, which may be nil. It
// also returns the round that the seat is playing there, which may be the ladder beside it.
func viewpointOf(rd *round, t *table.Table, n rules.Seat, f view.Focus) (at viewpoint, played *round) {
	if rd == nil {
		return viewpoint{}, nil
	}
	seesAllTables := n == rules.Nobody || n == view.Host
	switch {
	case rd.classTable() != nil:
		played = rd.playedBy(n)
		at.table = played.tableOf(n)
		if f.Lean && rd.live() {
			at.listing = namesOnly
		}
		if f.Lean && rd.hasOwnMoveToMake(n) {
			at.listing, at.racer = racerAndSetter, n
		}
		return at, played
	case rd.isCup() && f.Table == noTableNamed:
		played = rd.playedBy(n)
		at.table = cupTableFor(played, n, f.Page)
		at.allTables = seesAllTables || at.table == rd.standIn
		return at, played
	case f.Lean && !seesAllTables && rd.live() && !rd.isCup() && t != rd.standIn && t == rd.tableOf(n):
		return viewpoint{table: t, listing: linesAtTable}, rd
	}
	return viewpoint{table: t, allTables: seesAllTables}, rd
}

// hasOwnMoveToMake reports whether the class's game waits for a pupil who plays a board of their own.
// Such a pupil's page must be roompage.Absorbed, or the class's tiles could be drawn from a view without the class.
func (rd *round) hasOwnMoveToMake(n rules.Seat) bool {
	t := rd.classTable()
	_, awaited := t.StepFor(n)
	return awaited && n != view.Host && n != t.Setter() && !t.SharedSides() && !rd.book.Together(rd.Start.Settings)
}

// roomAt returns a Public without a Round or a Table.
func (s *Snapshot) roomAt(rd *round, at viewpoint) *view.Public {
	if at.listing == linesAtTable || at.listing == racerAndSetter {
		return s.room(rd, at)
	}
	key := roomKey{rd, at.listing}
	if s.rooms[key] == nil {
		s.rooms[key] = s.room(rd, at)
	}
	return s.rooms[key]
}

// playersAt returns a Public's Players.
func (s *Snapshot) playersAt(rd *round, at viewpoint) []view.Player {
	switch at.listing {
	case linesAtTable:
		return s.forAnyone(s.linesOf(s.scoredAt(rd, at.table), rd), rd, false)
	case namesOnly:
		return s.namesOf(s.seats.where((*seat).scored))
	case racerAndSetter:
		return s.namesOf(s.scoredAmong(at.racer, at.table.Setter(), at.table.Author()))
	default:
		return s.forAnyone(s.scoreboardOf(rd), rd, true)
	}
}

// teamsAt returns a Public's Teams.
func (s *Snapshot) teamsAt(at viewpoint) []view.Team {
	if at.listing == wholeScoreboard {
		return s.teams.scoreboard(s.seats.players())
	}
	return s.teams.scoreboard(nil)
}

// ownLines returns the lines that a device which has a seat may know more of than its Public has.
func (s *Snapshot) ownLines(who sessions.ID, rd *round, at viewpoint) []view.Player {
	switch {
	case at.listing != wholeScoreboard:
		return s.linesFor(who, s.linesOf(s.scoredAmong(s.seats.heldBy(who)), rd))
	case s.seats.Class:
		return s.linesFor(who, s.scoreboardOf(rd))
	}
	return nil
}

func (s *Snapshot) scoreboardOf(rd *round) []view.Player {
	if s.scoreboards[rd] == nil {
		s.scoreboards[rd] = s.withPresence(s.scoreboard(s.seats.where((*seat).scored), rd))
	}
	return s.scoreboards[rd]
}

// linesOf returns some whole lines of the scoreboard, without ranks.
func (s *Snapshot) linesOf(seats []rules.Seat, rd *round) []view.Player {
	return s.withPresence(s.scoreLines(seats, rd))
}

// namesOf returns some lines of the scoreboard, with all their figures hidden.
func (s *Snapshot) namesOf(seats []rules.Seat) []view.Player {
	players := make([]view.Player, len(seats))
	for i, n := range seats {
		players[i] = s.unscored(n)
		players[i].Hidden, players[i].AllHidden = true, true
	}
	return s.withPresence(players)
}

func (s *Snapshot) withPresence(players []view.Player) []view.Player {
	for i := range players {
		players[i].Present = !players[i].Left && s.present(players[i].Seat)
	}
	return players
}

// scoredAt returns those on the scoreboard who sit at a table or have a part in its game. Some of
// them may have moved to another table.
func (s *Snapshot) scoredAt(rd *round, t *table.Table) []rules.Seat {
	seats := slices.Clone(rd.SeatsAt[t.Number()])
	for _, part := range t.Parts() {
		seats = append(seats, part.Seat)
	}
	return s.scoredAmong(seats...)
}

// scoredAmong returns those of some seats that are on the scoreboard, each once and in order. It reorders the seats.
func (s *Snapshot) scoredAmong(seats ...rules.Seat) []rules.Seat {
	slices.Sort(seats)
	return slices.DeleteFunc(slices.Compact(seats), func(n rules.Seat) bool { return n == rules.Nobody || !s.seats.at(n).scored() })
}
