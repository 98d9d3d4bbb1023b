package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// scores are the players' totals.
type scores struct {
	All     map[rules.Seat]tally // over every finished round
	Lesson  map[rules.Seat]tally // over those of the present lesson
	Counted int                  // how many of the present lesson's rounds are in those totals
}

func newScores() scores { return scores{All: map[rules.Seat]tally{}, Lesson: map[rules.Seat]tally{}} }

func (s *scores) beginLesson() { s.Lesson, s.Counted = map[rules.Seat]tally{}, 0 }

// add counts a round's lines. Homework can end in a later lesson than its own.
func (s *scores) add(lines map[rules.Seat]view.Line, inLesson bool) {
	for n, line := range lines {
		s.All[n] = s.All[n].with(line.Points, line.WasSetter())
		if inLesson {
			s.Lesson[n] = s.Lesson[n].with(line.Points, line.WasSetter())
		}
	}
}

// inLesson returns a player's total in the present lesson.
func (s *scores) inLesson(n rules.Seat) total { return s.All[n].totalOf(s.Lesson[n]) }

// ranks returns some players' places in the present lesson, by its finished rounds alone.
func (s *scores) ranks(seats []rules.Seat) map[rules.Seat]int {
	places := placesOf(len(seats), func(i int) int { return s.inLesson(seats[i]).points })
	ranks := map[rules.Seat]int{}
	for i, n := range seats {
		ranks[n] = places[i]
	}
	return ranks
}

// placesOf returns the place of each of so many lines, from 1. Equal points share a place.
func placesOf(lines int, points func(line int) int) []int {
	places := make([]int, lines)
	for i := range places {
		places[i] = -points(i)
	}
	bestFirst := slices.Clone(places)
	slices.Sort(bestFirst)
	for i, negated := range places {
		ahead, _ := slices.BinarySearch(bestFirst, negated)
		places[i] = ahead + 1
	}
	return places
}

// scoreboard returns some players' lines but for their presence, with their part in a round, which
// may be nil. What they have earned so far in the open rounds counts.
func (s *State) scoreboard(seats []rules.Seat, shown *round) []view.Player {
	players := s.scoreLines(seats, shown)
	inLesson := placesOf(len(players), func(i int) int { return players[i].Points })
	inAll := placesOf(len(players), func(i int) int { return players[i].AllPoints })
	for i := range players {
		players[i].Rank, players[i].AllRank = inLesson[i], inAll[i]
	}
	return players
}

// scoreLines returns some lines of the scoreboard, without ranks.
func (s *State) scoreLines(seats []rules.Seat, shown *round) []view.Player {
	players, open := make([]view.Player, 0, len(seats)), s.rounds.open()
	for _, n := range seats {
		p := s.unscored(n)
		p.AllPoints = s.scores.All[n].points()
		s.scores.inLesson(n).show(&p)
		if shown != nil {
			line, scored := shown.lineOf(n)
			p.Gained, p.Climb = line.Points, shown.Climbs[n]
			p.Guessed = scored && !line.Set
			p.WasSetter = scored && line.WasSetter()
		}
		for _, rd := range open {
			gained := p.Gained
			if rd != shown {
				line, _ := rd.lineOf(n)
				gained = line.Points
			}
			p.AllPoints += gained
			if s.lesson.includes(rd) {
				p.Points += gained
			}
		}
		players = append(players, p)
	}
	return players
}

// unscored returns a line of the scoreboard that says only whose it is.
func (s *State) unscored(n rules.Seat) view.Player {
	seat := s.seats.at(n)
	return view.Player{Seat: n, Name: seat.shown(), Kind: seat.kind(), Team: s.teams.Of[n], Left: seat.Status == departed, Newcomer: !seat.Played}
}

// show puts a total on a line of the scoreboard.
func (t total) show(p *view.Player) { p.Points, p.Credit, p.Set = t.points, t.credit, t.credited }
