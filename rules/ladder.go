package rules

// RunToClimb is how many right answers in a row raise a pupil who has missed before.
const RunToClimb = 3

// A Rung is where a pupil stands on a game's ladder. It is stored as it is.
type Rung struct {
	Level  int  `json:"level"`
	Run    int  `json:"run,omitempty"`    // right answers in a row at this level
	Missed bool `json:"missed,omitempty"` // the pupil has been wrong on this ladder
}

// FirstRung is where everybody starts.
func FirstRung() Rung { return Rung{Level: 1} }

// After returns the rung that follows a first answer without a hint, on a ladder of so many levels.
// Every right answer goes up until the first miss, so that a pupil soon finds their level. From then
// on, three up to one down settles where about four answers in five are right.
func (r Rung) After(right bool, levels int) Rung {
	switch {
	case !right:
		return Rung{Level: max(1, r.Level-1), Missed: true}
	case r.Level >= levels:
		r.Run = min(r.Run+1, RunToClimb)
	case !r.Missed || r.Run+1 >= RunToClimb:
		r.Level, r.Run = r.Level+1, 0
	default:
		r.Run++
	}
	return r
}
