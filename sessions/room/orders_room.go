package room

import (
	"errors"

	"guessroom/rules"
	"guessroom/sessions/names"
)

// The host's orders about the room itself.

func (r *Room) retitle(d *draft, o Order) error {
	title, err := names.CleanTitle(o.Value)
	if err != nil || title == r.entry.Title {
		return err
	}
	e := entrySet(r.entry)
	e.Title = title
	d.setEntry(e)
	return nil
}

func (r *Room) newPIN(d *draft, _ Order) error {
	if r.entry.Solo {
		return rules.NotNow.Refuse("solo", "A room for practice has no PIN. Host a room to play with others.")
	}
	d.setEntry(entrySet(r.entry).withNewPIN(r.rng))
	return nil
}

// keep changes nothing but the room's last change, and so its expiry.
func (r *Room) keep(d *draft, _ Order) error {
	d.room(kindKept, struct{}{})
	return nil
}

// close ends play for good and frees the PIN. The results stay.
func (r *Room) close(d *draft, _ Order) error {
	if r.closed {
		return nil
	}
	err := errors.Join(r.endRound(d, r.round), r.endRound(d, r.homework))
	d.room(kindResumed, struct{}{})
	d.room(kindClosed, struct{}{})
	d.setEntry(entrySet{Title: r.entry.Title, Host: r.entry.Host, Solo: r.entry.Solo})
	return err
}

// delete is the one change that is no event, since it takes the log away.
func (r *Room) delete(d *draft, _ Order) error {
	if err := r.registry.store.Delete(r.id); err != nil {
		return r.registry.notStored(err)
	}
	r.unload()
	d.outcome.Deleted = true
	return nil
}
