package mastermind

import "guessroom/rules"

// Misstep makes the game a rules.Coach.
func (g *game) Misstep(s rules.Seat) rules.Misstep {
	guesses := g.boards.of(g.roster.Side(s)).guesses
	codes := make([]string, len(guesses))
	for i, guess := range guesses {
		codes[i] = guess.Code
	}
	return Contradiction(guesses, codes, func(try int) int { return try })
}

// Contradiction finds the first clue that the last two tries or more could not have fitted.
// known says how many of the clues had been given before a try, from 0.
func Contradiction(clues []Guess, tries []string, known func(try int) int) rules.Misstep {
	for i, clue := range clues {
		run := 0
		for try := len(tries) - 1; try >= 0 && i < known(try) && score(tries[try], clue.Code) != clue.Feedback; try-- {
			run++
		}
		if run >= rules.MisstepMoves {
			return rules.Misstep{Moves: run, Clue: i + 1}
		}
	}
	return rules.Misstep{}
}
