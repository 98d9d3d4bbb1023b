package record

import (
	"context"
	"reflect"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// Replay returns a step of a finished game, or the nearest step that there is. Each is a change of
// phase, or a turn spent by anybody. Given the seat of somebody who was a guesser, it has their Hand
// and only their turns, which are no secret once the game is over. A page is spared the steps in which they see nothing new.
func (a *Archive) Replay(ctx context.Context, rd Round, c Choice, step int, seat rules.Seat) (replay view.Replay, err error) {
	if !rd.Sight.Has(seat) { // the whole class's replay has everybody's play
		return replay, view.ErrOutOfSight()
	}
	game, err := a.choose(ctx, rd, c)
	if err != nil {
		return replay, err
	}
	replay.Public = new(*rd.Room)
	replay.Finished, replay.Paused, replay.Players = false, false, slices.Clone(replay.Players)
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err = a.studying.DoInTurn(ctx, rd.roomID, func(ctx context.Context) error {
		re, err := a.rerunOf(ctx, rd)
		if err != nil {
			return err
		}
		steps := stepCounter{seat: seat, onlyNews: c.ForPage && seat != rules.Nobody}
		return a.playAgain(ctx, rd, re, []view.PlayedGame{game}, true, func(_ view.PlayedGame, t *table.Table) error {
			if t.Over() && seat != rules.Nobody && !t.Part(seat).Guessed {
				return rules.Missing.Refuse("no_board", "Nobody guessed from that seat in this round.")
			}
			steps.count(t)
			replay.Steps = steps.seen
			isAsked := replay.Step == 0 && (steps.seen >= max(step, 1) || t.Over())
			endsAsked := replay.Step == steps.seen && t.Over() // the game has ended with nothing new to see
			if isAsked || endsAsked {
				replay.Step = replay.Steps
				replay.Round, replay.Table = re.Show(game, t)
				replay.Round.Ended = rd.Over && t.Over()
				follow(&replay.View, t, seat, rd.Sight)
			}
			return nil
		})
	})
	return replay, orBusy(err)
}

// A stepCounter is shown a table after each of its events, and counts the steps of its replay.
type stepCounter struct {
	seat rules.Seat
	// onlyNews leaves out the choosing of the secret, and any step that looks like the last.
	onlyNews bool

	seen        int
	mark        replayMark
	board, hand any
}

func (s *stepCounter) count(t *table.Table) {
	mark := markOf(t, s.seat)
	if mark == s.mark && s.seen > 0 || s.onlyNews && t.Step() == 0 && !t.Over() {
		return
	}
	s.mark = mark
	if s.onlyNews {
		board, hand := t.Board(), t.Hand(s.seat)
		if reflect.DeepEqual(board, s.board) && reflect.DeepEqual(hand, s.hand) {
			return
		}
		s.board, s.hand = board, hand
	}
	s.seen++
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

// follow gives a view the points at a table so far of the players in sight, and the hand of the seat that it follows, if any.
func follow(v *view.View, t *table.Table, seat rules.Seat, sight view.Sight) {
	for i := range v.Players {
		p := &v.Players[i]
		p.Gained, p.Present = 0, true
		if sight.Has(p.Seat) {
			p.Gained = t.Part(p.Seat).Points
		}
	}
	if seat != rules.Nobody {
		v.You = &view.You{Seat: seat, Side: t.Part(seat).Side, Hand: t.Hand(seat)}
	}
}
