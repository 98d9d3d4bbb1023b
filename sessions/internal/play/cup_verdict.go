package play

import (
	"cmp"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// mostTies is how many level games a match follows with another.
const mostTies = 2

// A matchGame is a match's finished game, and the command that judges it.
type matchGame struct {
	id        table.ID
	match     view.Match
	remaining [2]bool         // each side has somebody who has not left or been removed
	movers    [2][]rules.Seat // those of them who have made a move
	points    [2]int
	skills    map[rules.Seat]rules.Skill
}

// matchGameAt reads the game at a match's table. Where a team's players each have a score, the team has their average.
func (s *State) matchGameAt(rd *round, m view.Match) matchGame {
	t := rd.Tables[m.Table]
	game := matchGame{id: t.ID(), match: m}
	for corner, side := range m.Sides {
		var players, sum, best int
		for _, n := range s.remainingSeats(rd, side) {
			game.remaining[corner] = true
			part := t.Part(n)
			if part.Guessed {
				players, sum, best = players+1, sum+part.Points, max(best, part.Points)
			}
			if part.Moved || part.Points > 0 {
				game.movers[corner] = append(game.movers[corner], n)
			}
		}
		game.points[corner] = average(sum, players)
		if t.SharedSides() {
			game.points[corner] = best
		}
	}
	return game
}

func (g matchGame) played() [2]bool { return [2]bool{g.movers[0] != nil, g.movers[1] != nil} }

func (g matchGame) needsSkills() bool {
	return g.played() == [2]bool{true, true} && g.points[0] == g.points[1]
}

// decide does nothing if the match has moved on while the skills were being worked out.
func (g matchGame) decide(d *draft) error {
	rd := d.rounds.numbered(g.id.Round)
	if !rd.live() {
		return nil
	}
	if m, _ := rd.Bracket.At(g.id.Number); m != g.match {
		return nil
	}
	d.Urgent = true
	d.add(kindJudged, judged{g.id, g.verdict(d)})
	return nil
}

// verdict has no winner if the match needs another game.
func (g matchGame) verdict(d *draft) view.Verdict {
	for _, turnedUp := range [][2]bool{g.remaining, g.played()} {
		if turnedUp != [2]bool{true, true} {
			return unplayed(d, g.match, turnedUp)
		}
	}
	v := view.Verdict{Points: g.points, DecidedBy: view.ByPoints}
	if g.needsSkills() {
		v.Skills, v.DecidedBy = [2]int{g.skillOf(0), g.skillOf(1)}, view.BySkill
	}
	if g.match.Ties > 0 {
		v.DecidedBy = view.ByAnotherGame
	}
	switch lead := cmp.Or(v.Points[0]-v.Points[1], v.Skills[0]-v.Skills[1]); {
	case lead > 0:
		v.Winner = g.match.Sides[0]
	case lead < 0:
		v.Winner = g.match.Sides[1]
	case g.match.Ties < mostTies:
		v.DecidedBy = ""
	default:
		v.Winner, v.DecidedBy = g.match.Sides[d.Chance.IntN(2)], view.ByLot
	}
	return v
}

// skillOf returns a side's skill as pages show it, so that no match turns on a difference that pages cannot show.
func (g matchGame) skillOf(corner int) int {
	var sum float64
	for _, n := range g.movers[corner] {
		sum += g.skills[n].Skill
	}
	return rules.WholeSkill(sum / float64(len(g.movers[corner])))
}

// unplayed is the verdict on a match in which at most one side has turned up.
func unplayed(d *draft, m view.Match, turnedUp [2]bool) view.Verdict {
	for corner, there := range turnedUp {
		if there {
			return view.Verdict{Winner: m.Sides[corner], DecidedBy: view.ByWalkover}
		}
	}
	return view.Verdict{Winner: m.Sides[d.Chance.IntN(2)], DecidedBy: view.ByLot}
}
