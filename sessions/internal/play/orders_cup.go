package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These are what the host and the players can ask of a cup.

// askForNext says that the seat's side is ready for its match.
func (knockOut) askForNext(d *draft, rd *round, n rules.Seat, _ string) error {
	side := rd.Bracket.SideOf(n)
	switch m, ahead := rd.Bracket.Ahead(side); {
	case !ahead || !d.seats.at(n).inPlay():
		return errNoNext()
	case m.Playing:
		return errGameLive()
	case !m.Ready[m.IndexOf(side)]:
		d.Urgent = true
		d.add(kindReadied, readied{rd.tableID(m.Table), side})
	}
	return nil
}

func (knockOut) nextShown(s situation, rd *round, _ *table.Table, n rules.Seat) *view.Next {
	side := rd.Bracket.SideOf(n)
	m, ahead := rd.Bracket.Ahead(side)
	if !ahead || m.Playing || rd.Over || !s.seats.at(n).inPlay() {
		return nil
	}
	return &view.Next{Allowed: !m.Ready[m.IndexOf(side)]}
}

// advance starts every match that can start, or the one at a table. At a table that is playing it ends the step.
func (knockOut) advance(d *draft, rd *round, number int) error {
	if m, _ := rd.Bracket.At(number); m.Playing && !rd.Tables[number].Over() {
		return d.direct(rd.Tables[number], rules.Move{Name: rules.Advance})
	}
	waiting := slices.DeleteFunc(rd.Bracket.Pairings(), func(m view.Match) bool {
		return !m.Waiting() || number != noTableNamed && m.Table != number
	})
	if len(waiting) == 0 && number != noTableNamed {
		return rules.NotNow.Refuse("no_next", "That match has no game to start.")
	}
	return startMatches(d, rd, waiting...)
}

// chosenMatch returns the live cup and the match that an order is for.
func chosenMatch(d *draft, o Order) (*round, view.Match, error) {
	rd, err := chosenLiveRound(d, o)
	if err != nil {
		return nil, view.Match{}, err
	}
	if !rd.isCup() {
		return nil, view.Match{}, rules.NotNow.Refuse("no_cup", "This round is not a cup, so it has no matches.")
	}
	m, found := rd.Bracket.At(o.Table)
	if !found {
		return nil, m, rules.BadInput.Refuse("bad_table", "Say which match, by its table.")
	}
	return rd, m, nil
}

// stopChosenMatch is chosenMatch for an order that changes a result. It ends any game that is being played there.
func stopChosenMatch(d *draft, o Order) (*round, view.Match, error) {
	rd, m, err := chosenMatch(d, o)
	switch {
	case err != nil:
	case !m.Paired():
		err = rules.NotNow.Refuse("too_early", "That match does not have both its sides yet.")
	case !rd.Bracket.MayUndo(m.Table):
		err = rules.NotNow.Refuse("too_late", "The winner’s next match has begun, so this result stands.")
	case m.Playing && !rd.Tables[m.Table].Over():
		err = d.direct(rd.Tables[m.Table], rules.Move{Name: rules.End})
	}
	return rd, m, err
}

func decideMatch(d *draft, o Order) error {
	rd, m, err := stopChosenMatch(d, o)
	switch {
	case err != nil:
		return err
	case m.IndexOf(o.Number) < 0:
		return rules.BadInput.Refuse("bad_side", "The winner must be one of that match’s two sides.")
	case m.Winner != o.Number:
		d.add(kindJudged, judged{rd.tableID(m.Table), view.Verdict{Winner: o.Number, DecidedBy: view.ByHost}})
	}
	return nil
}

func replayMatch(d *draft, o Order) error {
	rd, m, err := stopChosenMatch(d, o)
	if err == nil {
		d.add(kindReplayed, rd.tableID(m.Table))
	}
	return err
}

// featureMatch puts a match on the wall, for as long as it is being played.
func featureMatch(d *draft, o Order) error {
	rd, m, err := chosenMatch(d, o)
	if err == nil && rd.Featured != m.Table {
		d.add(kindFeatured, rd.tableID(m.Table))
	}
	return err
}
