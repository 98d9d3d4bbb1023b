package record

import (
	"context"
	"slices"

	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/names"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// Progress returns the whole class's progress to the host, and to a pupil their own.
func (a *Archive) Progress(ctx context.Context, r *room.Room, who sessions.ID) (view.Progress, error) {
	results, seat, err := r.ResultsFor(who)
	if err != nil {
		return view.Progress{}, err
	}
	skills, err := a.Skills(ctx, r.ID(), results.Counted())
	progress := ProgressOf(results, skills)
	if seat != view.Host {
		progress.Class = nil
		progress.Pupils = slices.DeleteFunc(progress.Pupils, func(p view.PupilProgress) bool { return p.Seat != seat })
	}
	return progress, err
}

// ProgressOf returns every member's progress, given the rounds' skills.
func ProgressOf(r view.Results, skills view.Skills) (progress view.Progress) {
	byLesson := map[int][]view.Played{}
	for _, round := range r.Counted() {
		byLesson[round.Lesson] = append(byLesson[round.Lesson], round)
		if _, rated := skills[round.Number]; round.Over && !rated {
			progress.Unrated++
		}
	}
	progress.Lessons = slices.DeleteFunc(slices.Clone(r.Lessons), func(l view.Lesson) bool { return byLesson[l.Number] == nil })
	progress.Class = make([]view.Mean, len(progress.Lessons))
	for _, m := range r.Members {
		pupil := view.PupilProgress{Seat: m.Seat, Name: m.Name, SortKey: names.Key(m.Name)}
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

func markIn(m view.Member, rounds []view.Played, skills view.Skills) (mark view.Mark) {
	var finished []view.Line
	for _, round := range rounds {
		line, scored := round.Lines[m.Seat]
		switch {
		case scored && round.Over:
			finished = append(finished, line)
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
	mark.Points += play.Total(finished)
	return mark
}

// register notes whether the member was at a round in class, or has done one of homework.
func register(m view.Member, mark *view.Mark, round view.Played) {
	handed := round.Handed(m.Seat)
	switch homework := !round.Due.IsZero(); {
	case homework && (handed != view.HandedMissing || round.Over && m.Since <= round.Lesson && m.Seat <= round.LastSeat):
		if mark.Homework == "" || mark.Homework == view.HandedDone || handed == view.HandedMissing {
			mark.Homework = handed
		}
	case homework:
	case handed != view.HandedMissing || slices.Contains(round.Idle, m.Seat):
		mark.Attendance = view.Attended
	case mark.Attendance == "" && m.Since <= round.Lesson:
		mark.Attendance = view.Absent
	}
}
