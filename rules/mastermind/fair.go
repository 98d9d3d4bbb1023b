package mastermind

import (
	"slices"
	"sync"

	"guessroom/rules"
)

// Boards that are open where that is fair show all that can help no side that is still playing.

// showFairly fills in as much of a side's board as its rivals may see. Scrambles of one code share
// its pattern of repeats, of which any row and even its pins tell something. So the rows are held
// back until every rival's own have settled that pattern.
func (g *game) showFairly(shown *Side, sides []rules.Side) {
	b := g.boards.of(shown.ID)
	wouldLearn := func(rival rules.Side) bool {
		theirs := g.boards.of(rival.ID)
		switch {
		case rival.ID == shown.ID || g.done(theirs) || b.target != "" || theirs.target != "":
			return false
		case g.scrambles:
			return !g.noRepeats && (theirs.knowsPattern == nil || !theirs.knowsPattern())
		}
		return true
	}
	switch {
	case slices.ContainsFunc(sides, wouldLearn):
		shown.Held, shown.Feedback, shown.Left = len(b.guesses), []Feedback{}, nil
	case b.solved && !g.duel: // No code is out before the game is over.
		shown.Guesses = rules.Share(b.guesses[:len(b.guesses)-1])
	default:
		shown.Guesses = rules.Share(b.guesses)
	}
}

// settlesPattern returns a function that reports whether all the codes that fit some guesses have
// one pattern of repeats. In a game that is too large to search, it never does.
func settlesPattern(size Size, guesses []Guess) func() bool {
	return sync.OnceValue(func() bool {
		if !size.Searched() {
			return false
		}
		codes := NewField(size, guesses).codes
		return !slices.ContainsFunc(codes, func(code Packed) bool {
			return !slices.Equal(shapeOf(code.text(size.Length)), shapeOf(codes[0].text(size.Length)))
		})
	})
}
