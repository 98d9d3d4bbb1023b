package room

import (
	"slices"
	"time"

	"guessroom/sessions/view"
)

// A Lesson is a run of rounds, over which the scoreboard counts from zero. A room starts
// in its first.
type Lesson struct {
	view.Lesson
	before int // how many rounds had been started
}

func (s *state) lesson() Lesson { return s.lessons[len(s.lessons)-1] }

// inLesson reports whether a round was started in the present one.
func (s *state) inLesson(rd *round) bool { return rd.Round > s.lesson().before }

// lessonOf returns the number of the one in which a round was started.
func (s *state) lessonOf(round int) int {
	later, _ := slices.BinarySearchFunc(s.lessons, round, func(l Lesson, round int) int { return l.before - round })
	return later
}

func (r *Room) newLesson(d *draft, _ Order) error {
	if r.live() {
		return errRoundLive()
	}
	d.room(kindLessonBegan, struct{}{})
	return nil
}

// dateLesson goes before a round is counted as started.
func (s *state) dateLesson(at time.Time) {
	if s.lesson().before == s.rounds {
		s.lessons = slices.Clone(s.lessons)
		s.lessons[len(s.lessons)-1].Began = at
	}
}

func (s *state) applyLessonBegan() {
	if s.lesson().before == s.rounds { // the present one is still new
		return
	}
	s.lessons = append(slices.Clip(s.lessons), Lesson{Lesson: view.Lesson{Number: len(s.lessons) + 1}, before: s.rounds})
	for i := range s.seats {
		s.seats[i].lessonTally = tally{}
	}
	s.pastTeams, s.teamScore = s.lineUps(), nil
	s.front, s.finished, s.switches.subject, s.roundsCounted = nil, false, subject{}, 0
}
