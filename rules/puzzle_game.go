package rules

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	kindAnswered = "answered"
	kindHinted   = "hinted"
	kindEnded    = "ended"
)

// A Verdict is the fact of an answer.
type Verdict struct {
	Seat Seat `json:"seat"`
	Answer
	First  bool `json:"first,omitempty"`
	Hinted bool `json:"hinted,omitempty"`
	Points int  `json:"points,omitempty"`
}

// FirstVerdict finds a first answer to a puzzle among the events of a move.
func FirstVerdict(events []Event) (verdict Verdict, found bool) {
	if i := slices.IndexFunc(events, func(e Event) bool { return e.Kind == kindAnswered }); i >= 0 {
		_ = Decode(events[i], func(v Verdict) error { verdict = v; return nil }) // Decide has just encoded it
	}
	return verdict, verdict.First
}

type hinted struct {
	Seat Seat `json:"seat"`
}

// A puzzleGame has each guesser answer one puzzle alone.
type puzzleGame struct {
	puzzle   Puzzle
	level    int
	steps    func() []Deduction
	roster   *Roster
	attempts map[Seat]Attempt
	over     bool
}

func newPuzzleGame(puzzle Puzzle, level int) *puzzleGame {
	return &puzzleGame{puzzle: puzzle, level: level, steps: sync.OnceValue(puzzle.Steps), roster: NewRoster(Nobody, nil), attempts: map[Seat]Attempt{}}
}

func (g *puzzleGame) Decide(m Move, _ *rand.Rand) ([]Event, error) {
	attempt := g.attempts[m.Seat]
	switch {
	case g.over:
		return nil, RoundOver()
	case m.Seat == Nobody:
		return g.decideForRoom(m)
	case g.roster.Role(m.Seat) != Guesser:
		return nil, NotYours.Refuse("not_guesser", "You are not guessing in this round.")
	case !attempt.Open():
		return nil, NotNow.Refuse("solved", "You have finished this puzzle.")
	case m.Name == HintMove && attempt.Hints >= len(g.steps()):
		return nil, NotNow.Refuse("no_hint", "This puzzle has no more hints.")
	case m.Name == HintMove:
		return []Event{Fact(kindHinted, hinted{m.Seat})}, nil
	}
	right, err := g.puzzle.Judge(m)
	if err != nil {
		return nil, err
	}
	verdict := Verdict{Seat: m.Seat, Answer: Answer{m.Value, right}, First: len(attempt.Answers) == 0, Hinted: attempt.Hinted}
	switch {
	case !right || !verdict.First:
	case verdict.Hinted:
		verdict.Points = HintedPoints
	default:
		verdict.Points = UnaidedPoints
	}
	return []Event{Fact(kindAnswered, verdict)}, nil
}

func (g *puzzleGame) decideForRoom(m Move) ([]Event, error) {
	switch m.Name {
	case Advance, End:
		return []Event{Fact(kindEnded, struct{}{})}, nil
	case HandOver:
		return nil, NotNow.Refuse("bad_setter", "A puzzle has no setter to change.")
	}
	return g.roster.Decide(m, false)
}

func (g *puzzleGame) Apply(e Event) error {
	switch e.Kind {
	case kindAnswered:
		return Decode(e, g.answered)
	case kindHinted:
		return Decode(e, g.hinted)
	case kindEnded:
		g.over = true
		return nil
	}
	return g.roster.Apply(e)
}

var errNoGuesser = errors.New("the seat has never been a guesser")

func (g *puzzleGame) answered(e Verdict) error {
	if g.roster.Side(e.Seat) == 0 {
		return errNoGuesser
	}
	attempt := g.attempts[e.Seat]
	attempt.Answers = append(slices.Clip(attempt.Answers), e.Answer)
	attempt.Points += e.Points
	attempt.HintIsLast = false
	g.attempts[e.Seat] = attempt
	return nil
}

func (g *puzzleGame) hinted(e hinted) error {
	if g.roster.Side(e.Seat) == 0 {
		return errNoGuesser
	}
	attempt := g.attempts[e.Seat]
	attempt.Hints++
	attempt.HintIsLast = true
	attempt.Hinted = attempt.Hinted || len(attempt.Answers) == 0
	g.attempts[e.Seat] = attempt
	return nil
}

func (g *puzzleGame) hasAnswered(s Seat) bool { return len(g.attempts[s].Answers) > 0 }

// Status has the game end once all have answered. Somebody who plays alone can first try again.
func (g *puzzleGame) Status() Status {
	guessers := g.roster.Guessers()
	step := Step{Number: 1, Awaited: slices.DeleteFunc(slices.Clone(guessers), g.hasAnswered)}
	settled := len(guessers) > 0 && len(step.Awaited) == 0
	step.Auto = settled && (len(guessers) > 1 || !g.attempts[guessers[0]].Open())
	status := g.roster.Status(g.over, []Step{step}, func(side int) (points, spent int) {
		attempt := g.attempts[Seat(side)]
		return attempt.Points, len(attempt.Answers)
	})
	for i, result := range status.Results {
		status.Results[i].Done = g.hasAnswered(result.Seat)
	}
	status.Settled, status.Puzzle, status.Level = settled, true, g.level
	return status
}

func (g *puzzleGame) Public() any {
	board := PuzzleBoard{Level: g.level, Over: g.over, Guessers: []Seat{}, Answered: []Seat{}, Split: []AnswerCount{}}
	for _, side := range g.roster.Shown(func(side int) bool { return g.over && g.hasAnswered(Seat(side)) }) {
		seat := side.Seats[0]
		board.Guessers = append(board.Guessers, seat)
		if g.hasAnswered(seat) {
			board.Answered = append(board.Answered, seat)
		}
	}
	if g.over {
		board.Split = g.split(board.Answered)
	}
	return g.puzzle.Board(board)
}

func (g *puzzleGame) split(seats []Seat) []AnswerCount {
	split := []AnswerCount{}
	for _, seat := range seats {
		first := g.attempts[seat].Answers[0]
		i := slices.IndexFunc(split, func(c AnswerCount) bool { return c.Answer == first })
		if i < 0 {
			i, split = len(split), append(split, AnswerCount{Answer: first})
		}
		split[i].Count++
	}
	// Equal counts go by the answer, since the order of joining would tell whose each is.
	slices.SortFunc(split, func(a, b AnswerCount) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Value, b.Value)) })
	return split
}

func (g *puzzleGame) Private(s Seat) any {
	attempt, role := g.attempts[s], g.roster.Role(s)
	attempt.Answers = Share(attempt.Answers)
	attempt.MayHint = role == Guesser && !g.over && attempt.Open() && g.puzzle.HasSteps()
	shown := []Deduction{}
	if attempt.Hints > 0 { // The puzzle is solved only once somebody has asked for a hint.
		steps := g.steps()
		shown = Share(steps[:min(attempt.Hints, len(steps))])
		attempt.MayHint = attempt.MayHint && attempt.Hints < len(steps)
	}
	return g.puzzle.Hand(role, Attempted{Attempt: attempt, Steps: shown})
}
