package record

import (
	"context"
	"math"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

const (
	// skilledGames is how many of each table's last games a round's skill is judged by.
	skilledGames = 10
	// ratingRest is how many times as long as it has worked the background rests, which leaves
	// most of the core to moves.
	ratingRest = 4
)

// skills are the players' in one round.
type skills = map[rules.Seat]rules.Skill

// rate works out the skills in a finished round, and stores them.
func (a *Archive) rate(ctx context.Context, rd Round) (skills, error) {
	return a.ratings.Get(ctx, rd.key(view.GameID{}), 1+len(rd.Efforts), func(ctx context.Context) (skills, error) {
		found, err := a.skillsIn(ctx, rd)
		if err != nil {
			return nil, err
		}
		if err := a.store.KeepSkills(rd.roomID, rd.Number, found); err != nil {
			a.notKept.Do(func() { a.log.Error("a round's skills were not stored; check that the disk has room", "error", err) })
		}
		return found, nil
	})
}

// skillsIn averages each seat's skill over the games that rate it.
func (a *Archive) skillsIn(ctx context.Context, rd Round) (skills, error) {
	later := map[int]int{} // how many games each table has had since the one in hand
	games, err := a.games(ctx, rd, func(game view.PlayedGame) bool {
		later[game.Table]++
		return later[game.Table] <= skilledGames
	})
	if err != nil {
		return nil, err
	}
	found, skill, luck := skills{}, map[rules.Seat]view.Mean{}, map[rules.Seat]view.Mean{}
	err = a.study(ctx, rd, games, func(game study) {
		for seat, s := range game.Skills {
			switch _, known := found[seat]; {
			case s.Rated:
				skill[seat], luck[seat] = skill[seat].With(s.Skill), luck[seat].With(s.Luck)
				found[seat] = rules.Skill{Skill: skill[seat].Value, Luck: luck[seat].Value, Rated: true}
			case !known:
				found[seat] = s
			}
		}
	})
	return found, err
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
		rd, err := a.round(ctx, roomID, recent, number)
		if err != nil {
			return nil, err
		}
		switch rated, err := a.rate(waiting, rd); {
		case isBusy(err):
			return found, nil
		case err != nil:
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
	hard := map[gameKey]bool{} // the rounds that are left for a report to ask for
	for {
		rooms, err := a.store.RoomsToRate(ctx)
		for i := 0; i < len(rooms) && err == nil; i++ {
			err = a.rateRoom(ctx, rooms[i], hard)
		}
		if err != nil && ctx.Err() == nil {
			a.notKept.Do(func() { a.log.Warn("rounds could not be rated", "error", err) })
		}
		select {
		case <-a.store.RoundsSaved():
		case <-ctx.Done():
			return
		}
	}
}

func (a *Archive) rateRoom(ctx context.Context, roomID string, hard map[gameKey]bool) error {
	numbers, err := a.store.Unrated(ctx, roomID)
	for _, number := range numbers {
		key, began := gameKey{room: roomID, round: number}, time.Now()
		if hard[key] {
			continue
		}
		rd, failure := a.round(ctx, roomID, room.Recent{After: math.MaxInt}, number)
		if failure == nil {
			_, failure = a.rate(ctx, rd)
		}
		if failure != nil {
			hard[key] = true
		}
		if !analysis.Rest(ctx, ratingRest*time.Since(began)) {
			return ctx.Err()
		}
	}
	return err
}
