package mastermind

import (
	"math/rand/v2"
	"slices"
	"strings"

	"guessroom/rules"
)

// The smallest puzzle, and the most rows in one.
const (
	leastPegs   = 2
	leastColors = 3
	MostRows    = 20
)

// A Puzzle is some rows with their pins. Any code that fits them all is right, as its own Code does.
type Puzzle struct {
	Size
	Code string  `json:"code"`
	Rows []Guess `json:"rows"`
}

// NewPuzzle scores some rows against a code. All must be valid at the size.
func NewPuzzle(size Size, code string, rows ...string) Puzzle {
	p := Puzzle{Size: size, Code: code}
	for _, row := range rows {
		p.Rows = append(p.Rows, Guess{Code: row, Feedback: score(code, row)})
	}
	return p
}

// AsPosed returns the puzzle that a Board shows. Until the game is over it has no Code.
func (b Board) AsPosed() Puzzle { return Puzzle{Size: b.Size, Code: b.Code, Rows: b.Given} }

// readPosition takes the code and then any rows, with spaces between. A puzzle has as many pegs as its code.
func readPosition(text string, s rules.Settings, _ *rand.Rand) (rules.Position, error) {
	const refusal = "bad_puzzle"
	size := sizeIn(s)
	code, rest, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	rows := strings.Fields(rest)
	if len(rows) > 0 && len(code) >= leastPegs && len(code) <= mostPegs {
		size.Length = len(code)
	}
	if err := size.checkCode(refusal, code); err != nil {
		return rules.Position{}, err
	}
	switch {
	case len(rows) == 0 && checkSize(size.Length, size.Colors) != nil:
		return rules.Position{}, rules.BadInput.Refuse(refusal, "A game that small must be a puzzle, so give some rows after the code.")
	case len(rows) == 0:
		return rules.Position(rules.Fact(kindSet, codeSet{Code: code})), nil
	case len(rows) > MostRows:
		return rules.Position{}, rules.BadInput.Refuse(refusal, "The most rows that a puzzle can have is %d.", MostRows)
	case slices.Contains(rows, code):
		return rules.Position{}, rules.BadInput.Refuse(refusal, "One of the puzzle’s rows is its code, so there is nothing to work out.")
	}
	if i := slices.IndexFunc(rows, func(row string) bool { return !valid(row, size.Length, size.Colors) }); i >= 0 {
		return rules.Position{}, rules.BadInput.Refuse(refusal, "Row %[1]d must be as long as the code, with digits from 0 to %[2]d.", i+1, size.Colors-1)
	}
	return rules.Pose(NewPuzzle(size, code, rows...), 0), nil
}

// Check fails unless the size can be played, and the code and rows are of that size.
func (p Puzzle) Check() error {
	if p.Length < leastPegs || p.Length > mostPegs || p.Colors < leastColors || p.Colors > mostColors || len(p.Rows) > MostRows {
		return ErrSize
	}
	if p.checkCode("", p.Code) != nil || slices.ContainsFunc(p.Rows, func(row Guess) bool { return !row.Possible(p.Size) }) {
		return ErrInvalid
	}
	return nil
}

// Judge takes a guess.
func (p Puzzle) Judge(m rules.Move) (right bool, err error) {
	if m.Name != "guess" {
		return false, rules.BadInput.Refuse("bad_move", "The moves in this puzzle are %s.", rules.AllOf{"guess", rules.HintMove})
	}
	if err := p.checkCode("bad_guess", m.Value); err != nil {
		return false, err
	}
	return p.Slip(m.Value).Row == 0, nil
}

// A Slip is why an answer cannot be the code. It is zero for one that can.
type Slip struct {
	Row   int      `json:"row"`   // the first that the answer does not fit, from 1
	Would Feedback `json:"would"` // that row's pins, if the answer were the code
}

// Slip explains an answer. It is zero for one that is not even a code of the puzzle's size.
func (p Puzzle) Slip(answer string) Slip {
	if !valid(answer, p.Length, p.Colors) {
		return Slip{}
	}
	for i, row := range p.Rows {
		if would := score(answer, row.Code); would != row.Feedback {
			return Slip{Row: i + 1, Would: would}
		}
	}
	return Slip{}
}

// Board has the code once the game is over.
func (p Puzzle) Board(answers rules.PuzzleBoard) any {
	b := Board{Size: p.Size, Limit: 1, CodeSet: true, Sides: []Side{}, Guesses: []Guess{}, Proposals: rules.Vote{}, Given: rules.Share(p.Rows)}
	b.Puzzle = &answers
	if answers.Over {
		b.Code = p.Code
	}
	return b
}

// Hand has no guesses, since an answer gets no pins.
func (p Puzzle) Hand(role rules.Role, a rules.Attempted) any {
	return Hand{
		Role: role, Solved: a.Attempt.Solved(), Done: len(a.Attempt.Answers) > 0, Attempted: a,
		Guesses: []Guess{}, Proposals: rules.Vote{}, Boards: []OpenBoard{},
	}
}

func reviewPuzzle(b Board, hands map[rules.Seat]any) rules.Review {
	chance := float64(NewHint(b.Size, b.Given).Count().Remaining) / float64(b.Codes())
	return rules.ReviewPuzzle(b.AsPosed(), b.Puzzle, chance, hands)
}
