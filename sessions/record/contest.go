package record

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// The hard computer plays so many games to be compared with, or as many as it has time for.
const (
	computersGames = 200
	computersTime  = 3 * time.Second
)

// merits are what each game of a contest came to.
type merits struct {
	bySeat  map[rules.Seat][]float64 // the hard computer's are under rules.Nobody
	bySkill bool                     // they are the rulebook's Merit, and not points
}

// Standings ranks the players of a contest that is over.
func (a *Archive) Standings(ctx context.Context, rd Round) (view.Standings, error) {
	switch {
	case !rd.IsContest():
		return view.Standings{}, rules.Missing.Refuse("no_standings", "Only a round at own pace with %d games or more has standings.", view.ContestGames)
	case !rd.Over:
		return view.Standings{}, rules.NotNow.Refuse("round_live", "This round is still being played. Its standings open when it ends.")
	}
	weight := computersGames + rd.Games*len(rd.Efforts)
	all, err := a.contests.Get(ctx, rd.key(view.GameID{}), weight, func(ctx context.Context) (merits, error) { return a.meritsIn(ctx, rd) })
	if err != nil {
		return view.Standings{}, orBusy(err)
	}
	return withinSight(rankContest(rd.Room, rd.Played, all), rd.Sight), nil
}

func (a *Archive) meritsIn(ctx context.Context, rd Round) (all merits, err error) {
	re, err := a.rerunOf(ctx, rd)
	if err != nil {
		return all, err
	}
	games, err := a.games(ctx, rd, anyGame)
	if err != nil {
		return all, err
	}
	book, settings := re.Rules()
	all = merits{bySeat: map[rules.Seat][]float64{}, bySkill: book.Merit != nil}
	if !all.bySkill {
		for _, game := range games {
			all.add(game, func(part view.GamePart) float64 { return float64(part.Points) })
		}
	} else {
		err = a.playAgain(ctx, rd, re, games, false, func(game view.PlayedGame, t *table.Table) error {
			all.add(game, func(part view.GamePart) float64 { return book.Merit(t.Board(), t.Hand(part.Seat)) })
			return nil
		})
	}
	if err != nil {
		return all, err
	}
	ctx, cancel := context.WithTimeout(ctx, computersTime)
	defer cancel()
	all.bySeat[rules.Nobody], err = playAlone(ctx, book, settings, rules.Hard, computersGames, rand.New(rand.NewPCG(1, 1)))
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return all, err
}

// add notes what a game came to, for each player for whom it counts.
func (m merits) add(game view.PlayedGame, merit func(view.GamePart) float64) {
	for _, part := range game.Scored() {
		m.bySeat[part.Seat] = append(m.bySeat[part.Seat], merit(part))
	}
}
