package play

import (
	"cmp"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
	"guessroom/sessions/view"
)

// These are the host's orders about the room itself, and about what its projector shows.

func setSwitch(field func(*switches) *bool, on bool) func(*draft, Order) error {
	return func(d *draft, _ Order) error {
		next := d.setup.Switches
		*field(&next) = on
		setSwitches(d, next)
		return nil
	}
}

func setSwitches(d *draft, next switches) {
	if next != d.setup.Switches {
		d.add(kindSwitched, next)
	}
}

func retitle(d *draft, o Order) error {
	filing := d.setup.Filing
	title, err := names.CleanTitle(o.Value)
	if err != nil || title == filing.Title {
		return err
	}
	filing.Title = title
	d.file(filing)
	return nil
}

func newPIN(d *draft, _ Order) error {
	if d.Solo() {
		return rules.NotNow.Refuse("solo", "A room for practice has no PIN. Host a room to play with others.")
	}
	fileWithNewPIN(d, d.setup.Filing)
	return nil
}

func keep(d *draft, _ Order) error { return Keep{}.decide(d) }

// closeRoom ends play for good and frees the PIN. The results stay.
func closeRoom(d *draft, _ Order) error {
	if d.setup.Closed {
		return nil
	}
	for _, rd := range d.rounds.open() {
		if err := endRound(d, rd); err != nil {
			return err
		}
	}
	d.add(kindResumed, struct{}{})
	d.add(kindClosed, struct{}{})
	d.file(sessions.Filing{Title: d.setup.Filing.Title, Host: d.setup.Filing.Host, Solo: d.Solo(), Archived: d.setup.Filing.Archived})
	return nil
}

func deleteRoom(d *draft, _ Order) error {
	d.Deleted = true
	return nil
}

// project puts a subject on the projector. The zero subject is the room itself.
func project(d *draft, shown subject) {
	next := d.setup.Switches
	next.subject = shown
	setSwitches(d, next)
}

func showRoom(d *draft, _ Order) error {
	project(d, subject{})
	return nil
}

func showRules(d *draft, o Order) error {
	book, err := d.books.Choose(o.Value)
	if err == nil {
		project(d, subject{Explaining: book.Name})
	}
	return err
}

// showReview shows the latest round's review or, given a seat, one step of that seat's board.
func showReview(d *draft, o Order) error {
	rd := d.front()
	switch {
	case rd == nil:
		return errNoRound()
	case rd.live():
		return errRoundLive()
	case rd.classTable() == nil:
		return rules.NotNow.Refuse("many_games", "This round has a review for each game. Open them from its own review page.")
	case o.Seat == "":
		project(d, subject{Reviewing: true})
		return nil
	}
	n, err := chosenSeat(d, o)
	if err != nil {
		return err
	}
	step := view.ReviewStep{Seat: n, Step: cmp.Or(o.Number, 1), Steps: rd.classTable().Part(n).Spent}
	switch {
	case step.Steps == 0:
		return rules.BadInput.Refuse("bad_seat", "That player made no guess in this round.")
	case step.Step < 1 || step.Step > step.Steps || o.Value != "" && o.Number == 0:
		return rules.BadInput.Refuse("bad_step", "The step must be a number from 1 to %d.", step.Steps)
	}
	project(d, subject{Reviewing: true, ReviewStep: step})
	return nil
}
