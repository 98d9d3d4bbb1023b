package room

import (
	"slices"
	"time"
)

// A Lesson is a run of rounds, over which the scoreboard counts from zero. A room starts
// in its first.
type Lesson struct {
	Number int
	Began  time.Time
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

// applyLessonBegan only moves the date of a lesson in which no round has been started.
func (s *state) applyLessonBegan(at time.Time) {
	past := s.lessons
	if s.lesson().before == s.rounds {
		past = past[:len(past)-1]
	}
	s.lessons = append(slices.Clip(past), Lesson{Number: len(past) + 1, Began: at, before: s.rounds})
	for i := range s.seats {
		s.seats[i].lessonTally = tally{}
	}
	s.pastTeams, s.teamScore = s.lineUps(), nil
	s.front, s.finished, s.switches.subject, s.roundsCounted = nil, false, subject{}, 0
}
