package record

import (
	"cmp"
	"context"

	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// LessonAsPlan returns to a teacher what the present lesson has done so far.
func (a *Archive) LessonAsPlan(ctx context.Context, r *room.Room, who sessions.ID) (view.Plan, error) {
	lesson, err := r.Lesson(who)
	if err != nil {
		return view.Plan{}, err
	}
	var entries []sessions.Entry
	err = inTurn(ctx, a.reporting, r.ID(), func() error {
		return a.read(ctx, Round{roomID: r.ID()}, store.Span{After: lesson.After, Last: lesson.Last}, func(e sessions.Entry) error {
			if play.InRecap(e) {
				entries = append(entries, e)
			}
			return nil
		})
	})
	recap := play.Recap{Books: a.books, Counts: func(number int) bool {
		rd, err := a.Round(ctx, r, who, number)
		return err != nil || !rd.FalseStart // A round that cannot be read is kept, for the teacher to take out.
	}}
	for _, e := range entries {
		err = cmp.Or(err, recap.Read(e))
	}
	return view.Plan{Title: lesson.Title, Steps: recap.Steps}, err
}
