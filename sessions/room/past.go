package room

import (
	"context"
	"errors"
	"time"

	"guessroom/rules"
	"guessroom/sessions/analysis"
	"guessroom/sessions/store"
)

// reviewedEvents bounds the cache of reviews, by the events that they are of.
const reviewedEvents = 30_000

// A Review is a finished round, and what can be learnt from it.
type Review struct {
	// Public is the room as it is now, but with that round.
	*Public
	rules.Review
}

type reviewKey struct {
	room  string
	round int
}

// past returns a finished round, and the room as it is now.
func (r *Room) past(number int) (Played, *Public, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.live() && number == r.round.number:
		return Played{}, nil, rules.NotNow.Refuse("round_live", "This round is still being played. Its review opens when it ends.")
	case number < 1 || number > len(r.history):
		return Played{}, nil, rules.Missing.Refuse("no_round", "This room has no such round.")
	}
	return r.history[number-1], r.public(time.Now()), nil
}

// replay plays a round again from the log. It shows visit the round after each
// of its events.
func (r *Room) replay(ctx context.Context, p Played, visit func(*round)) (rd *round, err error) {
	err = r.registry.store.ReplayPart(ctx, r.id, p.first, p.last, func(record store.Record) error {
		if rd == nil {
			return rules.Record(record.Event, func(e started) error {
				book, _ := r.book(e.Game) // the room has loaded, so it is known
				rd = newRound(book, e)
				rd.times.lasted = p.lasted
				return nil
			})
		}
		if record.Round == 0 {
			return nil
		}
		err := rd.apply(record.Event)
		if err == nil {
			visit(rd)
		}
		return err
	})
	if errors.Is(err, store.ErrNoRoom) {
		return nil, errNoRoom()
	}
	return rd, err
}

// Review studies a finished round, away from the room's lock.
func (r *Room) Review(ctx context.Context, number int) (Review, error) {
	p, public, err := r.past(number)
	if err != nil {
		return Review{}, err
	}
	review, err := r.registry.reviews.Get(ctx, reviewKey{r.id, number}, max(100, p.last-p.first), func(ctx context.Context) (Review, error) {
		rd, err := r.replay(ctx, p, func(*round) {})
		if err != nil {
			return Review{}, err
		}
		book, _ := r.book(p.Game)
		review := Review{Public: &Public{Round: rd.public()}}
		review.Review, err = book.Review(ctx, review.Round.Board, rules.Hands(rd.game))
		return review, err
	})
	if err != nil {
		return Review{}, orBusy(err)
	}
	public.Round = review.Round
	return Review{Public: public, Review: review.Review}, nil
}

// orBusy turns an error of waiting too long for a worker into its refusal.
func orBusy(err error) error {
	if errors.Is(err, analysis.ErrBusy) || errors.Is(err, context.DeadlineExceeded) {
		return rules.NotStored.Refuse("reviewing", "The review is still being worked out. Try again in a moment.")
	}
	return err
}

// Skills returns those of the finished rounds, by round. It leaves out the rounds
// whose reviews are not ready in time, which must not keep a teacher from the points.
func (r *Room) Skills(ctx context.Context, rounds []Played) (map[int]map[rules.Seat]rules.Skill, error) {
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	skills := map[int]map[rules.Seat]rules.Skill{}
	for _, p := range rounds {
		if !p.Over {
			continue
		}
		review, err := r.Review(ctx, p.Number)
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok && refusal.Code == "reviewing" {
			break
		} else if err != nil {
			return nil, err
		}
		skills[p.Number] = review.Skills
	}
	return skills, nil
}

// A Replay is a finished round as it stood at one of its steps, from 1.
type Replay struct {
	View
	Step, Steps int
}

// Replay returns the given step, or the nearest that there is. Each is a change
// of phase, or a turn spent by anybody. Given a guesser's seat, it has their Hand
// and only their turns, which are no secret once the round is over.
func (r *Room) Replay(ctx context.Context, number, step int, seat rules.Seat) (replay Replay, err error) {
	p, public, err := r.past(number)
	if err != nil {
		return replay, err
	}
	line, played := p.Lines[seat]
	if seat != rules.Computer && (!played || line.Set) {
		return replay, rules.Missing.Refuse("no_board", "Nobody guessed from that seat in this round.")
	}
	type mark struct {
		step, spent int
		over        bool
	}
	var last mark
	replay.Public = public
	public.Finished, public.Paused = false, false
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err = r.registry.studying.Do(ctx, func(ctx context.Context) error {
		end, err := r.replay(ctx, p, func(rd *round) {
			now := mark{step: rd.commonStep().Number, over: rd.status.Over}
			for _, result := range rd.status.Results {
				if seat == rules.Computer || seat == result.Seat {
					now.spent += result.Spent
				}
			}
			if now == last && replay.Steps > 0 {
				return
			}
			if last, replay.Steps = now, replay.Steps+1; replay.Steps == max(1, step) {
				replay.show(rd, seat)
			}
		})
		if err == nil && replay.Step == 0 {
			replay.show(end, seat)
		}
		return err
	})
	return replay, orBusy(err)
}

func (replay *Replay) show(rd *round, seat rules.Seat) {
	replay.Step, replay.Round = replay.Steps, rd.public()
	for i := range replay.Players {
		p := &replay.Players[i]
		p.Gained, p.Present = rd.result(p.Seat).Points, true
	}
	if seat != rules.Computer {
		replay.You = &You{Seat: seat, Side: rd.result(seat).Side, Hand: rd.game.Private(seat)}
	}
}
