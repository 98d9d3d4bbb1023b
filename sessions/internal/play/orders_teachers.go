package play

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// A room knows only whether it belongs to teachers' accounts. Who they are is stored beside its log.

// Entrust makes sessions.Teachers the room's host, in place of any device. Its caller vouches
// that the room has a teacher.
type Entrust struct{}

func (Entrust) decide(d *draft) error { //nolint:unparam // it is a Command
	if d.setup.taught() {
		return nil
	}
	filing := d.setup.Filing
	filing.Host = sessions.Teachers
	d.actor, d.Urgent = view.Host, true
	d.file(filing)
	return nil
}

// FromPage is a command from a page. Unlike a program, a page is asked for an account before it
// keeps anything for later in a room that only its cookie holds.
type FromPage struct{ Command }

func (p FromPage) decide(d *draft) error {
	err := p.Command.decide(d)
	if err == nil && d.outlastsTheDay && !d.setup.taught() && !d.seats.Class && !d.covers(d.Who) {
		return rules.NotNow.Refuse("needs_account", "An account keeps this safe, so that you can open it again on any device.")
	}
	return err
}

// A TeacherChange is an order's wish to add a teacher to the room, or else to remove one.
type TeacherChange struct {
	Username string
	Add      bool
}

func changeTeachers(add bool) func(*draft, Order) error {
	return func(d *draft, o Order) error {
		if !d.setup.taught() {
			return rules.NotNow.Refuse("no_account", "This room belongs to no account yet. Sign in, and add it to your classes on the home page.")
		}
		d.Teachers = &TeacherChange{Username: o.Value, Add: add}
		return nil
	}
}
