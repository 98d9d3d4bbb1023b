package record

import (
	"context"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// Replay returns a step of a finished game, or the nearest step that there is. Each is a change of
// phase, or a turn spent by anybody. Given the seat of somebody who was a guesser, it has their Hand
// and only their turns, which are no secret once the game is over.
func (a *Archive) Replay(ctx context.Context, r *room.Room, round int, id view.GameID, step int, seat rules.Seat) (replay view.Replay, err error) {
	played, game, public, err := findGame(r, round, id)
	if err != nil {
		return replay, err
	}
	public.Finished, public.Paused = false, false
	replay.Public = public
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err = a.studying.DoInTurn(ctx, r.ID(), func(ctx context.Context) error {
		re, err := a.rerunOf(ctx, r.ID(), played)
		if err != nil {
			return err
		}
		show := func(t *table.Table) {
			replay.Step = replay.Steps
			replay.Round, replay.Table = re.Show(game, t)
			replay.Round.Ended = played.Over && t.Over()
			follow(&replay.View, t, seat)
		}
		var last replayMark
		end, err := a.playAgain(ctx, r.ID(), re, game, func(t *table.Table) {
			mark := markOf(t, seat)
			if mark == last && replay.Steps > 0 {
				return
			}
			last = mark
			replay.Steps++
			if replay.Steps == max(1, step) {
				show(t)
			}
		})
		switch {
		case err != nil:
			return err
		case seat != rules.Nobody && !end.Part(seat).Guessed:
			return rules.Missing.Refuse("no_board", "Nobody guessed from that seat in this round.")
		case replay.Step == 0:
			show(end)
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
	for _, part := range t.Parts() {
		if followed == rules.Nobody || followed == part.Seat {
			mark.spent += part.Spent
		}
	}
	return mark
}

// follow gives a view the players' points at a table so far, and the hand of the seat that it follows, if any.
func follow(v *view.View, t *table.Table, seat rules.Seat) {
	for i := range v.Players {
		p := &v.Players[i]
		p.Gained, p.Present = t.Part(p.Seat).Points, true
	}
	if seat != rules.Nobody {
		v.You = &view.You{Seat: seat, Side: t.Part(seat).Side, Hand: t.Hand(seat)}
	}
}
