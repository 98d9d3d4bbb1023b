package mastermind

import "guessroom/rules"

// These are the least Quality of a strong guess and of a useful one.
const (
	StrongGuess = 0.9
	UsefulGuess = 0.7
)

// The slips in an ordinary game.
const (
	RuledOut      rules.Slip = "ruled out"      // an earlier row had ruled the guess out, and it was no strong test
	NarrowOpening rules.Slip = "narrow opening" // the first guess could tell little
)

// SlipAt returns the slip in a guess, from 0, or "" if there is none.
func (s ReviewedSide) SlipAt(guess int) rules.Slip {
	switch g := s.Guesses[guess]; {
	case g.RuledOutBy > 0 && g.Quality < StrongGuess:
		return RuledOut
	case guess == 0 && g.Quality < UsefulGuess && g.Complete < len(g.Code):
		return NarrowOpening
	}
	return ""
}

func (r Review) boards() (boards []rules.ReviewedBoard) {
	for _, side := range r.Sides {
		board := rules.ReviewedBoard{Seats: side.Seats}
		for i := range side.Guesses {
			slip := side.SlipAt(i)
			board.Note(slip, slip != "")
		}
		if len(side.Guesses) > 0 {
			boards = append(boards, board)
		}
	}
	return boards
}
