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

// A thinker is a computer player that is awaited.
type thinker struct {
	due time.Time // zero while it is working its move out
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

// prompt gives each awaited computer player a time to move at, and sets those
// whose time has come thinking. They rest while no person is there to play with.
func (r *Room) prompt(now time.Time) {
	playing := r.live() && !r.watch.paused() && (r.presence.has(Host, now) ||
		slices.ContainsFunc(r.people(), func(n rules.Seat) bool { return r.presence.has(n, now) }))
	for _, n := range r.where(func(s *seat) bool { return s.strength != "" }) {
		t, prompted := r.thinkers[n]
		switch c := r.awaiting(n); {
		case prompted && t.due.IsZero():
		case c == nil || !playing:
			delete(r.thinkers, n)
		case !prompted:
			pace := cmp.Or(c.step.Pace, thinkTime)
			r.thinkers[n] = thinker{due: now.Add(pace + time.Duration(r.rng.Int64N(int64(2*pace))))}
		case !now.Before(t.due):
			r.thinkers[n] = thinker{}
			r.think(n)
		}
	}
}

// think works out a move from what a person in the seat would see, away from the
// lock, and then makes it as a person would.
func (r *Room) think(n rules.Seat) {
	book, _ := r.book(r.round.name)
	board, hand, turn, strength := r.round.game.Public(), r.round.game.Private(n), r.round.turn(n), r.seat(n).strength
	rng := rand.New(rand.NewPCG(r.rng.Uint64(), r.rng.Uint64()))
	var m rules.Move
	r.registry.thinking.Go(func(ctx context.Context) (err error) {
		m, err = book.Think(ctx, board, hand, strength, rng)
		return err
	}, func(err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.thinkers, n)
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
