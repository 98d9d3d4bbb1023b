package room

import (
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

func (s *state) members() (members []view.Member) {
	for _, n := range s.where(func(s *seat) bool { return (s.scored() || s.expected()) && s.strength == "" }) {
		if n != Host {
			members = append(members, view.Member{Seat: n, Name: s.seat(n).name, Since: s.seat(n).since})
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
	progress := ProgressOf(results, skills)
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

// ProgressOf needs the rounds' Skills.
func ProgressOf(r Results, skills map[int]map[rules.Seat]rules.Skill) (progress Progress) {
	byLesson := map[int][]Played{}
	for _, round := range r.Counted() {
		byLesson[round.Lesson] = append(byLesson[round.Lesson], round)
		if _, rated := skills[round.Number]; round.Over && !rated {
			progress.Unrated++
		}
	}
	progress.Lessons = slices.DeleteFunc(slices.Clone(r.Lessons), func(l view.Lesson) bool { return byLesson[l.Number] == nil })
	progress.Class = make([]Mean, len(progress.Lessons))
	for _, m := range r.Members {
		pupil := PupilProgress{Seat: m.Seat, Name: m.Name, SortKey: names.Key(m.Name)}
		for i, lesson := range progress.Lessons {
			mark := markIn(m, byLesson[lesson.Number], skills)
			if mark.Skill.N > 0 {
				progress.Class[i] = progress.Class[i].With(mark.Skill.Value)
			}
			pupil.Marks = append(pupil.Marks, mark)
		}
		progress.Pupils = append(progress.Pupils, pupil)
	}
	return progress
}

func markIn(m view.Member, rounds []Played, skills map[int]map[rules.Seat]rules.Skill) (mark Mark) {
	var finished tally
	for _, round := range rounds {
		line, scored := round.Lines[m.Seat]
		switch {
		case scored && round.Over:
			finished = finished.with(line.Points, line.WasSetter())
		case scored:
			mark.Points += line.Points
		}
		mark.Scored = mark.Scored || scored
		skill, reviewed := skills[round.Number][m.Seat]
		if reviewed {
			mark.Reviews = append(mark.Reviews, round.Number)
		}
		if skill.Rated {
			mark.Skill = mark.Skill.With(skill.Skill)
		}
		register(m, &mark, round)
	}
	mark.Points += finished.points()
	return mark
}

// register notes whether the member was at a round in class, or has done one of homework.
func register(m view.Member, mark *Mark, round Played) {
	handed := round.Handed(m.Seat)
	switch homework := !round.Due.IsZero(); {
	case homework && (handed != HandedMissing || round.Over && m.Since <= round.Lesson && m.Seat <= round.LastSeat):
		if mark.Homework == "" || mark.Homework == HandedDone || handed == HandedMissing {
			mark.Homework = handed
		}
	case homework:
	case handed != HandedMissing || slices.Contains(round.Idle, m.Seat):
		mark.Attendance = Attended
	case mark.Attendance == "" && m.Since <= round.Lesson:
		mark.Attendance = Absent
	}
}
