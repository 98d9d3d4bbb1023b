package room

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"guessroom/rules"
	"guessroom/sessions/names"
)

// A computer player takes at least thinkTime over a move and at most three times
// that, or as many times a step's pace.
const thinkTime = 2 * time.Second

// thinkers are the computer players that are awaited. One at a time works its
// move out, so that a room full of them holds up no other room's.
type thinkers struct {
	due  map[rules.Seat]time.Time
	busy bool
}

// next returns when one of them is to start, or zero.
func (t *thinkers) next() (next time.Time) {
	if !t.busy {
		for _, due := range t.due {
			next = earlier(next, due)
		}
	}
	return next
}

func (r *Room) addComputer(d *draft, o Order) error {
	strength := rules.Strength(strings.ToLower(strings.TrimSpace(o.Value)))
	if strength == "" {
		strength = rules.Medium
	}
	if !slices.Contains([]rules.Strength{rules.Easy, rules.Medium, rules.Hard}, strength) {
		return rules.BadInput.Refuse("bad_strength", "A computer player is easy, medium or hard.")
	}
	if err := r.checkSeats(false); err != nil {
		return err
	}
	n := r.nextSeat()
	name := names.Distinct(strings.ToUpper(string(strength[:1]))+string(strength[1:])+" Bot", r.taken(n))
	d.room(kindJoined, joined{renamed: renamed{Seat: n, Name: name}, Strength: strength})
	return r.enrol(d, false, n)
}

// prompt gives each awaited computer player a time to move at, and sets the one
// whose time came first thinking. They rest while no person is there to play with.
func (r *Room) prompt(now time.Time) {
	if r.thinkers.busy || !slices.ContainsFunc(r.seats, func(s seat) bool { return s.strength != "" }) {
		return
	}
	playing := r.live() && !r.watch.paused() && (r.presence.has(Host, now) ||
		slices.ContainsFunc(r.people(), func(n rules.Seat) bool { return r.presence.has(n, now) }))
	first := rules.Computer
	for _, n := range r.where(func(s *seat) bool { return s.strength != "" }) {
		due, prompted := r.thinkers.due[n]
		switch c := r.awaiting(n); {
		case c == nil || !playing:
			delete(r.thinkers.due, n)
		case !prompted:
			pace := cmp.Or(c.step.Pace, thinkTime)
			r.thinkers.due[n] = now.Add(pace + time.Duration(r.rng.Int64N(int64(2*pace))))
		case !now.Before(due) && (first == rules.Computer || due.Before(r.thinkers.due[first])):
			first = n
		}
	}
	if first != rules.Computer {
		r.think(first)
	}
}

// think works out a move from what a person in the seat would see, away from the
// lock, and then makes it as a person would.
func (r *Room) think(n rules.Seat) {
	book, _ := r.book(r.round.name)
	board, hand, turn, strength := r.round.game.Public(), r.round.game.Private(n), r.round.turn(n), r.seat(n).strength
	rng := rand.New(rand.NewPCG(r.rng.Uint64(), r.rng.Uint64()))
	var m rules.Move
	r.thinkers.busy = true
	r.registry.thinking.Go(func(ctx context.Context) (err error) {
		m, err = book.Think(ctx, board, hand, strength, rng)
		return err
	}, func(err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.thinkers.busy = false
		delete(r.thinkers.due, n)
		if m.Seat = n; err == nil && m.Name != "" && !r.gone {
			err = r.enact(n, func(d *draft) error { return r.move(d, m, turn) })
		}
		// A refusal means that the game has moved on, and it will think again.
		if _, refused := errors.AsType[*rules.Refusal](err); err != nil && !refused && !r.gone {
			r.registry.log.Error("a computer player could not move", "error", err)
		}
		r.settle()
	})
}
