package play

// A lesson is the run of rounds over which the scoreboard now counts. A room starts in its first.
type lesson struct {
	Number int
	Before int // how many rounds had been started before the lesson
}

// includes reports whether a round was started in the lesson.
func (l lesson) includes(rd *round) bool { return rd.Lesson == l.Number }
