package room

import (
	"context"

	"guessroom/rules"
	"guessroom/sessions/analysis"
)

// Replay returns the given step, or the nearest that there is. Each is a change
// of phase, or a turn spent by anybody. Given the seat of anybody who was a guesser,
// it has their Hand and only their turns, which are no secret once the game is over.
func (r *Room) Replay(ctx context.Context, number int, g Game, step int, seat rules.Seat) (replay Replay, err error) {
	p, game, public, err := r.pastGame(number, g)
	if err != nil {
		return replay, err
	}
	var last replayMark
	replay.Public = public
	public.Finished, public.Paused = false, false
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err = r.registry.studying.DoInTurn(ctx, r.id, func(ctx context.Context) error {
		end, err := r.rerun(ctx, p, game, func(re rerun) {
			mark := markOf(re.table, seat)
			if mark == last && replay.Steps > 0 {
				return
			}
			last = mark
			replay.Steps++
			if replay.Steps == max(1, step) {
				showStep(&replay, re, seat)
			}
		})
		switch {
		case err != nil:
			return err
		case seat != rules.Nobody && !end.table.Part(seat).Guessed:
			return rules.Missing.Refuse("no_board", "Nobody guessed from that seat in this round.")
		case replay.Step == 0:
			showStep(&replay, end, seat)
		}
		replay.Round.Ended = p.Over && replay.Table.Over
		return nil
	})
	return replay, orBusy(err)
}

// A replayMark changes with each step of a replay.
type replayMark struct {
	step, spent int
	over        bool
}

func markOf(t *place, followed rules.Seat) replayMark {
	mark := replayMark{step: t.Step(), over: t.Over()}
	for _, part := range t.Summary() {
		if followed == rules.Nobody || followed == part.Seat {
			mark.spent += part.Spent
		}
	}
	return mark
}

func showStep(replay *Replay, re rerun, seat rules.Seat) {
	replay.Step = replay.Steps
	replay.Round, replay.Table = re.show()
	for i := range replay.Players {
		p := &replay.Players[i]
		p.Gained, p.Present = re.table.Part(p.Seat).Points, true
	}
	if seat != rules.Nobody {
		replay.You = &You{Seat: seat, Side: re.table.Part(seat).Side, Hand: re.table.Hand(seat)}
	}
}
