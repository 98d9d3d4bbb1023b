package room

import (
	"fmt"
	"time"

	"guessroom/rules"
)

// Homework is a round at own pace with a date. It stays open beside the rounds in class.

// longestHomework keeps a slip of the year from holding a room for ever.
const longestHomework = 366 * 24 * time.Hour

type rescheduled struct {
	Round int   `json:"round"`
	Due   int64 `json:"due"` // Unix milliseconds
}

func parseDue(text string) (time.Time, error) {
	due, err := time.Parse(time.RFC3339, text)
	switch left := time.Until(due); {
	case err != nil:
		return due, rules.BadInput.Refuse("bad_due", "The due date (due) must be an instant with its zone, such as 2030-09-17T08:30:00+02:00.")
	case left <= 0:
		return due, rules.BadInput.Refuse("bad_due", "The due date is in the past. Choose one that is still to come.")
	case left > longestHomework:
		return due, rules.BadInput.Refuse("bad_due", "The due date is more than a year away. Choose an earlier one.")
	}
	return due, nil
}

func (r *Room) setDue(d *draft, o Order) error {
	due, err := parseDue(o.Value)
	if err != nil {
		return err
	}
	if !r.homework.live() {
		return rules.NotNow.Refuse("no_homework", "No homework is open, so there is no date to change.")
	}
	d.due = due
	d.room(kindRescheduled, rescheduled{r.homework.Round, due.UnixMilli()})
	return nil
}

func (s *state) applyRescheduled(e rescheduled) error {
	if !s.homework.live() || s.homework.Round != e.Round {
		return fmt.Errorf("round %d is not open homework", e.Round)
	}
	s.homework.due = time.UnixMilli(e.Due)
	return nil
}

func (s *state) openHomework() *Homework {
	rd := s.homework
	if !rd.live() {
		return nil
	}
	return &Homework{Round: rd.Round, Game: rd.Game, Games: rd.Games, Due: rd.due}
}

// lastUse is when the room's time to be kept starts.
func (s *state) lastUse() time.Time {
	if s.homework.live() && s.homework.due.After(s.updated) {
		return s.homework.due
	}
	return s.updated
}
