package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/names"
)

func (r *Room) addComputer(d *draft, o Order) error {
	strength := cmp.Or(rules.Strength(strings.ToLower(strings.TrimSpace(o.Value))), rules.Medium)
	phrase, ok := computerNames()[strength]
	if !ok {
		return rules.BadInput.Refuse("bad_strength", "A computer player is easy, medium or hard.")
	}
	if err := r.checkSeats(false); err != nil {
		return err
	}
	n := r.nextSeat()
	name := names.Translate(r.languages[Host], phrase)
	d.room(kindJoined, joined{renamed: renamed{Seat: n, Name: names.Distinct(name, r.taken(n))}, Strength: strength})
	return r.bringIntoPlay(d, nil, n)
}

// runComputers sets a table's computer player thinking, if its time has come. Only
// one in a room thinks at a time, so that a room full of them holds up no other's.
func (r *Room) runComputers(t *table.Table, m table.Moment) {
	if r.thinking {
		return
	}
	t.PlanComputers(m, r.rng)
	switch seat, at := t.NextComputer(); {
	case at.IsZero():
	case m.Now.Before(at):
		r.alarm.ringBy(at)
	default:
		r.think(t, seat)
	}
}

// attended reports whether the host or any person who plays is present.
func (r *Room) attended(now time.Time) bool {
	here := func(n rules.Seat) bool { return r.presence.has(n, now) }
	return here(Host) || slices.ContainsFunc(r.people(), here)
}

// think works out a move away from the lock, and then makes it as a person would.
func (r *Room) think(t *table.Table, seat rules.Seat) {
	turn, think := t.Turn(seat), t.Think(seat, r.seat(seat).strength, r.rng)
	var m rules.Move
	work := func(ctx context.Context) (err error) {
		m, err = think(ctx)
		return err
	}
	r.thinking = true
	r.registry.thinking.Go(work, func(err error) {
		r.inBackground(func() {
			t.Replan(seat)
			if err == nil && m.Name != "" {
				err = r.enact(seat, func(d *draft) error { return r.move(d, t.Round(), m, turn) })
			}
			// A refusal means that the game has moved on, and it will think again.
			if _, refused := errors.AsType[*rules.Refusal](err); err != nil && !refused {
				r.registry.log.Error("a computer player could not move", "error", err)
			}
			r.thinking = false
			r.runAll()
		})
	})
}
