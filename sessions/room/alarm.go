package room

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/view"
)

// idleTime is how long a room that nobody uses stays in memory.
const idleTime = 10 * time.Minute

// An alarm wakes a room at the next moment at which the room changes by itself.
type alarm struct {
	timer *time.Timer
	at    time.Time // zero if the alarm is not set
}

func (a *alarm) clear() {
	a.at = time.Time{}
	a.timer.Stop()
}

// ringBy brings the alarm forward to a time, unless that is zero.
func (a *alarm) ringBy(at time.Time) {
	if sooner := clock.Earlier(a.at, at); !sooner.Equal(a.at) {
		a.at = sooner
		a.timer.Reset(time.Until(sooner))
	}
}

// running is false once the room may no longer go on by itself.
func (r *Room) running() bool { return !r.gone && !r.registry.frozen.Load() }

// run does what has fallen due in a part of the room, and sets the alarm for what will.
func (r *Room) run(scope play.Scope) {
	if !r.running() {
		return
	}
	agenda := play.Run(r.state, r.moment, scope, r.doOwn)
	if !r.running() {
		return
	}
	if agenda.Err != nil {
		r.registry.logRarely("a room could not go on by itself", "error", agenda.Err)
	}
	if scope.Whole() {
		r.alarm.clear()
		if !r.hasPages() {
			r.alarm.ringBy(r.used.Add(idleTime))
		}
	}
	r.alarm.ringBy(agenda.Wake)
	if agenda.Lapsed {
		r.registry.notify(Change{Room: r.id})
	}
	for _, t := range agenda.Changed {
		if t.Number == view.ClassTable {
			r.registry.notify(Change{Room: r.id, Urgent: true})
		} else {
			r.registry.notify(Change{Room: r.id, Round: t.Round, Table: t.Number, UrgentAtTable: true})
		}
	}
	if agenda.Thought != nil {
		r.think(agenda.Thought)
	}
}

// doOwn carries out a command that the room has given itself.
func (r *Room) doOwn(c Command) error {
	if !r.running() {
		return play.ErrTryAgain()
	}
	_, err := r.carryOut(play.Sender{}, c, nil)
	return err
}

// think works out a computer player's move away from the lock, and then makes it.
func (r *Room) think(thought *play.Thought) {
	var move Command
	work := func(ctx context.Context) (err error) {
		move, err = thought.Work(ctx)
		return err
	}
	r.registry.thinking.Go(work, func(err error) {
		r.inBackground(func() {
			if err == nil {
				err = r.doOwn(move)
			}
			// A refusal means that the game has moved on, and the player will think again.
			if _, refused := errors.AsType[*rules.Refusal](err); err != nil && !refused {
				r.registry.log.Error("a computer player could not move", "error", err)
			}
			thought.Done()
			r.run(play.Scope{})
		})
	})
}

// wake runs when the alarm rings.
func (r *Room) wake() {
	r.inBackground(func() {
		if !r.hasPages() && time.Since(r.used) >= idleTime {
			r.unload()
			return
		}
		r.registry.notify(Change{Room: r.id})
		r.run(play.Scope{})
	})
}

// inBackground runs work that no request is waiting for, under the room's lock.
func (r *Room) inBackground(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.survivePanic()
	if !r.gone {
		work()
	}
}

// survivePanic, when it is deferred, has a panic take only this room out of memory.
func (r *Room) survivePanic() {
	if p := recover(); p != nil {
		r.registry.log.Error("panic in a room", "panic", p, "stack", string(debug.Stack()))
		r.unload()
	}
}
