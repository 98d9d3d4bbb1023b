package play

import (
	"guessroom/rules"
	"guessroom/sessions"
)

// A rehearsal is a Start as it would go if no round were live in class. Its decision is never stored.
type rehearsal struct{ Start }

func (r rehearsal) decide(d *draft) error { return r.begin(d, false) }

// withoutPuzzles returns the situation for a rehearsal, which must take no made puzzle from the stock.
func (s situation) withoutPuzzles() situation {
	s.Puzzle = func(string, int) rules.Position { return rules.Position{} }
	return s
}

// Rehearsal returns a command that asks for the same made puzzles as another, unless that is sure to need none.
func (s *State) Rehearsal(m Moment, who sessions.ID, c Command) (_ Command, needsPuzzles bool) {
	start, _ := c.(Start)
	if o, ok := c.(Order); ok {
		number := map[string]int{"next_step": s.comingFor(who), "go_to_step": o.Number}[o.Action]
		step, _ := s.teaching.Numbered(number)
		start = s.at(m).startOf(step)
	}
	return rehearsal{start}, start.Options[optionLevel]+start.Options[optionCatchUp] != ""
}
