package record

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// playAlone returns the merits of a computer player's games. If the context ends, it
// returns those that it had finished.
func playAlone(ctx context.Context, book rules.Rulebook, settings rules.Settings, strength rules.Strength, games int, rng *rand.Rand) (all []float64, err error) {
	const seat = view.Host + 1
	awaits := func(step rules.Step) bool { return slices.Contains(step.Awaited, seat) }
	for range games {
		game := book.New(rules.Nobody, settings)
		err = makeMove(game, rules.Move{Name: rules.Join, Seats: []rules.Seat{seat}}, rng)
		for err == nil && !game.Status().Over {
			var move rules.Move
			if slices.ContainsFunc(game.Status().Steps, awaits) {
				move, err = book.Think(ctx, game.Public(), game.Private(seat), strength, rng)
				move.Seat, move.ByComputer = seat, true
			}
			if move.Name == "" {
				move = rules.Move{Name: rules.Advance}
			}
			err = errors.Join(err, ctx.Err(), makeMove(game, move, rng))
		}
		if err != nil {
			return all, err
		}
		merit := float64(game.Status().Results[0].Points)
		if book.Merit != nil {
			merit = book.Merit(game.Public(), game.Private(seat))
		}
		all = append(all, merit)
	}
	return all, nil
}

func makeMove(game rules.Game, m rules.Move, rng *rand.Rand) error {
	events, err := game.Decide(m, rng)
	for _, e := range events {
		err = errors.Join(err, game.Apply(e))
	}
	return err
}
