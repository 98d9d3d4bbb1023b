package room

import (
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/names"
)

// An Order is something that the host tells the room to do.
type Order struct {
	Action string
	Seat   string // one seat's number, or several with commas between
	Value  string
	Number int // Value as a number, or 0
	// Turn, if given, must be the host's current one, so that a double tap on
	// advance does not skip a step.
	Turn string
}

// An Outcome is what the host must be told of an order, besides the new view.
type Outcome struct {
	Pass    *Pass
	Deleted bool
}

type action func(*draft, Order) error

func (r *Room) actions() map[string]action {
	flip := func(field func(*switches) *bool, on bool) action {
		return func(d *draft, _ Order) error {
			next := r.switches
			if *field(&next) = on; next != r.switches {
				d.room(kindSwitched, next)
			}
			return nil
		}
	}
	listed := func(s *switches) *bool { return &s.Listed }
	locked := func(s *switches) *bool { return &s.Locked }
	reviewing := func(s *switches) *bool { return &s.Reviewing }
	picked := func(s *switches) *bool { return &s.PickedNames }
	return map[string]action{
		"advance": r.advance, "end": r.end, "hand_over": r.handOver,
		"pause": r.pause, "resume": r.resume, "add_time": r.addTime,

		"play": r.play, "sit_out": r.sitOut, "rename": r.rename, "pick_name": r.pickName, "keep_name": r.keepName,
		"remove": r.remove, "remove_after": r.removeAfter, "readmit": r.readmit, "transfer": r.issuePass,

		"teams": r.makeTeams, "team": r.moveToTeam, "add_computer": r.addComputer,

		"title": r.retitle, "new_pin": r.newPIN,
		"list": flip(listed, true), "unlist": flip(listed, false),
		"lock": flip(locked, true), "unlock": flip(locked, false),
		"picked_names": flip(picked, true), "typed_names": flip(picked, false),
		"review": r.review, "scores": flip(reviewing, false),
		"finish": r.finish, "keep": r.keep, "close": r.close, "delete": r.delete,
	}
}

// Control carries out the host's order.
func (r *Room) Control(who sessions.ID, o Order) (outcome Outcome, err error) {
	err = r.command(who, func(d *draft) error {
		actions := r.actions()
		act, ok := actions[o.Action]
		switch {
		case !ok:
			return rules.BadInput.Refuse("bad_action", "The action must be %s.", rules.List(slices.Sorted(maps.Keys(actions)), "or"))
		case r.closed && !slices.Contains([]string{"close", "keep", "delete", "title", "rename", "transfer", "review", "scores"}, o.Action):
			return errClosed()
		case r.round != nil:
			if err := r.round.checkTurn(Host, o.Turn); err != nil {
				return err
			}
		}
		err := act(d, o)
		outcome = d.outcome
		return err
	})
	return outcome, err
}

// command is change for what only the host may do.
func (r *Room) command(who sessions.ID, decide func(*draft) error) error {
	return r.change(who, func(seat rules.Seat, d *draft) error {
		if seat != Host {
			return errNotHost()
		}
		d.urgent = true
		return decide(d)
	})
}

func (r *Room) advance(d *draft, _ Order) error {
	if r.watch.paused() {
		return errPaused()
	}
	return r.direct(d, rules.Move{Name: rules.Advance})
}

func (r *Room) end(d *draft, _ Order) error { return r.direct(d, rules.Move{Name: rules.End}) }

func (r *Room) handOver(d *draft, o Order) error {
	if o.Seat == "" {
		return rules.BadInput.Refuse("bad_seat", "Choose who takes over: a player, the host or the computer.")
	}
	setter, err := r.setter(o.Seat)
	if err != nil {
		return err
	}
	return r.direct(d, rules.Move{Name: rules.HandOver, Setter: setter, Seats: r.players(), Teams: r.handOverTeams()})
}

// direct makes one of the room's moves for the host, who is told if it cannot be.
func (r *Room) direct(d *draft, m rules.Move) error {
	if r.round == nil {
		return errNoRound()
	}
	return d.play(r.round, m, r.rng)
}

func (r *Room) pause(d *draft, _ Order) error {
	if !r.watch.paused() {
		d.room(kindPaused, struct{}{})
	}
	return nil
}

func (r *Room) resume(d *draft, _ Order) error {
	if r.watch.paused() {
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
	if !r.live() || r.round.settings.Seconds() == 0 {
		return rules.NotNow.Refuse("no_timer", "No timer is running, so there is nothing to add time to.")
	}
	d.room(kindExtended, extended{Seconds: seconds})
	return nil
}

func (r *Room) retitle(d *draft, o Order) error {
	e := filed(r.entry)
	var err error
	if e.Title, err = names.CleanTitle(o.Value); err == nil && e.Title != r.entry.Title {
		d.file(e)
	}
	return err
}

// review puts the latest round's review on the projector.
func (r *Room) review(d *draft, _ Order) error {
	switch next := r.switches; {
	case r.round == nil:
		return errNoRound()
	case r.live():
		return errRoundLive()
	case !next.Reviewing:
		next.Reviewing = true
		d.room(kindSwitched, next)
	}
	return nil
}

func (r *Room) newPIN(d *draft, _ Order) error {
	if r.entry.Solo {
		return rules.NotNow.Refuse("solo", "A room for practice has no PIN. Host a room to play with others.")
	}
	d.file(r.withNewPIN(filed(r.entry)))
	return nil
}

// finish shows the final scores. Another round can still follow.
func (r *Room) finish(d *draft, _ Order) error {
	switch {
	case r.round == nil:
		return errNoRound()
	case r.live():
		return errRoundLive()
	case !r.finished:
		d.room(kindFinished, struct{}{})
	}
	return nil
}

// close ends play for good and frees the PIN. The results stay.
func (r *Room) close(d *draft, _ Order) error {
	if r.closed {
		return nil
	}
	err := r.tell(d, rules.End)
	d.room(kindResumed, struct{}{})
	d.room(kindClosed, struct{}{})
	d.file(filed{Title: r.entry.Title, Host: r.entry.Host, Solo: r.entry.Solo})
	return err
}

// delete is the one change that is no event, since it takes the log away.
func (r *Room) delete(d *draft, _ Order) error {
	if err := r.registry.store.Delete(r.id); err != nil {
		return r.notStored(err)
	}
	r.unload()
	d.outcome.Deleted = true
	return nil
}
