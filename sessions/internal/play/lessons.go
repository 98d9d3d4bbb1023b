package play

import (
	"slices"
	"time"

	"guessroom/sessions/view"
)

// lessons are a room's lessons, the present one last. A room starts in its first.
type lessons []lesson

type lesson struct {
	view.Lesson
	Before int // how many rounds had been started before the lesson
}

func newLessons() lessons { return lessons{{Lesson: view.Lesson{Number: 1}}} }

func (l lessons) present() *lesson { return &l[len(l)-1] }

// includes reports whether a round was started in the present lesson.
func (l lessons) includes(rd *round) bool { return rd.number() > l.present().Before }

// of returns the number of the lesson in which a round was started.
func (l lessons) of(rd *round) int {
	later, _ := slices.BinarySearchFunc(l, rd.number(), func(l lesson, round int) int { return l.Before - round })
	return later
}

// date notes when a round starts, given how many had started before it.
func (l lessons) date(started int, at time.Time) {
	if l.present().Before == started {
		l.present().Began = at
	}
}

// begin adds a lesson, given how many rounds have been started. It reports false, and adds
// none, if the present lesson has had no round.
func (l *lessons) begin(started int) bool {
	if l.present().Before == started {
		return false
	}
	*l = append(*l, lesson{Lesson: view.Lesson{Number: len(*l) + 1}, Before: started})
	return true
}
