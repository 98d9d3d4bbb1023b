package room

import (
	"slices"

	"guessroom/rules"
)

// The host's orders about the round.

// checkLive refuses an order that needs a round in play.
func (s *state) checkLive() error {
	switch {
	case s.round == nil:
		return errNoRound()
	case !s.live():
		return rules.RoundOver()
	}
	return nil
}

// checkOver refuses an order that needs a round to have been played.
func (s *state) checkOver() error {
	switch {
	case s.round == nil:
		return errNoRound()
	case s.live():
		return errRoundLive()
	}
	return nil
}

func (r *Room) advance(d *draft, _ Order) error {
	if r.stopwatch.paused() {
		return errPaused()
	}
	if err := r.checkLive(); err != nil {
		return err
	}
	return d.direct(r.round.tableOf(Host), rules.Move{Name: rules.Advance}, r.rng)
}

func (r *Room) end(d *draft, _ Order) error {
	if err := r.checkLive(); err != nil {
		return err
	}
	return r.directAll(d, rules.End)
}

func (r *Room) handOver(d *draft, o Order) error {
	if o.Seat == "" {
		return rules.BadInput.Refuse("bad_seat", "Choose who takes over: a player, the host or the computer.")
	}
	setter, err := r.chooseSetter(o.Seat)
	if err != nil {
		return err
	}
	if err := r.checkLive(); err != nil {
		return err
	}
	t := r.round.tableOf(setter)
	return d.direct(t, rules.Move{Name: rules.HandOver, Setter: setter, Seats: slices.DeleteFunc(r.players(), r.absent), Teams: r.sideForOldSetter(t.Setter())}, r.rng)
}

func (r *Room) pause(d *draft, _ Order) error {
	if !r.stopwatch.paused() {
		d.room(kindPaused, struct{}{})
	}
	return nil
}

func (r *Room) resume(d *draft, _ Order) error {
	if r.stopwatch.paused() {
		d.room(kindResumed, struct{}{})
	}
	return nil
}

// AddedSeconds is what add_time gives unless it is told otherwise.
const AddedSeconds = 30

func (r *Room) addTime(d *draft, o Order) error {
	seconds := o.Number
	switch {
	case o.Value == "":
		seconds = AddedSeconds
	case seconds < 1 || seconds > 3600:
		return rules.BadInput.Refuse("bad_time", "The time to add must be a whole number of seconds from 1 to 3600.")
	}
	if !r.timed() {
		return rules.NotNow.Refuse("no_timer", "No timer is running, so there is nothing to add time to.")
	}
	d.room(kindExtended, extended{Seconds: seconds})
	return nil
}

// showReview puts the latest round's review on the projector.
func (r *Room) showReview(d *draft, _ Order) error {
	if err := r.checkOver(); err != nil {
		return err
	}
	if !r.switches.Reviewing {
		next := r.switches
		next.Reviewing = true
		d.room(kindSwitched, next)
	}
	return nil
}

// finish shows the final scores. Another round can still follow.
func (r *Room) finish(d *draft, _ Order) error {
	if err := r.checkOver(); err != nil {
		return err
	}
	if !r.finished {
		d.room(kindFinished, struct{}{})
	}
	return nil
}
