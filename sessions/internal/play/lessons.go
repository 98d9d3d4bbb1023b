package play

import (
	"time"

	"guessroom/rules"
)

// lessonLapse is how long a lesson stays on with no order, and no move in a round in class.
const lessonLapse = 90 * time.Minute

// A lesson is the run of rounds over which the scoreboard now counts. A room starts in its first.
type lesson struct {
	Number int
	Before int // how many rounds had been started before the lesson
	// VersionBefore is the room's, before the lesson began.
	VersionBefore int
	// OnUntil is when the lesson is over, unless something keeps it on before then.
	OnUntil time.Time
	// OnAfter is how many rounds had been started when the lesson last came on. A program can teach
	// for weeks in what is one lesson by its number.
	OnAfter int
}

// includes reports whether a round was started in the lesson.
func (l lesson) includes(rd *round) bool { return rd.Lesson == l.Number }

func (a *applier) turnLessonOn(at time.Time) {
	if !at.Before(a.lesson.OnUntil) {
		a.lesson.OnAfter = a.rounds.Started
	}
	a.lesson.OnUntil = at.Add(lessonLapse)
}

// keepOn does nothing to a lesson that is over, so that preparing and marking start none.
func (l *lesson) keepOn(at time.Time) {
	if at.Before(l.OnUntil) {
		l.OnUntil = at.Add(lessonLapse)
	}
}

func (a *applier) beginLesson(at time.Time) {
	a.turnLessonOn(at)
	if a.lesson.Before == a.rounds.Started { // the present lesson is still new
		return
	}
	a.lesson.Number, a.lesson.Before = a.lesson.Number+1, a.rounds.Started
	a.scores.beginLesson()
	a.restartTeamScores()
	a.rounds.Front = 0
	a.setup.playOn()
	a.lesson.VersionBefore = a.log.Version
	if a.teaching.At == len(a.teaching.Steps) { // A plan that was cut short goes on.
		a.teaching = teaching{}
	}
}

// newLesson ends any round that a lesson which is over has left open.
func newLesson(d *draft, _ Order) error {
	if err := d.checkNotArchived(); err != nil {
		return err
	}
	if d.rounds.inClass().live() && !d.shut() {
		return errRoundLive()
	}
	if err := endRoundInClass(d); err != nil {
		return err
	}
	d.outlastsTheDay = d.lesson.Before != d.rounds.Started
	d.add(kindLessonBegan, struct{}{})
	return nil
}

func endLesson(d *draft, _ Order) error {
	if err := endRoundInClass(d); err != nil {
		return err
	}
	if d.Now.Before(d.lesson.OnUntil) {
		d.add(kindLessonEnded, struct{}{})
	}
	return nil
}

func endRoundInClass(d *draft) error {
	if rd := d.rounds.inClass(); rd.live() {
		return endRound(d, rd)
	}
	return nil
}

// archive puts a room away, with nothing open in it.
func archive(d *draft, o Order) error {
	for _, rd := range d.rounds.openHomework() {
		if err := endRound(d, rd); err != nil {
			return err
		}
	}
	if err := endLesson(d, o); err != nil {
		return err
	}
	fileArchived(d, true)
	return nil
}

func unarchive(d *draft, _ Order) error {
	fileArchived(d, false)
	return nil
}

func fileArchived(d *draft, archived bool) {
	if filing := d.setup.Filing; filing.Archived != archived {
		filing.Archived = archived
		d.file(filing)
	}
}

func (s *State) checkNotArchived() error {
	if s.setup.Filing.Archived {
		return rules.NotNow.Refuse("archived", "This class is archived. Bring it back first.")
	}
	return nil
}
