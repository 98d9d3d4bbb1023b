package record

import (
	"cmp"
	"math"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

func rankContest(public *view.Public, p view.Played, all merits) view.Standings {
	var lines []view.Standing
	for _, player := range public.Players {
		if _, started := p.Efforts[player.Seat]; started {
			lines = append(lines, standingOf(player.Seat, all.bySeat[player.Seat], p.Games))
		}
	}
	best := func(a, b view.Standing) int { return cmp.Compare(b.Mean, a.Mean) }
	slices.SortStableFunc(lines, best)
	for i := range lines {
		lines[i].Rank = 1 + slices.IndexFunc(lines, func(l view.Standing) bool { return l.Mean == lines[i].Mean })
		lines[i].Close = i > 0 && tooClose(lines[i-1], lines[i])
	}
	entrants := len(lines)
	if games := all.bySeat[rules.Nobody]; len(games) > 1 {
		lines = append(lines, standingOf(rules.Nobody, games, len(games)))
		slices.SortStableFunc(lines, best)
	}
	return view.Standings{Public: public, Contest: p, BySkill: all.bySkill, Entrants: entrants, Lines: lines}
}

// withinSight leaves a reader who may not see everybody the leaders, their own line and the hard computer's.
func withinSight(standings view.Standings, sight view.Sight) view.Standings {
	players := slices.DeleteFunc(slices.Clone(standings.Lines), func(line view.Standing) bool { return line.Seat == rules.Nobody })
	leaders := view.Leaders(players, func(line view.Standing) float64 { return line.Mean })
	standings.Lines = slices.DeleteFunc(standings.Lines, func(line view.Standing) bool {
		return line.Seat != rules.Nobody && !sight.Has(line.Seat) && !slices.Contains(leaders, line)
	})
	return standings
}

// standingOf needs two games or more.
func standingOf(seat rules.Seat, played []float64, games int) view.Standing {
	s := view.Standing{Seat: seat, Games: games, Unplayed: games - len(played)}
	var sum, squares float64
	for _, merit := range played {
		sum += merit
		if merit == 0 {
			s.Failures++
		}
	}
	s.Mean = sum / float64(games)
	all := slices.Concat(played, make([]float64, s.Unplayed))
	for _, merit := range all {
		squares += (merit - s.Mean) * (merit - s.Mean)
	}
	s.Worst = slices.Min(all)
	s.Margin = studentsT(games-1) * math.Sqrt(squares/float64(games-1)/float64(games))
	return s
}

// studentsT is how many standard errors hold 95%, by the first terms of its series. From
// nine degrees of freedom on, that is right to within 0.01.
func studentsT(freedom int) float64 {
	n := float64(freedom)
	return 1.96 + 2.372/n + 2.823/(n*n)
}

// tooClose compares the gap with its own margin. Overlapping margins would be too cautious a test.
func tooClose(a, b view.Standing) bool {
	return math.Abs(a.Mean-b.Mean) <= math.Hypot(a.Margin, b.Margin)
}
