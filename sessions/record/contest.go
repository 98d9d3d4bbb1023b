package record

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/play"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/room"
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
func (a *Archive) Standings(ctx context.Context, r *room.Room, round int) (view.Standings, error) {
	p, public, err := r.Played(round)
	switch {
	case err != nil:
		return view.Standings{}, err
	case !p.IsContest():
		return view.Standings{}, rules.Missing.Refuse("no_standings", "Only a round at own pace with %d games or more has standings.", view.ContestGames)
	case !p.Over:
		return view.Standings{}, rules.NotNow.Refuse("round_live", "This round is still being played. Its standings open when it ends.")
	}
	all, err := a.contests.Get(ctx, gameKey{room: r.ID(), round: round}, computersGames+len(p.Finished), func(ctx context.Context) (merits, error) {
		return a.meritsIn(ctx, r.ID(), p)
	})
	if err != nil {
		return view.Standings{}, orBusy(err)
	}
	return rankContest(public, p, all), nil
}

func (a *Archive) meritsIn(ctx context.Context, roomID string, p view.Played) (all merits, err error) {
	re, err := a.rerunOf(ctx, roomID, p)
	if err != nil {
		return all, err
	}
	book, settings := re.Rules()
	all = merits{bySeat: pointsIn(p), bySkill: book.Merit != nil}
	if all.bySkill && len(p.Finished) > 0 {
		all.bySeat, err = a.judge(ctx, roomID, re, p)
		if err != nil {
			return all, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, computersTime)
	defer cancel()
	all.bySeat[rules.Nobody], err = playAlone(ctx, book, settings, rules.Hard, computersGames, rand.New(rand.NewPCG(1, 1)))
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return all, err
}

// pointsIn returns each player's points in the games that count for them.
func pointsIn(p view.Played) map[rules.Seat][]float64 {
	points := map[rules.Seat][]float64{}
	for _, game := range p.Finished {
		for _, part := range game.Scored() {
			points[part.Seat] = append(points[part.Seat], float64(part.Points))
		}
	}
	return points
}

// judge is pointsIn by the rulebook's Merit. It reads the round's log once.
func (a *Archive) judge(ctx context.Context, roomID string, re play.Rerun, p view.Played) (map[rules.Seat][]float64, error) {
	book, _ := re.Rules()
	toPlay := map[int][]view.PlayedGame{} // each table's games, from the one that it is playing
	for _, game := range p.Finished {
		toPlay[game.Table] = append(toPlay[game.Table], game)
	}
	judged, tables := map[rules.Seat][]float64{}, map[int]*table.Table{}
	err := a.read(ctx, roomID, p.After, p.Finished[len(p.Finished)-1].Last, func(e sessions.Entry) error {
		if e.Round != p.Number {
			return nil
		}
		game := toPlay[e.Table][0]
		if tables[e.Table] == nil {
			tables[e.Table] = re.Table(game)
		}
		t := tables[e.Table]
		if err := t.Apply(e.Event, e.Seat, table.When{}); err != nil {
			return err
		}
		t.Update()
		if !t.Over() {
			return nil
		}
		for _, part := range game.Scored() {
			judged[part.Seat] = append(judged[part.Seat], book.Merit(t.Board(), t.Hand(part.Seat)))
		}
		tables[e.Table], toPlay[e.Table] = nil, toPlay[e.Table][1:]
		return nil
	})
	return judged, err
}
