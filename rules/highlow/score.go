package highlow

import (
	"slices"

	"guessroom/rules"
)

// What a call scores. A sure one pays when it is right more than 75% of the time.
const (
	plainRight = 1
	sureRight  = 2
	sureWrong  = -3
)

// out reports whether a guesser has no lives left. They still call, for fun.
func (r *round) out(s rules.Seat) bool { return r.lives > 0 && r.records[s].lost >= r.lives }

func (r *round) standing() []rules.Seat { return slices.DeleteFunc(r.roster.Guessers(), r.out) }

// latecomers notes who comes in having missed a call, and so cannot be the last one standing.
func (r *round) latecomers(m rules.Move) []rules.Event {
	var e cameLate
	for _, s := range m.Seats {
		entering := m.Name == rules.Join && r.roster.Role(s) == rules.Onlooker || m.Name == rules.HandOver && s == r.roster.Setter() && s != m.Setter
		if entering && r.lives > 0 && r.records[s].stayed < len(r.reveals) {
			e.Seats = append(e.Seats, s)
		}
	}
	if e.Seats == nil {
		return nil
	}
	return []rules.Event{rules.Fact(kindLate, e)}
}

// judge judges the calls of those who are still in.
func (r *round) judge(answer Call) turned {
	e := turned{Answer: answer, Scores: map[rules.Seat]int{}}
	standing, survivor := r.standing(), false
	allLate := !slices.ContainsFunc(standing, func(s rules.Seat) bool { return !r.records[s].late })
	for _, s := range standing {
		call := r.calls[s]
		right := call.Call == answer
		switch {
		case right && call.Sure:
			e.Scores[s] = sureRight
		case right:
			e.Scores[s] = plainRight
		case call.Sure:
			e.Scores[s] = sureWrong
		}
		if !right && r.lives > 0 {
			e.Lost = append(e.Lost, s)
		}
		if allLate || !r.records[s].late {
			survivor = survivor || right || r.records[s].lost+1 < r.lives
		}
	}
	if !survivor && e.Lost != nil { // a card that would leave nobody to win puts nobody out
		e.Lost, e.Spared = nil, true
	}
	return e
}

// handicap starts a late joiner with one life, so that coming late is no way to
// outlast the others.
func (r *round) handicap(m rules.Move) []rules.Event {
	e := handicapped{Lost: r.lives - 1}
	for _, s := range m.Seats {
		if m.Name != rules.Leave && r.roster.Side(s) == 0 {
			e.Seats = append(e.Seats, s)
		}
	}
	if e.Lost <= 0 || e.Seats == nil || len(r.reveals) == 0 {
		return nil
	}
	return []rules.Event{rules.Fact(kindHandicapped, e)}
}

// end gives each guesser their share of the most that the played calls could
// score, to the nearest point. last is a card that has not been applied yet.
func (r *round) end(last turned, played int) rules.Event {
	most := played * plainRight
	if r.stakes {
		most = played * sureRight
	}
	points := map[rules.Seat]int{}
	for _, result := range r.Status().Results {
		if score := r.records[result.Seat].score + last.Scores[result.Seat]; score > 0 {
			points[result.Seat] = (100*score + most/2) / most
		}
	}
	return rules.Fact(kindEnded, ended{Points: points})
}
