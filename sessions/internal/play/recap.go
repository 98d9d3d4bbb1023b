package play

import (
	"cmp"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// A Recap reads a lesson's stretch of the log as the steps of a plan. It stops at view.MostSteps.
type Recap struct {
	Books Books
	// Counts reports whether a round is more than a false start.
	Counts func(round int) bool
	Steps  []view.Step

	since time.Time // when the last step was taken
	shown subject
	fresh bool // the last step has come of the latest event
}

// LessonSoFar returns what a plan of the present lesson would be called, and the room's version before the lesson.
func (s *State) LessonSoFar() (title string, after int) {
	return cmp.Or(s.teaching.Title, s.setup.Filing.Title), s.lesson.VersionBefore
}

// InRecap reports whether an entry is one that a Recap reads.
func InRecap(e sessions.Entry) bool {
	return e.Round == 0 && slices.Contains([]string{kindStarted, kindSwitched, kindStepTaken, kindFinished}, e.Kind)
}

// Read takes the lesson's next entry that is InRecap.
func (r *Recap) Read(entry sessions.Entry) error {
	switch entry.Kind {
	case kindStarted:
		return rules.Decode(entry.Event, func(e started) error { r.addRound(e, entry.At); return nil })
	case kindSwitched:
		return rules.Decode(entry.Event, func(e switches) error { r.addSubject(e.subject, entry.At); return nil })
	case kindStepTaken:
		return rules.Decode(entry.Event, func(e stepTaken) error { r.annotate(e); return nil })
	case kindFinished:
		r.shown = subject{}
		r.add(view.Step{Kind: view.ShowScores}, entry.At)
	}
	return nil
}

func (r *Recap) last() *view.Step {
	if len(r.Steps) == 0 {
		return new(view.Step)
	}
	return &r.Steps[len(r.Steps)-1]
}

// add gives the step before it the minutes that it took, unless a plan has said how many.
func (r *Recap) add(step view.Step, at time.Time) {
	if len(r.Steps) == view.MostSteps {
		return
	}
	if last := r.last(); last.Minutes == 0 && last.Days == 0 {
		last.Minutes = min(max(0, int(at.Sub(r.since).Round(time.Minute).Minutes())), view.MostMinutes)
	}
	r.Steps, r.since, r.fresh = append(r.Steps, step), at, true
}

func (r *Recap) addRound(e started, at time.Time) {
	r.shown, r.fresh = subject{}, false
	if book, known := r.Books.named(e.Game); known && e.CatchesUp == 0 && e.Day == "" && len(r.Steps) < view.MostSteps && r.Counts(e.Round) {
		r.add(stepOf(book, e, at), at)
	}
}

// addSubject notes what has been put on the projector, unless that is only another part of what was there.
func (r *Recap) addSubject(shown subject, at time.Time) {
	switch last := r.last(); {
	case shown.Explaining != "" && shown.Explaining != r.shown.Explaining:
		r.add(view.Step{Kind: view.ShowRules, Game: shown.Explaining}, at)
	case shown.Talk != "" && shown.Talk != r.shown.Talk:
		r.add(view.Step{Kind: view.TalkOver, Text: shown.Talk}, at)
	case (shown.Plenary.Round != 0 || shown == subject{Reviewing: true}) && last.Kind == view.PlayRound:
		r.add(view.Step{Kind: view.ShowPlenary}, at)
	}
	r.shown = shown
}

// annotate gives a step that has just been added the note and the minutes that it had in its plan.
func (r *Recap) annotate(e stepTaken) {
	if last := r.last(); r.fresh && last.Kind == e.Kind {
		last.Note, last.Minutes = e.Note, e.Minutes
	}
	r.fresh = false
}
