package record

import (
	"context"
	"errors"
	"math"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

const (
	// skilledGames is how many of each table's last games a round's skill is judged by.
	skilledGames = 10
	// skilledPuzzles takes its place for made puzzles, which are one move each.
	skilledPuzzles = 100
	// ratingRest is how many times as long as it has worked the background rests, which leaves
	// most of the core to moves.
	ratingRest = 4
)

// skills are the players' in one round.
type skills = map[rules.Seat]rules.Skill

var errUnreviewable = errors.New("the round cannot be reviewed")

// rate works out the skills in a finished round, and stores them if it can. After each game it rests
// for so many times as long as that took. A round that cannot be reviewed is logged, and gives errUnreviewable.
func (a *Archive) rate(ctx context.Context, roomID string, recent room.Recent, number int, rest int) (found skills, stored bool, err error) {
	rd, err := a.roundAsItEnded(ctx, roomID, recent, number)
	if err == nil {
		found, err = a.skillsIn(ctx, rd, rest)
	}
	_, deleted := errors.AsType[*rules.Refusal](err)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, false, ctx.Err()
	case isBusy(err) || deleted:
		return nil, false, err
	case err != nil:
		a.rarely.Do(func() {
			a.log.Error("a round cannot be reviewed, so it has no skills", "room", roomID[:min(len(roomID), room.ShortID)], "round", number, "error", err)
		})
		return nil, false, errUnreviewable
	}
	if err := a.store.KeepSkills(roomID, number, found); err != nil {
		a.rarely.Do(func() { a.log.Error("a round's skills were not stored; check that the disk has room", "error", err) })
		return found, false, nil
	}
	return found, true, nil
}

// roundAsItEnded returns a finished round without the mends that came later, as its stored lines and skills have it.
func (a *Archive) roundAsItEnded(ctx context.Context, roomID string, recent room.Recent, number int) (Round, error) {
	played, err := a.finishedRound(ctx, roomID, recent, number)
	if err != nil {
		return Round{}, err
	}
	mends, err := a.store.Mends(ctx, roomID, math.MaxInt)
	mends = mends.Where(func(m sessions.Mend) bool { return m.Round == number && m.Open })
	return Round{Played: played, roomID: roomID, recent: recent, mends: mends}, err
}

// skillsIn averages each seat's skill over the games that rate it. Each game is a job of its own, so
// other rooms get their turns between them, and a caller who gives up loses none that is done.
func (a *Archive) skillsIn(ctx context.Context, rd Round, rest int) (skills, error) {
	began := time.Now()
	most := skilledGames
	if rd.Level != 0 {
		most = skilledPuzzles
	}
	later := map[int]int{} // how many games each table has had since the one in hand
	games, err := a.games(ctx, rd, func(game view.PlayedGame) bool {
		later[game.Table]++
		return later[game.Table] <= most
	})
	if err != nil {
		return nil, err
	}
	sums := map[rules.Seat]skillSum{}
	err = a.studyEach(ctx, rd, games, func(game view.PlayedGame, work studyWork) error {
		inGame, err := a.ratings.Get(ctx, rd.key(game.GameID), 1+len(game.Parts), func(ctx context.Context) (skills, error) {
			studied, err := work(ctx)
			return studied.Skills, err
		})
		for seat, s := range inGame {
			sums[seat] = sums[seat].with(s)
		}
		if rest > 0 {
			analysis.Rest(ctx, time.Duration(rest)*time.Since(began))
			began = time.Now()
		}
		return err
	})
	found := skills{}
	for seat, sum := range sums {
		found[seat] = sum.total()
	}
	return found, err
}

// A skillSum is one seat's skills in the games of a round.
type skillSum struct {
	last          rules.Skill
	skill, luck   view.Mean // over the games that rate the seat
	moves, fitted int
}

func (s skillSum) with(game rules.Skill) skillSum {
	s.last, s.moves, s.fitted = game, s.moves+game.Moves, s.fitted+game.Fitted
	if game.Rated {
		s.skill, s.luck = s.skill.With(game.Skill), s.luck.With(game.Luck)
	}
	return s
}

// total has the last game's level. A puzzle is one move, so it takes several to rate anybody.
func (s skillSum) total() rules.Skill {
	total := s.last
	total.Skill, total.Luck, total.Moves, total.Fitted = s.skill.Value, s.luck.Value, s.moves, s.fitted
	total.Rated = s.skill.N > 0 && (!total.Puzzle || s.skill.N >= rules.EnoughMoves)
	return total
}

// rateMissing rates a room's finished rounds whose skills are not stored, for as long as a caller
// waits. It returns the skills that it has found.
func (a *Archive) rateMissing(ctx context.Context, roomID string, recent room.Recent, wait time.Duration) (view.Skills, error) {
	numbers, err := a.store.Unrated(ctx, roomID)
	if err != nil {
		return nil, err
	}
	for _, played := range recent.Rounds {
		numbers = append(numbers, played.Number)
	}
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	found := view.Skills{}
	for _, number := range numbers {
		switch rated, _, err := a.rate(waiting, roomID, recent, number, 0); {
		case isBusy(err):
			return found, nil
		case err != nil && !errors.Is(err, errUnreviewable): // such a round must keep nobody from the rest of their results
			return nil, err
		default:
			found[number] = rated
		}
	}
	return found, nil
}

// rateInBackground rates each round soon after it is saved, so that a report seldom has to wait. It
// runs until the context ends.
func (a *Archive) rateInBackground(ctx context.Context) {
	unreviewable := map[gameKey]bool{}
	for {
		if err := a.rateRooms(ctx, unreviewable); err != nil && ctx.Err() == nil {
			a.rarely.Do(func() { a.log.Warn("rounds could not be rated", "error", err) })
		}
		select {
		case <-a.store.RoundsSaved():
		case <-ctx.Done():
			return
		}
	}
}

// rateRooms goes once through the rounds that lack skills. Any that it cannot rate now wait for the next time.
func (a *Archive) rateRooms(ctx context.Context, unreviewable map[gameKey]bool) error {
	rooms, err := a.store.RoomsToRate(ctx)
	if err != nil {
		return err
	}
	allStored := room.Recent{After: math.MaxInt}
	for _, roomID := range rooms {
		numbers, err := a.store.Unrated(ctx, roomID)
		if err != nil {
			return err
		}
		for _, number := range numbers {
			key := gameKey{room: roomID, round: number}
			if unreviewable[key] {
				continue
			}
			_, stored, err := a.rate(ctx, roomID, allStored, number, ratingRest)
			if errors.Is(err, errUnreviewable) {
				unreviewable[key] = true
			}
			if diskFull := err == nil && !stored; diskFull || ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	return nil
}
