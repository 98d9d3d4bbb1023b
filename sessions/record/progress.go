package record

import (
	"cmp"
	"context"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// Progress returns the whole class's progress to the host, and to a pupil their own. It waits for
// missing skills as Report does.
func (a *Archive) Progress(ctx context.Context, r *room.Room, who sessions.ID, wait time.Duration) (progress view.Progress, err error) {
	live, err := r.ResultsForAnySeat(who)
	if err != nil {
		return progress, err
	}
	if live.Seat != view.Host {
		live.Members = slices.DeleteFunc(live.Members, func(m view.Member) bool { return m.Seat != live.Seat })
	}
	err = a.report(ctx, a.reporting, r.ID(), live, wait, func(report Report) error {
		progress = report.Progress()
		return nil
	})
	if live.Seat != view.Host {
		progress.Class, progress.ClassTrends = nil, nil
	}
	return progress, err
}

// Progress returns every member's progress.
func (r Report) Progress() (progress view.Progress) {
	progress.RatingProgress = r.RatingProgress
	byLesson, began := map[int][]view.Played{}, map[int]time.Time{}
	for _, round := range r.Rounds {
		if began[round.Lesson].IsZero() {
			began[round.Lesson] = round.Started
		}
		if round.FalseStart {
			continue
		}
		if byLesson[round.Lesson] == nil {
			progress.Lessons = append(progress.Lessons, view.Lesson{Number: round.Lesson, Began: began[round.Lesson]})
		}
		byLesson[round.Lesson] = append(byLesson[round.Lesson], round)
	}
	progress.Class = make([]view.Mean, len(progress.Lessons))
	class := strands{}
	for _, m := range r.Members {
		pupil, own := view.PupilProgress{Seat: m.Seat, Name: m.Name}, strands{}
		for i, lesson := range progress.Lessons {
			for _, round := range byLesson[lesson.Number] {
				own.add(i, round.Terms, r.Skills[round.Number][m.Seat])
				countHomework(&pupil, round)
			}
			mark := markIn(m, byLesson[lesson.Number], r.Skills)
			if mark.Skill.N > 0 {
				progress.Class[i] = progress.Class[i].With(mark.Skill.Value)
			}
			pupil.Marks = append(pupil.Marks, mark)
		}
		pupil.Trends = own.trends(m.Rungs)
		class.pool(own)
		progress.Pupils = append(progress.Pupils, pupil)
	}
	progress.ClassTrends = class.trends(nil)
	return progress
}

// countHomework leaves out what is still open, unless the pupil has done it.
func countHomework(pupil *view.PupilProgress, round view.Played) {
	done := round.Handed(pupil.Seat) == view.HandedDone
	wasDue := round.Over && round.IsFor(pupil.Seat)
	if round.Due.IsZero() || !done && !wasDue {
		return
	}
	pupil.HomeworkDue++
	if done {
		pupil.HomeworkDone++
	}
}

func markIn(m view.Member, rounds []view.Played, skills view.Skills) (mark view.Mark) {
	for _, round := range rounds {
		line, scored := round.Lines[m.Seat]
		mark.Points += line.Worth()
		mark.Credit += line.Credit
		mark.Scored, mark.WasSetter = mark.Scored || scored, mark.WasSetter || line.WasSetter()
		skill, reviewed := skills[round.Number][m.Seat]
		if reviewed {
			mark.Reviews = append(mark.Reviews, view.Reviewed{Round: cmp.Or(round.CaughtUp[m.Seat], round.Number), Game: round.Game, Level: round.Level, Skill: skill})
		}
		if skill.Rated {
			mark.Skill = mark.Skill.With(skill.Skill)
		}
		mark.AtRandom = mark.AtRandom || !round.Due.IsZero() && isRandom(skill)
		register(m, &mark, round)
	}
	return mark
}

// isRandom reports whether a round's play was long enough to judge, and hardly better than chance.
func isRandom(skill rules.Skill) bool {
	const leastMoves, mostSkill = 8, 15
	return skill.Rated && skill.Moves >= leastMoves && skill.Skill <= mostSkill
}

// register notes whether the member was at a round in class, or has done one of homework.
func register(m view.Member, mark *view.Mark, round view.Played) {
	handed := round.Handed(m.Seat)
	switch homework := !round.Due.IsZero(); {
	case homework && (handed != view.HandedMissing || round.Over && round.IsFor(m.Seat)):
		if mark.Homework == "" || mark.Homework == view.HandedDone || handed == view.HandedMissing {
			mark.Homework = handed
		}
	case homework:
	case handed != view.HandedMissing || slices.Contains(round.Idle, m.Seat):
		mark.Attendance = view.Attended
	case mark.Attendance == "" && round.IsFor(m.Seat):
		mark.Attendance = view.Absent
	}
}
