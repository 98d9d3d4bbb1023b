package play

import (
	"fmt"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These steps of applying fill in a cup's bracket.

// changeMatch applies an event to a copy of the match at a table, and of its bracket.
func (r *rounds) changeMatch(id table.ID, change func(rd *round, i int) error) error {
	return r.change(id.Round, func(rd *round) error {
		if !rd.isCup() || rd.Bracket.IndexAt(id.Number) < 0 {
			return fmt.Errorf("round %d has no match at table %d", id.Round, id.Number)
		}
		rd.Bracket = rd.Bracket.Clone()
		return change(rd, rd.Bracket.IndexAt(id.Number))
	})
}

// beginMatch follows the start of a game at a match's table. It calls the players back from their ladders.
func (rd *round) beginMatch(i int) error {
	m := &rd.Bracket.Matches[i]
	m.Games, m.Playing, m.Ready = m.Games+1, true, [2]bool{}
	for _, n := range rd.SeatsAt[m.Table] {
		rd.leaveLadder(n)
	}
	return nil
}

func (r *rounds) applyJudged(e judged, at time.Time) error {
	return r.changeMatch(e.ID, func(rd *round, i int) error {
		m := &rd.Bracket.Matches[i]
		if e.Winner != 0 && m.IndexOf(e.Winner) < 0 {
			return fmt.Errorf("side %d is not at table %d", e.Winner, e.Number)
		}
		m.Verdict, m.Playing = e.Verdict, false
		if e.Winner == 0 {
			m.Ties++
		}
		sendOn(rd.Bracket, i)
		rd.JudgedAt[m.Table] = at
		return nil
	})
}

func (r *rounds) applyReplayed(id table.ID) error {
	return r.changeMatch(id, func(rd *round, i int) error {
		m := &rd.Bracket.Matches[i]
		m.Verdict, m.Playing, m.Ties, m.Ready = view.Verdict{}, false, 0, [2]bool{true, true}
		sendOn(rd.Bracket, i)
		return nil
	})
}

func (r *rounds) applyReadied(e readied) error {
	return r.changeMatch(e.ID, func(rd *round, i int) error {
		m := &rd.Bracket.Matches[i]
		if m.IndexOf(e.Side) < 0 {
			return fmt.Errorf("side %d is not at table %d", e.Side, e.Number)
		}
		m.Ready[m.IndexOf(e.Side)] = true
		return nil
	})
}

func (r *rounds) applyFeatured(id table.ID) error {
	return r.change(id.Round, func(rd *round) error {
		rd.Featured = id.Number
		return nil
	})
}

// stopMatches leaves no match being played in a round that has ended.
func (rd *round) stopMatches() {
	if !rd.isCup() {
		return
	}
	rd.Bracket = rd.Bracket.Clone()
	for i := range rd.Bracket.Matches {
		rd.Bracket.Matches[i].Playing = false
	}
}

// enrols reports whether a cup takes latecomers, as one of teams does unless the host has chosen its players.
func (rd *round) enrols() bool { return rd.Bracket.Teams && rd.Start.Seats == nil }

// enrol adds latecomers to their teams in a cup, while those are still in it.
func (rd *round) enrol(teams teamsOf) {
	rd.Bracket = rd.Bracket.Clone()
	for i, side := range rd.Bracket.Sides {
		var late []rules.Seat
		for n, team := range teams {
			if team == side.ID && rd.Bracket.SideOf(n) == 0 {
				late = append(late, n)
			}
		}
		if _, ahead := rd.Bracket.Ahead(side.ID); ahead && rd.enrols() {
			rd.Bracket.Sides[i].Seats = slices.Sorted(slices.Values(slices.Concat(side.Seats, late)))
		}
	}
}

// nameSides gives a cup's teams the names of the room's teams, unless the teams have been dealt again.
func (rd *round) nameSides(teams *teams) {
	if !rd.isCup() || !rd.Bracket.Teams || rd.Redealt {
		return
	}
	rd.Bracket = rd.Bracket.Clone()
	for i, side := range rd.Bracket.Sides {
		rd.Bracket.Sides[i].Name = teams.nameOf(side.ID)
	}
}
