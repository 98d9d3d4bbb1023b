package room

import (
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
)

// Scoring: a round's points, the setter's credit and the players' totals.

// A round is scored by the rules that it was started under, so that a stored one
// keeps its scores.
const (
	// Under firstScoring a change of role gets no credit, a team counts only its
	// guessers who stayed to the end, and a false start has lines.
	firstScoring = iota
	currentScoring
)

// A sum is a seat's parts in the games of a round.
type sum struct {
	games   tally // that it guessed in
	set     bool  // it has been a setter
	started bool
	guesses int
	time    time.Duration
	effort  Effort
}

// roles returns what a part counts as: neither, one or both.
func (e *started) roles(part table.Part) (guessed, set bool) {
	if e.Scoring == firstScoring {
		guessed = part.Guessed && (!part.Set || part.Points > 0)
		return guessed, part.Set && !guessed
	}
	guessed = part.Guessed && (!part.EverSet || part.Spent > 0)
	switch e.Format {
	case AtTables: // where people come and go in the middle of games
		return guessed && part.Done && (part.Moved || part.Points > 0), part.EverSet
	case OwnPace:
		return guessed && part.Done, false
	default:
		return guessed, part.EverSet
	}
}

func (rd *round) sumWith(s sum, part table.Part) sum {
	if rd.absent[part.Seat] {
		return s
	}
	guessed, set := rd.roles(part)
	s.set, s.started = s.set || set, s.started || guessed || set || part.Moved
	if !guessed {
		return s
	}
	s.games = s.games.with(part.Points, set)
	s.guesses += part.Spent
	s.time += part.Thought
	s.effort.Games++
	if part.Points > 0 {
		s.effort.Solved++
		s.effort.Guesses += part.Spent
		s.effort.WorstGuesses = max(s.effort.WorstGuesses, part.Spent)
	}
	return s
}

// A scoreSheet has each seat's sum.
type scoreSheet map[rules.Seat]sum

// addGame puts a game that has ended on the round's sheet.
func (rd *round) addGame(game table.Summary) {
	for _, part := range game {
		rd.sheet[part.Seat] = rd.sumWith(rd.sheet[part.Seat], part)
	}
}

// sumOf returns a seat's, with its game so far.
func (rd *round) sumOf(seat rules.Seat) sum {
	if p := rd.liveTableOf(seat); p != nil {
		return rd.sumWith(rd.sheet[seat], p.Part(seat))
	}
	return rd.sheet[seat]
}

// lineOf gives the average over the games that a seat has guessed in, or at own
// pace over those that it was set. Without a score, it has no line.
func (rd *round) lineOf(seat rules.Seat) (line Line, scored bool) {
	s := rd.sumOf(seat)
	guessed := s.effort.Games > 0
	line = Line{Set: !guessed, AlsoSet: guessed && s.games.guessed == 0, Points: s.games.average(), Guesses: s.guesses, Time: s.time}
	switch {
	case rd.falseStart && rd.Scoring != firstScoring:
		return Line{}, false
	case rd.Format == OwnPace && rd.Games > 0:
		line.Set, line.Points = false, average(s.games.earned, rd.Games)
		return line, s.started
	}
	return line, guessed || s.set
}

// effortOf returns a seat's, if it has started.
func (rd *round) effortOf(seat rules.Seat) (effort Effort, started bool) {
	s, p := rd.sumOf(seat), rd.tableOf(seat)
	switch {
	case rd.Format == OwnPace && rd.Games > 0:
		s.effort.Done = s.effort.Games == rd.Games
	case rd.over:
		s.effort.Done = s.effort.Games > 0 || s.set
	case rd.manyTables():
		s.effort.Done = rd.playedOut(p)
	default:
		s.effort.Done = p.Part(seat).Done
	}
	return s.effort, s.started
}

// resultsOf returns how everybody has done in a round.
func (s *state) resultsOf(rd *round) Played {
	p := Played{
		Terms: rd.terms(), Lesson: s.lessonOf(rd.Round), Over: rd.over, FalseStart: rd.falseStart,
		Lines: map[rules.Seat]Line{}, Efforts: map[rules.Seat]Effort{}, After: rd.first, Finished: slices.Clip(rd.played),
	}
	for n := Host; s.has(n); n++ {
		p.LastSeat = n
		if line, scored := rd.lineOf(n); scored {
			p.Lines[n] = line
		}
		if effort, started := rd.effortOf(n); started {
			p.Efforts[n] = effort
		} else if rd.seating[n] != classTable && !rd.absent[n] {
			p.Idle = append(p.Idle, n)
		}
	}
	return p
}

// counts reports whether anybody has played enough of a round for it to be scored.
func (rd *round) counts() bool {
	if !rd.manyTables() {
		return slices.ContainsFunc(rd.parts(), func(part table.Part) bool { return part.Spent > 0 })
	}
	for _, sum := range rd.sheet {
		if sum.effort.Games > 0 {
			return true
		}
	}
	return rd.isHomework() // which shows who has missed it
}

// scoreRound adds a round that has just ended to the tallies.
func (s *state) scoreRound(rd *round) {
	rd.falseStart = !rd.counts()
	p := s.resultsOf(rd)
	s.history = append(s.history, p)
	s.pastParts += len(p.Lines)
	if p.FalseStart {
		return
	}
	if s.inLesson(rd) {
		s.roundsCounted++
	}
	s.scoreTeams(rd, p.Lines)
	before := s.settledRanks()
	for n, line := range p.Lines {
		seat := s.seat(n)
		seat.played = seat.played || seat.standing == inPlay
		seat.tally = seat.tally.with(line.Points, line.WasSetter())
		if s.inLesson(rd) {
			seat.lessonTally = seat.lessonTally.with(line.Points, line.WasSetter())
		}
	}
	rd.climbs = map[rules.Seat]int{}
	for n, after := range s.settledRanks() {
		rd.climbs[n] = max(0, before[n]-after)
	}
}

// settledRanks returns each player's by the finished rounds alone.
func (s *state) settledRanks() map[rules.Seat]int {
	var players []Player
	for _, n := range s.where((*seat).scored) {
		players = append(players, Player{Seat: n, Points: s.seat(n).lessonTally.points()})
	}
	rank(players, func(p *Player) (int, *int) { return p.Points, &p.Rank })
	ranks := map[rules.Seat]int{}
	for _, p := range players {
		ranks[p.Seat] = p.Rank
	}
	return ranks
}

// scoreboard returns each player's line but for their presence, with their part in
// a round, which may be nil. What they have earned so far in live rounds counts.
func (s *state) scoreboard(shown *round) []Player {
	players := s.linesOf(s.where((*seat).scored), shown)
	rank(players, func(p *Player) (int, *int) { return p.Points, &p.Rank })
	rank(players, func(p *Player) (int, *int) { return p.AllPoints, &p.AllRank })
	return players
}

// linesOf returns some of the scoreboard, without ranks.
func (s *state) linesOf(seats []rules.Seat, shown *round) []Player {
	players, open := make([]Player, 0, len(seats)), s.openRounds()
	for _, n := range seats {
		seat := s.seat(n)
		p := Player{
			Seat: n, Name: seat.name, Kind: seat.kind(), Team: seat.team, Left: seat.standing == departed, Newcomer: !seat.played,
			AllPoints: seat.tally.points(),
		}
		count(&p, seat.lessonTally)
		if shown != nil {
			line, scored := shown.lineOf(n)
			p.Gained, p.Climb = line.Points, shown.climbs[n]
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
			if s.inLesson(rd) {
				p.Points += gained
			}
		}
		players = append(players, p)
	}
	return players
}

func count(p *Player, t tally) {
	p.Points, p.Credit, p.Set, p.Average = t.points(), t.credit(), len(t.best().short), t.average()
}

// rank gives each line its place. Equal points share one.
func rank[T any](lines []T, fields func(*T) (points int, place *int)) {
	sorted := make([]int, len(lines))
	for i := range lines {
		points, _ := fields(&lines[i])
		sorted[i] = -points
	}
	slices.Sort(sorted)
	for i := range lines {
		points, place := fields(&lines[i])
		ahead, _ := slices.BinarySearch(sorted, -points)
		*place = ahead + 1
	}
}
