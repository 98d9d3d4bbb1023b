package export

import (
	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views"
	"guessroom/views/locale"
)

// cupRows has a row for each match of each cup, below its headings.
func cupRows(l *locale.Language, results view.Results) []row {
	rows := []row{{l.T("Round"), l.T("Stage"), l.T("One side"), l.T("The other side"), l.T("Winner"), l.T("Decided by")}}
	decidedBy := map[view.Deciding]string{
		view.ByPoints: l.T("Points"), view.BySkill: l.T("Skill"), view.ByAnotherGame: l.T("Another game"),
		view.ByLot: l.T("Drawing lots"), view.ByHost: l.T("Host"), view.ByWalkover: l.T("Walkover"),
	}
	for _, round := range results.Counted() {
		if round.Cup == nil {
			continue
		}
		name := func(side int) string {
			if round.Cup.Teams && side != 0 {
				return views.TeamName(l, view.Team{Number: side, Name: round.Cup.Side(side).Name})
			}
			p, _ := results.Player(rules.Seat(side))
			return p.Name
		}
		for _, m := range round.Cup.Pairings() {
			rows = append(rows, row{round.Number, m.Stage, name(m.Sides[0]), name(m.Sides[1]), name(m.Winner), decidedBy[m.DecidedBy]})
		}
	}
	return rows
}
