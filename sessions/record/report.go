package record

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

// A Report is a room's results, with its whole past. It is large, and is good only while it is being used.
type Report struct {
	view.Results
	Skills view.Skills
	view.RatingProgress
	// Games returns the finished games of one of the Rounds, by table.
	Games func(view.Played) ([]view.PlayedGame, error)
}

// Report hands use a room's report, for its host, with the skills that are known. Callers take turns, so
// use should build what it needs and leave sending it for later.
func (a *Archive) Report(ctx context.Context, r *room.Room, who sessions.ID, use func(Report) error) error {
	live, err := r.Results(who)
	if err != nil {
		return err
	}
	return a.report(ctx, a.reporting, r.ID(), live, 0, use)
}

// Export is Report for making a file, which is slow. It first works out any skills that are missing, for as long as wait.
func (a *Archive) Export(ctx context.Context, r *room.Room, who sessions.ID, wait time.Duration, use func(Report) error) error {
	live, err := r.Results(who)
	if err != nil {
		return err
	}
	return a.report(ctx, a.exporting, r.ID(), live, wait, use)
}

func (a *Archive) report(ctx context.Context, lane *analysis.Pool, roomID string, live room.LiveResults, wait time.Duration, use func(Report) error) (err error) {
	var rated view.Skills
	if wait > 0 {
		rated, err = a.rateMissing(ctx, roomID, live.Recent, wait)
		if err != nil {
			return err
		}
	}
	work := func() error {
		report, err := a.readReport(ctx, roomID, live)
		if err != nil {
			return err
		}
		maps.Copy(report.Skills, rated)
		for _, round := range report.Rounds {
			if _, known := report.Skills[round.Number]; round.Over && known {
				report.Rated++
			}
			if round.Over {
				report.Finished++
			}
		}
		return use(report)
	}
	if live.Seat != view.Host { // one pupil's lines are few
		return work()
	}
	return inTurn(ctx, lane, roomID, work)
}

// readReport joins a room's stored past to its live results. For a pupil it reads only their own lines.
func (a *Archive) readReport(ctx context.Context, roomID string, live room.LiveResults) (report Report, err error) {
	which := store.Selection{Last: math.MaxInt}
	if live.Seat != view.Host {
		which.Seat = live.Seat
	}
	rounds, skills, err := a.store.Rounds(ctx, roomID, which)
	if err != nil {
		return report, err
	}
	lineUps, err := a.store.LineUps(ctx, roomID)
	// The store may have gone on since the room was asked.
	rounds = slices.DeleteFunc(rounds, func(p view.Played) bool { return p.After >= live.Version })
	report = Report{Results: live.Results, Skills: skills}
	report.Rounds = merged(func(p view.Played) int { return p.Number }, live.Rounds, live.Recent.Rounds, rounds)
	report.LineUps = merged(func(l view.LineUp) int { return l.First }, live.LineUps, live.Recent.LineUps, lineUps)
	report.Games = func(p view.Played) ([]view.PlayedGame, error) {
		games, err := a.games(ctx, Round{Played: p, roomID: roomID, recent: live.Recent}, anyGame)
		return view.ByTable(games), err
	}
	return report, err
}

// merged joins lists in the order of a key. Of items with the same key it keeps the first.
func merged[T any](key func(T) int, lists ...[]T) []T {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b T) int { return key(a) - key(b) })
	return slices.CompactFunc(all, func(a, b T) bool { return key(a) == key(b) })
}

// inTurn runs work that holds much of a room's past in memory, or gives up waiting after a while.
func inTurn(ctx context.Context, lane *analysis.Pool, roomID string, work func() error) error {
	waiting, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	err := lane.DoInTurn(waiting, roomID, func(context.Context) error { return work() })
	if isBusy(err) {
		return rules.TooMany.Refuse("too_many_reports", "Too many results are being fetched at once. Try again in a moment.")
	}
	return err
}
