package room

import (
	"context"
	"errors"
	"time"

	"guessroom/rules"
	"guessroom/sessions/analysis"
	"guessroom/sessions/internal/table"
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

// A rerun is one table of a finished round, played again from the log.
type rerun struct {
	round    *round
	table    *table.Table
	lastStep time.Duration // a rerun keeps no time of its own
}

func (re rerun) show() *Round {
	shown := re.round.show(re.table)
	shown.Lasted = re.lastStep
	return shown
}

// rerun plays the table that a seat was at again, and returns it as it ended.
// Unless visit is nil, it is shown the table after each of its events.
func (r *Room) rerun(ctx context.Context, p Played, seat rules.Seat, visit func(rerun)) (rerun, error) {
	re := rerun{lastStep: p.lastStep}
	err := r.registry.store.ReplayPart(ctx, r.id, p.first, p.last, func(record store.Record) error {
		if re.round == nil {
			return rules.Record(record.Event, func(e started) error {
				book, _ := r.book(e.Game) // the room has loaded, so it is known
				re.round = newRound(book, e, table.When{})
				re.table = re.round.tableOf(seat)
				return nil
			})
		}
		if record.Round != p.Number || record.Table != re.table.Number() {
			return nil
		}
		err := re.table.Apply(record.Event, record.Seat, table.When{})
		if err == nil && visit != nil {
			re.table.Update()
			visit(re)
		}
		return err
	})
	switch {
	case errors.Is(err, store.ErrNoRoom):
		return re, errNoRoom()
	case err != nil:
		return re, err
	}
	re.table.Update()
	return re, nil
}

// Review studies a finished round, away from the room's lock.
func (r *Room) Review(ctx context.Context, number int) (Review, error) {
	p, public, err := r.past(number)
	if err != nil {
		return Review{}, err
	}
	review, err := r.registry.reviews.Get(ctx, reviewKey{r.id, number}, max(100, p.last-p.first), func(ctx context.Context) (Review, error) {
		end, err := r.rerun(ctx, p, rules.Nobody, nil)
		if err != nil {
			return Review{}, err
		}
		review := Review{Public: &Public{Round: end.show()}}
		review.Review, err = end.round.book.Review(ctx, review.Round.Board, end.table.Hands())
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
// of phase, or a turn spent by anybody. Given the seat of anybody who was a guesser,
// it has their Hand and only their turns, which are no secret once the round is over.
func (r *Room) Replay(ctx context.Context, number, step int, seat rules.Seat) (replay Replay, err error) {
	p, public, err := r.past(number)
	if err != nil {
		return replay, err
	}
	var last replayMark
	replay.Public = public
	public.Finished, public.Paused = false, false
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err = r.registry.studying.Do(ctx, func(ctx context.Context) error {
		end, err := r.rerun(ctx, p, seat, func(re rerun) {
			mark := markOf(re.table, seat)
			if mark == last && replay.Steps > 0 {
				return
			}
			last = mark
			replay.Steps++
			if replay.Steps == max(1, step) {
				replay.show(re, seat)
			}
		})
		switch {
		case err != nil:
			return err
		case seat != rules.Nobody && !end.table.Part(seat).Guessed:
			return rules.Missing.Refuse("no_board", "Nobody guessed from that seat in this round.")
		case replay.Step == 0:
			replay.show(end, seat)
		}
		return nil
	})
	return replay, orBusy(err)
}

// A replayMark changes with each step of a replay.
type replayMark struct {
	step, spent int
	over        bool
}

func markOf(t *table.Table, followed rules.Seat) replayMark {
	mark := replayMark{step: t.Step(), over: t.Over()}
	for _, part := range t.Summary() {
		if followed == rules.Nobody || followed == part.Seat {
			mark.spent += part.Spent
		}
	}
	return mark
}

func (replay *Replay) show(re rerun, seat rules.Seat) {
	replay.Step, replay.Round = replay.Steps, re.show()
	for i := range replay.Players {
		p := &replay.Players[i]
		p.Gained, p.Present = re.table.Part(p.Seat).Points, true
	}
	if seat != rules.Nobody {
		replay.You = &You{Seat: seat, Side: re.table.Part(seat).Side, Hand: re.table.Hand(seat)}
	}
}
