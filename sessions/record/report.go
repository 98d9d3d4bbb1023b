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
	"guessroom/sessions/internal/play"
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
		report, err := a.readReport(ctx, roomID, live, rated)
		if err != nil {
			return err
		}
		return use(report)
	}
	if live.Seat != view.Host { // one pupil's lines are few
		return work()
	}
	return inTurn(ctx, lane, roomID, work)
}

// readReport joins a room's stored past to its live results, and to any skills that have just been rated.
func (a *Archive) readReport(ctx context.Context, roomID string, live room.LiveResults, rated view.Skills) (report Report, err error) {
	mends, err := a.store.Mends(ctx, roomID, live.Version)
	if err != nil {
		return report, err
	}
	which := store.Selection{Last: math.MaxInt}
	if live.Seat != view.Host && len(mends) == 0 { // a pupil needs only their own lines, unless some were played under another name
		which.Seat = live.Seat
	}
	rounds, skills, err := a.store.Rounds(ctx, roomID, which)
	if err != nil {
		return report, err
	}
	lineUps, err := a.store.LineUps(ctx, roomID)
	// The store may have gone on since the room was asked.
	rounds = slices.DeleteFunc(rounds, func(p view.Played) bool { return p.After >= live.Version })
	maps.Copy(skills, rated)
	report = Report{Results: live.Results, Skills: skills}
	report.Rounds = merged(func(p view.Played) int { return p.Number }, live.Rounds, live.Recent.Rounds, rounds)
	report.LineUps = merged(func(l view.LineUp) int { return l.First }, live.LineUps, live.Recent.LineUps, lineUps)
	report.countRated()
	report.mend(mends)
	report.credit()
	report.unrateUnscored()
	catchUps := report.foldCatchUps()
	report.Games = func(p view.Played) (games []view.PlayedGame, err error) {
		for _, played := range append([]view.Played{p}, catchUps[p.Number]...) {
			some, err := a.games(ctx, Round{Played: played, roomID: roomID, recent: live.Recent, mends: mends}, anyGame)
			if err != nil {
				return nil, err
			}
			games = append(games, some...)
		}
		return view.ByTable(games), nil
	}
	return report, err
}

func (r *Report) countRated() {
	for _, round := range r.Rounds {
		if _, known := r.Skills[round.Number]; round.Over && known {
			r.Rated++
		}
		if round.Over {
			r.Finished++
		}
	}
}

// mend gives lines and skills to the seats that they belong to.
func (r *Report) mend(mends sessions.Mends) {
	for i, round := range r.Rounds {
		for _, swap := range mends.OfLines(round.Number) {
			r.Rounds[i] = r.Rounds[i].Swapped(swap)
			r.Skills[round.Number] = rules.SwapKeys(swap, r.Skills[round.Number])
		}
	}
}

// unrateUnscored keeps a skill from standing without a score. The maps may be a cache's, so they are copied.
func (r *Report) unrateUnscored() {
	for _, round := range r.Rounds {
		for seat, skill := range r.Skills[round.Number] {
			if line, scored := round.Lines[seat]; skill.Rated && (!scored || line.Set) {
				r.Skills[round.Number] = joined(r.Skills[round.Number], map[rules.Seat]rules.Skill{seat: {}})
			}
		}
	}
}

// credit puts the setter's credit on the lines of the finished rounds. The room may share their maps, so they are copied.
func (r *Report) credit() {
	for _, p := range r.Players {
		if p.Credit == 0 {
			continue
		}
		var rounds []*view.Played
		var lines []view.Line
		for i, round := range r.Rounds {
			if line, scored := round.Lines[p.Seat]; scored && round.Over && !round.FalseStart {
				rounds, lines = append(rounds, &r.Rounds[i]), append(lines, line)
			}
		}
		for i, line := range play.Credited(lines) {
			if line.Credit != 0 {
				rounds[i].Lines = joined(rounds[i].Lines, map[rules.Seat]view.Line{p.Seat: line})
			}
		}
	}
}

// foldCatchUps has each round that gave homework again count as that homework. It returns the rounds
// that it has taken out, by the homework's number.
func (r *Report) foldCatchUps() map[int][]view.Played {
	catchUps := map[int][]view.Played{}
	r.Rounds = slices.DeleteFunc(r.Rounds, func(p view.Played) bool {
		if p.CatchesUp != 0 {
			catchUps[p.CatchesUp] = append(catchUps[p.CatchesUp], p)
		}
		return p.CatchesUp != 0
	})
	for i := range r.Rounds {
		for _, again := range catchUps[r.Rounds[i].Number] {
			r.foldInto(&r.Rounds[i], again)
		}
	}
	return catchUps
}

// foldInto gives homework the lines and skills of those who have caught up. The room may share its maps, so they are copied.
func (r *Report) foldInto(homework *view.Played, again view.Played) {
	caughtUp := map[rules.Seat]int{}
	for seat := range again.Efforts {
		caughtUp[seat] = again.Number
	}
	homework.Lines, homework.Efforts = joined(homework.Lines, again.Lines), joined(homework.Efforts, again.Efforts)
	homework.CaughtUp = joined(homework.CaughtUp, caughtUp)
	r.Skills[homework.Number] = joined(r.Skills[homework.Number], r.Skills[again.Number])
}

// joined returns a new map, in which the second map's values come before the first's.
func joined[V any](first, second map[rules.Seat]V) map[rules.Seat]V {
	all := map[rules.Seat]V{}
	maps.Copy(all, first)
	maps.Copy(all, second)
	return all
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
