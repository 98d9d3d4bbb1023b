package rules

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Position is a secret, and whatever is on the board already. It is the first fact of a game
// that the computer sets, and only that game can read it. With something on the board it is a Puzzle.
type Position struct {
	Kind string          `json:"kind"`
	Data json.RawMessage `json:"data"`
}

// Positions say how a rulebook's games can start from a Position.
type Positions struct {
	// Read returns the position that a person has written. One that cannot be played gets a *Refusal.
	Read func(text string, s Settings, rng *rand.Rand) (Position, error)
	// Levels is the height of the game's ladder, or 0 if it has none.
	Levels int
	// Make returns a new puzzle of a level from 1 to Levels. It can take some milliseconds.
	Make func(level int, rng *rand.Rand) Position
	// Daily is the level of the puzzle of the day, or 0 if the game has none.
	Daily int
	// Pad returns the keys that a position is written with, and how many of them make one of its words.
	Pad func(Settings) (keys []string, perWord int)
	// Appraise judges the Board of a puzzle that somebody has written. It can take some milliseconds.
	Appraise func(board any) Appraisal
}

// An Appraisal says how good a puzzle is.
type Appraisal struct {
	Answers int // how many are right
	Level   int // the level of the ladder that it is most like, or 0 if it is like none
}

// A Shown puzzle is its Board before anybody has answered, and once the answer is out.
type Shown struct{ Posed, Solved any }

// Show returns the boards of a position that IsPuzzle, away from any room.
func (b Rulebook) Show(p Position) (shown Shown, err error) {
	g := b.New(Nobody, nil)
	if err := g.Apply(Event(p)); err != nil {
		return shown, err
	}
	shown.Posed = g.Public()
	err = g.Apply(Fact(kindEnded, struct{}{}))
	shown.Solved = g.Public()
	return shown, err
}

const kindPosed = "posed"

type posed struct {
	Level  int             `json:"level,omitempty"`
	Puzzle json.RawMessage `json:"puzzle"`
}

// IsPuzzle reports whether the position has something on the board.
func (p Position) IsPuzzle() bool { return p.Kind == kindPosed }

// Pose returns the position of a puzzle, which must be plain data. Its level is 0 unless it was made for a ladder.
func Pose(puzzle any, level int) Position {
	return Position(Fact(kindPosed, posed{Level: level, Puzzle: Fact(kindPosed, puzzle).Data}))
}

// OrPuzzle returns a Rulebook's New. Its games are ordinary ones, unless their first fact poses a puzzle of the type P.
func OrPuzzle[P Puzzle](ordinary func(Seat, Settings) Game) func(Seat, Settings) Game {
	return func(setter Seat, s Settings) Game { return &posable[P]{Game: ordinary(setter, s)} }
}

type posable[P Puzzle] struct{ Game }

func (g *posable[P]) Apply(e Event) error {
	if e.Kind != kindPosed {
		return g.Game.Apply(e)
	}
	return Decode(e, func(e posed) error {
		return Decode(Event{Kind: kindPosed, Data: e.Puzzle}, func(puzzle P) error {
			g.Game = newPuzzleGame(puzzle, e.Level)
			return puzzle.Check()
		})
	})
}

// Misstep makes the game a Coach if the ordinary one is.
func (g *posable[P]) Misstep(s Seat) Misstep {
	if coach, ok := g.Game.(Coach); ok {
		return coach.Misstep(s)
	}
	return Misstep{}
}

// Deductions makes the game a Reasoner.
func (g *posable[P]) Deductions() int {
	if puzzle, ok := g.Game.(*puzzleGame); ok {
		return len(puzzle.steps())
	}
	return 0
}

// ForPuzzles returns the rulebook with the smaller sizes that only puzzles may have.
func (b Rulebook) ForPuzzles() Rulebook {
	options := make([]Option, len(b.Options))
	for i, o := range b.Options {
		if o.MinInPuzzle > 0 {
			o.Min = o.MinInPuzzle
		}
		options[i] = o
	}
	b.Options = options
	return b
}

// Shaping returns the options that say which positions can be written, with the sizes that puzzles may have.
func (b Rulebook) Shaping() []Option {
	return slices.DeleteFunc(b.ForPuzzles().Options, func(o Option) bool { return !o.Shapes })
}

// Tap returns a position's text after a key of its Pad. It ignores anything else.
func (b Rulebook) Tap(text, key string, s Settings) string {
	keys, perWord := b.Positions.Pad(s)
	switch whole, _ := b.WholeWords(text, s); {
	case !slices.Contains(keys, key):
		return text
	case perWord == 1 || whole == text:
		return strings.TrimSpace(text + " " + key)
	}
	return text + key
}

// RubOut returns a position's text without its last key.
func (b Rulebook) RubOut(text string, s Settings) string {
	if _, perWord := b.Positions.Pad(s); perWord == 1 {
		return text[:max(0, strings.LastIndex(text, " "))]
	}
	return strings.TrimSpace(text[:max(0, len(text)-1)])
}

// WholeWords leaves out of a position's text a last word that is still being tapped.
func (b Rulebook) WholeWords(text string, s Settings) (whole string, all bool) {
	last := strings.LastIndex(text, " ")
	if _, perWord := b.Positions.Pad(s); len(text)-last-1 >= perWord {
		return text, true
	}
	return text[:max(0, last)], text == ""
}
