package room

import (
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
)

// Progress is how pupils have done, lesson by lesson.
type Progress struct {
	Lessons []Lesson // those with a round that counts
	Pupils  []PupilProgress
	// Class has the mean Skill of each lesson. It is nil for a pupil, who could work out another's from it.
	Class []Mean
	// Unrated counts the finished rounds whose reviews were not ready in time.
	Unrated int
}

// PupilProgress has a Mark for each of the Lessons.
type PupilProgress struct {
	Seat  rules.Seat
	Name  string
	Marks []Mark
}

// A Mark is one pupil's part in one lesson and its homework.
type Mark struct {
	Attendance Attendance
	Homework   Handed // the least of the lesson's
	Scored     bool   // they have Points
	Points     int    // as on that lesson's scoreboard
	Skill      Mean   // over the rounds that rate them
	Reviews    []int  // the rounds in which they have one
}

// A Mean is of N values. Without any, it has no Value.
type Mean struct {
	Value float64
	N     int
}

func (m Mean) with(value float64) Mean {
	return Mean{Value: (float64(m.N)*m.Value + value) / float64(m.N+1), N: m.N + 1}
}

// Attendance is empty if there was no round in class, or the pupil had not joined the class yet.
type Attendance string

// The kinds of Attendance.
const (
	Attended Attendance = "present"
	Absent   Attendance = "absent"
)

// Handed is how far somebody has got with a round. In a Mark, it is empty if no homework was set for them,
// or it is still open and they have not started.
type Handed string

// The states of being Handed in, from the least.
const (
	HandedMissing Handed = "missing"
	HandedStarted Handed = "started"
	HandedDone    Handed = "done"
)

// Handed returns how far a seat has got.
func (p Played) Handed(seat rules.Seat) Handed {
	switch effort, started := p.Efforts[seat]; {
	case !started:
		return HandedMissing
	case effort.Done:
		return HandedDone
	}
	return HandedStarted
}

// A member is somebody who has a row in the Progress.
type member struct {
	seat  rules.Seat
	name  string
	since int
}

func (s *state) members() (members []member) {
	for _, n := range s.where(func(s *seat) bool { return (s.scored() || s.expected()) && s.strength == "" }) {
		if n != Host {
			members = append(members, member{n, s.seat(n).name, s.seat(n).since})
		}
	}
	return members
}

// Progress returns the whole class's to the host, and to a pupil their own.
func (r *Room) Progress(ctx context.Context, who sessions.ID) (Progress, error) {
	results, seat, err := r.resultsFor(who)
	if err != nil {
		return Progress{}, err
	}
	skills, err := r.Skills(ctx, results.Counted())
	progress := results.Progress(skills)
	if seat != Host {
		progress.Class = nil
		progress.Pupils = slices.DeleteFunc(progress.Pupils, func(p PupilProgress) bool { return p.Seat != seat })
	}
	return progress, err
}

func (r *Room) resultsFor(who sessions.ID) (Results, rules.Seat, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat, err := r.identify(who)
	if err != nil {
		return Results{}, seat, err
	}
	if r.seat(seat).unproven {
		return Results{}, seat, rules.NotYours.Refuse("unproven", "Your progress is yours alone. To see it, type the code on your slip as the PIN.")
	}
	return r.results(), seat, nil
}

// Progress needs the rounds' Skills.
func (r Results) Progress(skills map[int]map[rules.Seat]rules.Skill) (progress Progress) {
	byLesson := map[int][]Played{}
	for _, round := range r.Counted() {
		byLesson[round.Lesson] = append(byLesson[round.Lesson], round)
		if _, rated := skills[round.Number]; round.Over && !rated {
			progress.Unrated++
		}
	}
	progress.Lessons = slices.DeleteFunc(slices.Clone(r.lessons), func(l Lesson) bool { return byLesson[l.Number] == nil })
	progress.Class = make([]Mean, len(progress.Lessons))
	for _, m := range r.members {
		pupil := PupilProgress{Seat: m.seat, Name: m.name}
		for i, lesson := range progress.Lessons {
			mark := m.markIn(byLesson[lesson.Number], skills)
			if mark.Skill.N > 0 {
				progress.Class[i] = progress.Class[i].with(mark.Skill.Value)
			}
			pupil.Marks = append(pupil.Marks, mark)
		}
		progress.Pupils = append(progress.Pupils, pupil)
	}
	return progress
}

func (m member) markIn(rounds []Played, skills map[int]map[rules.Seat]rules.Skill) (mark Mark) {
	var finished tally
	for _, round := range rounds {
		line, scored := round.Lines[m.seat]
		switch {
		case scored && round.Over:
			finished = finished.with(line.Points, line.wasSetter())
		case scored:
			mark.Points += line.Points
		}
		mark.Scored = mark.Scored || scored
		skill, reviewed := skills[round.Number][m.seat]
		if reviewed {
			mark.Reviews = append(mark.Reviews, round.Number)
		}
		if skill.Rated {
			mark.Skill = mark.Skill.with(skill.Skill)
		}
		m.register(&mark, round)
	}
	mark.Points += finished.points()
	return mark
}

// register notes whether the member was at a round in class, or has done one of homework.
func (m member) register(mark *Mark, round Played) {
	handed := round.Handed(m.seat)
	switch homework := !round.Due.IsZero(); {
	case homework && (handed != HandedMissing || round.Over && m.since <= round.Lesson && m.seat <= round.LastSeat):
		if mark.Homework == "" || mark.Homework == HandedDone || handed == HandedMissing {
			mark.Homework = handed
		}
	case homework:
	case handed != HandedMissing || slices.Contains(round.idle, m.seat):
		mark.Attendance = Attended
	case mark.Attendance == "" && m.since <= round.Lesson:
		mark.Attendance = Absent
	}
}
