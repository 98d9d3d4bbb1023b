package rules

import "slices"

// A Puzzle is a position that takes one answer. It is plain data, and says only what is particular
// to its game: answers, hints and points go the same way in all.
type Puzzle interface {
	// Check fails for a stored puzzle that has been damaged.
	Check() error
	// Judge reports whether a move is a right answer. One that is no answer gets a *Refusal.
	Judge(Move) (right bool, err error)
	// HasSteps is quick, and reports whether Steps would return any. Those are the reasoning that leads to an answer.
	HasSteps() bool
	Steps() []Deduction
	// Board and Hand return the game's own types.
	Board(PuzzleBoard) any
	Hand(Role, Attempted) any
}

// A Deduction is one step of the reasoning in a puzzle, in its game's own type.
type Deduction = any

// HintMove is the move that shows a guesser the next step of a puzzle.
const HintMove = "hint"

// These are what a right first answer earns.
const (
	UnaidedPoints = 100
	HintedPoints  = 50
)

// MostAnswers is how often a guesser may try one puzzle.
const MostAnswers = 10

// A PuzzleBoard is what anyone may know of the answers to a puzzle.
type PuzzleBoard struct {
	Level    int    `json:"-"` // 0 unless the puzzle was made for a ladder
	Over     bool   `json:"-"`
	Guessers []Seat `json:"guessers"`
	Answered []Seat `json:"answered"`
	// Split counts the first answers, the commonest first. It is empty until the game is over.
	Split []AnswerCount `json:"split"`
}

// An AnswerCount is how many guessers gave an answer first.
type AnswerCount struct {
	Answer
	Count int `json:"count"`
}

// An Answer is one try at a puzzle.
type Answer struct {
	Value string `json:"value"`
	Right bool   `json:"right"`
}

// An Attempt is one guesser's play in a puzzle.
type Attempt struct {
	Answers []Answer `json:"answers"`
	Hints   int      `json:"hints"`
	Hinted  bool     `json:"hinted"` // a hint came before the first answer
	Points  int      `json:"points"`
	MayHint bool     `json:"may_hint"`
	// HintIsLast is set if the guesser has taken a hint since their last answer.
	HintIsLast bool `json:"-"`
}

// Solved reports whether any of the answers was right.
func (a Attempt) Solved() bool { return len(a.Answers) > 0 && a.Answers[len(a.Answers)-1].Right }

// Open reports whether the puzzle would take another answer.
func (a Attempt) Open() bool { return !a.Solved() && len(a.Answers) < MostAnswers }

// Posed is embedded in the Board of a game that has puzzles.
type Posed struct {
	Puzzle *PuzzleBoard `json:"puzzle,omitempty"` // nil in an ordinary game
}

// AsPuzzle returns the Puzzle field, for code that serves every game.
func (p Posed) AsPuzzle() *PuzzleBoard { return p.Puzzle }

// Attempted is embedded in the Hand of a game that has puzzles.
type Attempted struct {
	Attempt Attempt     `json:"attempt,omitzero"`
	Steps   []Deduction `json:"steps,omitzero"` // those that hints have shown
}

// AsAttempted gives these fields to code that serves every game.
func (a Attempted) AsAttempted() Attempted { return a }

// A PuzzleReview is the Findings of a puzzle, in any game.
type PuzzleReview struct {
	Steps    []Deduction       `json:"steps"`
	Attempts []ReviewedAttempt `json:"attempts"`
}

// A ReviewedAttempt is the play of a guesser who answered.
type ReviewedAttempt struct {
	Seat Seat `json:"seat"`
	Attempt
}

// ReviewPuzzle is a Rulebook's Review for a puzzle that random play gets right by some chance. It rates first answers that had no hint.
func ReviewPuzzle(puzzle Puzzle, board *PuzzleBoard, chance float64, hands map[Seat]any) Review {
	found := PuzzleReview{Steps: Share(puzzle.Steps()), Attempts: []ReviewedAttempt{}}
	skills := map[Seat]Skill{}
	var boards []ReviewedBoard
	for _, seat := range board.Answered {
		attempt := hands[seat].(interface{ AsAttempted() Attempted }).AsAttempted().Attempt
		found.Attempts = append(found.Attempts, ReviewedAttempt{seat, attempt})
		var reasoning Reasoning
		if !attempt.Hinted {
			right := attempt.Answers[0].Right
			reasoning.Add(Worth(right), chance, 1)
			reasoning.Count(right)
		}
		skill := reasoning.Skill()
		skill.Rated, skill.Puzzle, skill.Level = !attempt.Hinted && chance < 1, true, board.Level
		skills[seat] = skill
		played := ReviewedBoard{Seats: []Seat{seat}}
		played.Note(WrongAnswer, !attempt.Answers[0].Right)
		boards = append(boards, played)
	}
	return Review{Findings: found, Skills: skills, FindingsFor: found.onlyFor, Boards: boards}
}

func (r PuzzleReview) onlyFor(seat Seat) any {
	r.Attempts = slices.DeleteFunc(slices.Clone(r.Attempts), func(a ReviewedAttempt) bool { return a.Seat != seat })
	return r
}
