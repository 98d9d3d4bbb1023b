package play

import (
	"cmp"
	"slices"
	"strconv"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// knockOut is a cup. Each match has a table, at which both sides play one game, and so have the same
// position. No table has a next game of its own accord: runCup judges games, and starts others.
type knockOut struct{ manyTables }

func (knockOut) name() view.Format { return view.Cup }

func (knockOut) company(*State) rules.Company { return rules.Class }

func (knockOut) offers(book rules.Rulebook) rules.Rulebook { return book.HeadToHead() }

// ownOptions lets teams play a cup of a game that has no shared boards.
func (knockOut) ownOptions(book rules.Rulebook) []string {
	if book.Option(view.OptionSides).Name == "" {
		return []string{view.OptionTop, view.OptionSides}
	}
	return []string{view.OptionTop}
}

func (knockOut) defaultSetter() string { return setterComputer }

func (f knockOut) plan(_ *draft, asked Start, e *started) (err error) {
	e.Asked = cmp.Or(asked.Setter, f.defaultSetter())
	switch sides := cmp.Or(asked.Options[view.OptionSides], "each"); {
	case e.Asked != setterComputer:
		return errComputerSetsCup()
	case cmp.Or(asked.games(), "0") != "0":
		return rules.BadInput.Refuse("bad_games", "A cup has as many games as its matches need, so it takes no number of games.")
	case asked.due() != "":
		return errNoDueDate()
	case e.prepared():
		return rules.BadInput.Refuse("bad_puzzle", "Each match of a cup draws a secret of its own, so a cup takes no level or puzzle.")
	case sides != "each" && sides != "teams":
		return rules.BadInput.Refuse("bad_option", "%[1]s must be %[2]s.", view.OptionSides, rules.OneOf{"each", "teams"})
	}
	e.Cup = &cupTerms{Teams: asked.Options[view.OptionSides] == "teams"}
	e.Cup.Top, err = strconv.Atoi(cmp.Or(asked.Options[view.OptionTop], "0"))
	if err != nil || e.Cup.Top != 0 && !slices.Contains(view.Tops(), e.Cup.Top) {
		return rules.BadInput.Refuse("bad_option", "A cup can take the top 2, 4 or 8 (top), or with 0 everybody.")
	}
	return nil
}

func errComputerSetsCup() error {
	return rules.BadInput.Refuse("bad_setter", "In a cup the setter must be computer.")
}

// lineUp makes the draw.
func (knockOut) lineUp(d *draft, rd *round) (teams teamsOf, err error) {
	if rd.Start.Cup.Teams {
		teams = teamsForSides(d)
	}
	sides := cupSides(d, rd, teams)
	if top := rd.Start.Cup.Top; top > 0 {
		sides = sides[:min(top, len(sides))]
	}
	switch {
	case len(sides) < 2:
		return nil, rules.NotNow.Refuse("no_players", "A cup needs at least two players or teams who are here.")
	case len(sides) > view.MostInCup:
		return nil, rules.TooMany.Refuse("cup_full", "A cup holds %d players. Leave some out, or play in teams.", view.MostInCup)
	}
	rd.Start.Cup.Places = drawPlaces(d, sides)
	rd.Start.Cup.Sides = slices.SortedFunc(slices.Values(sides), func(a, b view.CupSide) int { return a.ID - b.ID })
	rd.Bracket = rd.Start.Cup.bracket()
	return teams, nil
}

// tablesFor brings back to a match that is being played those who are in it.
func (knockOut) tablesFor(_ *draft, rd *round, arriving []rules.Seat, teams teamsOf) map[rules.Seat]int {
	tables := map[rules.Seat]int{}
	for _, n := range arriving {
		side := rd.Bracket.SideOf(n)
		if side == 0 && rd.enrols() {
			side = teams[n]
		}
		if m, ahead := rd.Bracket.Ahead(side); ahead && m.Playing {
			tables[n] = m.Table
		}
	}
	return tables
}

func (knockOut) hasNext(*round, *table.Table) bool { return false }

func (knockOut) run(r *runner, rd *round) { r.runCup(rd) }

func (knockOut) allPlayed(_ situation, rd *round) bool { return rd.Bracket.Champion() != 0 }

func (knockOut) countsFor(table.Part) bool { return true }

func (knockOut) line(rd *round, n rules.Seat, s sum) (view.Line, bool) {
	side := rd.Bracket.SideOf(n)
	neverCame := rd.Absent[n] && !s.Started
	if side == 0 || neverCame && !sentThrough(rd.Bracket, side) {
		return view.Line{}, false
	}
	return view.Line{Points: rd.Bracket.Points(side), Guesses: s.Guesses, Time: s.Time}, true
}

// sentThrough reports whether the host has given a match to a side of one player, as they might to one whose phone is dead.
func sentThrough(b *view.Bracket, side int) bool {
	return !b.Teams && slices.ContainsFunc(b.Matches, func(m view.Match) bool { return m.Winner == side && m.DecidedBy == view.ByHost })
}

func (knockOut) done(rd *round, n rules.Seat, _ sum) bool {
	side := rd.Bracket.SideOf(n)
	_, ahead := rd.Bracket.Ahead(side)
	return side != 0 && (rd.Over || !ahead)
}

func (knockOut) counts(rd *round) bool {
	return slices.ContainsFunc(rd.Bracket.Matches, func(m view.Match) bool { return m.DecidedBy != "" })
}

// isCup is false of a nil round.
func (rd *round) isCup() bool { return rd != nil && rd.Bracket != nil }

// liveTeamCup returns the round in class if teams are playing a cup in it, or else nil.
func (s *State) liveTeamCup() *round {
	if rd := s.rounds.inClass(); rd.live() && rd.isCup() && rd.Bracket.Teams {
		return rd
	}
	return nil
}

// cupTableFor returns the table that a seat is shown in a cup, or on the ladder beside one. The page of
// somebody who is out leaves their own match for the whole cup, once its winner has begun the next.
func cupTableFor(rd *round, n rules.Seat, onPage bool) *table.Table {
	t := rd.tableOf(n)
	if !onPage || !rd.isCup() || t == rd.standIn || rd.Bracket.MayUndo(t.Number()) {
		return t
	}
	return rd.standIn
}
