package rules

import "math"

// A Skill tells a guesser's reasoning from their luck.
type Skill struct {
	// Skill is 0 on average for random play, and 100 for the best. Play that is worse than random goes down to -100.
	Skill float64 `json:"skill"`
	Luck  float64 `json:"luck"`  // what came, less what could be expected, in the game's own unit
	Rated bool    `json:"rated"` // there was enough play to judge by
	// Moves counts those that had something to go by, and Fitted those of them that fitted what was known.
	Moves  int `json:"moves"`
	Fitted int `json:"fitted"`
	// Puzzle is set for an answer to a puzzle, and Level if that was made for a ladder.
	Puzzle bool `json:"puzzle,omitempty"`
	Level  int  `json:"level,omitempty"`
}

// WholeSkill rounds a skill, or an average of skills, as every page and file shows it.
func WholeSkill(skill float64) int { return int(math.RoundToEven(skill)) }

// EnoughMoves is how many guesses, calls or puzzles show reasoning rather than chance.
const EnoughMoves = 3

// Reasoning adds a guesser's moves up to a Skill. The zero value has none.
type Reasoning struct {
	gained, most  float64 // what the moves were worth beyond random ones, and what the best would have been
	moves, fitted int
}

// Add takes what a move was worth, beside what a random move is worth on average and what the best is.
func (r *Reasoning) Add(worth, random, best float64) {
	r.gained += worth - random
	r.most += best - random
}

// Count takes a move that had something to go by.
func (r *Reasoning) Count(fitted bool) {
	r.moves++
	if fitted {
		r.fitted++
	}
}

// Skill returns the skill that the moves show. Its caller fills in Luck and Rated.
func (r *Reasoning) Skill() Skill {
	skill := Skill{Moves: r.moves, Fitted: r.fitted}
	if r.most > 0 {
		skill.Skill = max(-100, min(100, 100*r.gained/r.most))
	}
	return skill
}

// Worth returns 1 for a move that is right, and otherwise 0.
func Worth(right bool) float64 {
	if right {
		return 1
	}
	return 0
}
