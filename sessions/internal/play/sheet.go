package play

import (
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A round is scored by the rules that it was started under, so that a stored one keeps its scores.
const (
	// Under firstScoring a change of role gets no credit, a team counts only its guessers who
	// stayed to the end, and a false start has lines.
	firstScoring = iota
	// Under secondScoring a setter is credited for a game that was abandoned, and a player scores for the
	// table at which they sit when the round ends.
	secondScoring
	currentScoring
)

// A sum is one seat's parts in the games of a round, added up.
type sum struct {
	Games   tally // the games that the seat guessed in
	Set     bool  // the seat has been a setter
	Started bool
	Table   int // where the seat last played a game that has ended
	Guesses int
	Time    time.Duration
	Effort  view.Effort
}

// roles returns what a part counts as: neither a guesser's nor a setter's, or one, or both.
func (rd *round) roles(part table.Part) (guessed, set bool) {
	if rd.Start.Scoring == firstScoring {
		guessed = part.Guessed && (!part.Set || part.Points > 0)
		return guessed, part.Set && !guessed
	}
	guessed = part.Guessed && (!part.EverSet || part.Spent > 0)
	credited := !part.Abandoned || rd.Start.Scoring == secondScoring
	return guessed && rd.format.countsFor(part), part.EverSet && credited
}

func (rd *round) gamePart(part table.Part) view.GamePart {
	guessed, set := rd.roles(part)
	line := view.Line{Set: !guessed, AlsoSet: guessed && set, Points: part.Points, Guesses: part.Spent, Time: part.Thought}
	return view.GamePart{Seat: part.Seat, Line: line, Counts: guessed || set}
}

func (rd *round) sumWith(s sum, part table.Part) sum {
	if rd.Absent[part.Seat] {
		return s
	}
	guessed, set := rd.roles(part)
	s.Set = s.Set || set
	setInVain := part.EverSet && part.Abandoned && rd.Start.Scoring == currentScoring
	s.Started = s.Started || guessed || set || setInVain || part.Moved
	if !guessed {
		return s
	}
	s.Games = s.Games.with(part.Points, set)
	s.Guesses += part.Spent
	s.Time += part.Thought
	s.Effort.Games++
	if part.Points > 0 {
		s.Effort.Solved++
		s.Effort.Guesses += part.Spent
		s.Effort.WorstGuesses = max(s.Effort.WorstGuesses, part.Spent)
	}
	return s
}

// sumOf returns a seat's sum, with its games so far: at its table, and at any that it has been moved from.
func (rd *round) sumOf(n rules.Seat) sum {
	s := rd.Sheet[n]
	if t := rd.liveTableOf(n); t != nil {
		s = rd.sumWith(s, t.Part(n))
	}
	for _, number := range rd.MovedFrom[n] {
		if t := rd.Tables[number]; t != nil && !t.Over() && number != rd.SitsAt[n] {
			s = rd.sumWith(s, t.Part(n))
		}
	}
	return s
}

// averaged returns a line with the average over the games that were guessed in. A seat that has
// neither guessed nor set has no line.
func (s sum) averaged() (line view.Line, scored bool) {
	guessed := s.Effort.Games > 0
	line = view.Line{Set: !guessed, AlsoSet: guessed && s.Games.Whole == 0, Points: s.Games.average(), Guesses: s.Guesses, Time: s.Time}
	return line, guessed || s.Set
}

// lineOf returns a seat's score in the round so far, if it has one.
func (rd *round) lineOf(n rules.Seat) (line view.Line, scored bool) {
	if rd.FalseStart && rd.Start.Scoring != firstScoring {
		return view.Line{}, false
	}
	return rd.format.line(rd, n, rd.sumOf(n))
}

// effortOf returns how far a seat has got in the round, if it has started.
func (rd *round) effortOf(n rules.Seat) (effort view.Effort, started bool) {
	s := rd.sumOf(n)
	s.Effort.Done = rd.format.done(rd, n, s)
	return s.Effort, s.Started
}

// attendedTables reports whether a seat has been at a round of many tables: at one of them, or watching.
func (rd *round) attendedTables(n rules.Seat) bool {
	seated := rd.SitsAt[n] != view.ClassTable && !rd.isAbsent(n)
	return seated || rd.classTable() == nil && rd.hasCome(n)
}

// played returns how everybody has done in a round.
func (s *State) played(rd *round) view.Played {
	p := view.Played{
		Terms: rd.terms(), Lesson: rd.Lesson, Started: rd.Started, Over: rd.Over, FalseStart: rd.FalseStart,
		Lines: map[rules.Seat]view.Line{}, Efforts: map[rules.Seat]view.Effort{},
		LastSeat: s.seats.next() - 1, After: rd.After, CatchesUp: rd.Start.CatchesUp, Cup: rd.Bracket,
	}
	if !rd.isCup() {
		p.SetFor = rd.Start.Seats
	}
	for n := view.Host; n <= p.LastSeat; n++ {
		if line, scored := rd.lineOf(n); scored {
			p.Lines[n] = line
		}
		if effort, started := rd.effortOf(n); started {
			p.Efforts[n] = effort
		} else if rd.attendedTables(n) {
			p.Idle = append(p.Idle, n)
		}
	}
	return p
}
