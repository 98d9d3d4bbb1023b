package highlow

import (
	"slices"

	"guessroom/rules"
)

// These are what a call scores. A sure one pays when it is right more than 75% of the time.
const (
	plainRight = 1
	sureRight  = 2
	sureWrong  = -3
)

// out reports whether a guesser has no lives left. They still call, for fun.
func (g *game) out(s rules.Seat) bool { return g.lives > 0 && g.records[s].lost >= g.lives }

func (g *game) stillIn() []rules.Seat { return slices.DeleteFunc(g.roster.Guessers(), g.out) }

// latecomers notes who comes in having missed a call, and so cannot win on lives.
func (g *game) latecomers(m rules.Move) []rules.Event {
	var e cameLate
	for _, s := range m.Seats {
		entering := m.Name == rules.Join && g.roster.Role(s) == rules.Onlooker || m.Name == rules.HandOver && s == g.roster.Setter() && s != m.Setter
		if entering && g.lives > 0 && g.records[s].stayed < len(g.reveals) {
			e.Seats = append(e.Seats, s)
		}
	}
	if e.Seats == nil {
		return nil
	}
	return []rules.Event{rules.Fact(kindLate, e)}
}

// judge judges the calls of those who are still in.
func (g *game) judge(answer Call) turned {
	e := turned{Answer: answer, Scores: map[rules.Seat]int{}}
	stillIn, survivor := g.stillIn(), false
	allLate := !slices.ContainsFunc(stillIn, func(s rules.Seat) bool { return !g.records[s].late })
	for _, s := range stillIn {
		call := g.calls[s]
		right := call.Call == answer
		switch {
		case right && call.Sure:
			e.Scores[s] = sureRight
		case right:
			e.Scores[s] = plainRight
		case call.Sure:
			e.Scores[s] = sureWrong
		}
		if !right && g.lives > 0 {
			e.Lost = append(e.Lost, s)
		}
		if allLate || !g.records[s].late {
			survivor = survivor || right || g.records[s].lost+1 < g.lives
		}
	}
	if !survivor && e.Lost != nil { // A card that would leave nobody to win puts nobody out.
		e.Lost, e.Spared = nil, true
	}
	return e
}

// handicap starts a late joiner with one life, so that coming late is no way to
// outlast the others.
func (g *game) handicap(m rules.Move) []rules.Event {
	e := handicapped{Lost: g.lives - 1}
	for _, s := range m.Seats {
		if m.Name != rules.Leave && g.roster.Side(s) == 0 {
			e.Seats = append(e.Seats, s)
		}
	}
	if e.Lost <= 0 || e.Seats == nil || len(g.reveals) == 0 {
		return nil
	}
	return []rules.Event{rules.Fact(kindHandicapped, e)}
}

// end gives each guesser their share of the most that the played calls could
// score, to the nearest point. last is a card that has not been applied yet.
func (g *game) end(last turned, played int) rules.Event {
	most := played * plainRight
	if g.stakes {
		most = played * sureRight
	}
	points := map[rules.Seat]int{}
	for _, result := range g.Status().Results {
		if score := g.records[result.Seat].score + last.Scores[result.Seat]; score > 0 {
			points[result.Seat] = (100*score + most/2) / most
		}
	}
	return rules.Fact(kindEnded, ended{Points: points})
}
