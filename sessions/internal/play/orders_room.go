package play

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
)

// These are the host's orders about the room itself.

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

func retitle(d *draft, o Order) error { return setTitle(d, o.Value) }

func setTitle(d *draft, typed string) error {
	filing := d.setup.Filing
	title, err := names.CleanTitle(typed)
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
