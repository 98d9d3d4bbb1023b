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
	Value  string
	// Turn, if given, must be the host's current one, so that a double tap on
	// advance does not skip a step.
	Turn string
}

func (r *Room) actions() map[string]func(*draft, Order) error {
	return map[string]func(*draft, Order) error{
		"advance": r.advance,
		"end":     r.end,
		"finish":  r.finish,
		"play":    r.play,
		"sit_out": r.sitOut,
		"title":   r.retitle,
		"list":    func(d *draft, _ Order) error { return r.list(d, true) },
		"unlist":  func(d *draft, _ Order) error { return r.list(d, false) },
	}
}

// Control carries out the host's order.
func (r *Room) Control(who sessions.ID, o Order) error {
	return r.command(who, func(d *draft) error {
		actions := r.actions()
		act, ok := actions[o.Action]
		if !ok {
			return rules.BadInput.Refuse("bad_action", "The action must be %s.", rules.List(slices.Sorted(maps.Keys(actions)), "or"))
		}
		if r.round != nil {
			if err := r.round.checkTurn(Host, o.Turn); err != nil {
				return err
			}
		}
		return act(d, o)
	})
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

func errNotHost() error {
	return rules.NotYours.Refuse("not_host", "Only the room's host can do that.")
}

func (r *Room) advance(d *draft, _ Order) error { return r.step(d, rules.Advance) }

func (r *Room) end(d *draft, _ Order) error { return r.step(d, rules.End) }

func (r *Room) step(d *draft, move string) error {
	if r.round == nil {
		return errNoRound()
	}
	return d.play(r.round, rules.Move{Name: move}, r.rng)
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

func (r *Room) retitle(d *draft, o Order) error {
	e := filed(r.entry)
	var err error
	if e.Title, err = names.CleanTitle(o.Value); err == nil && e.Title != r.entry.Title {
		d.room(kindFiled, e)
	}
	return err
}

func (r *Room) list(d *draft, on bool) error {
	if r.listed != on {
		d.room(kindListed, listed{On: on})
	}
	return nil
}
