package record

import (
	"context"
	"maps"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// A study is a game as it ended, and its rulebook's review of it.
type study struct {
	round *view.Round
	table *view.Table
	rules.Review
}

// Review returns what can be learnt from a finished game.
func (a *Archive) Review(ctx context.Context, rd Round, c Choice) (view.Review, error) {
	game, err := a.choose(ctx, rd, c)
	if err != nil {
		return view.Review{}, err
	}
	found, err := a.study(ctx, rd, game)
	if err != nil {
		return view.Review{}, err
	}
	review := view.Review{Public: found.in(rd), Findings: found.Findings, Sight: rd.Sight, OwnFindings: found.Findings, Skills: found.Skills, Nudges: game.Nudges}
	if !rd.Sight.All {
		review.OwnFindings, review.Skills = found.FindingsFor(rd.Sight.Own), maps.Clone(found.Skills)
		maps.DeleteFunc(review.Skills, func(seat rules.Seat, _ rules.Skill) bool { return !rd.Sight.Has(seat) })
		review.Nudges = slices.DeleteFunc(slices.Clone(game.Nudges), func(n view.Nudge) bool { return !rd.Sight.Has(n.Seat) })
	}
	return review, nil
}

func (a *Archive) study(ctx context.Context, rd Round, game view.PlayedGame) (study, error) {
	weight := 100
	if game.Table == view.ClassTable { // its events are not mixed with other tables'
		weight = max(weight, game.Last-game.After)
	}
	found, err := a.reviews.Get(ctx, rd.key(game.GameID), weight, func(ctx context.Context) (found study, err error) {
		err = a.studyEach(ctx, rd, []view.PlayedGame{game}, func(_ view.PlayedGame, work studyWork) (err error) {
			found, err = work(ctx)
			return err
		})
		return found, err
	})
	return found, orBusy(err)
}

// in returns the room of a round as it is now, but with the study's Round and Table.
func (s study) in(rd Round) *view.Public {
	public := *rd.Room
	public.Round, public.Table = new(*s.round), s.table
	public.Round.Ended = rd.Over
	return &public
}

// specimen returns one seat's board in the study's game.
func (s study) specimen(rd Round, seat rules.Seat) view.Specimen {
	return view.Specimen{Public: s.in(rd), Findings: s.FindingsFor(seat), Seat: seat}
}

// A studyWork reviews one game, which can take seconds.
type studyWork func(context.Context) (study, error)

// studyEach hands over the work of reviewing each of some of a round's games, in the order in which they ended.
func (a *Archive) studyEach(ctx context.Context, rd Round, games []view.PlayedGame, each func(view.PlayedGame, studyWork) error) error {
	re, err := a.rerunOf(ctx, rd)
	if err != nil {
		return err
	}
	book, _ := re.Rules()
	return a.playAgain(ctx, rd, re, games, false, func(game view.PlayedGame, t *table.Table) error {
		return each(game, func(ctx context.Context) (found study, err error) {
			found.round, found.table = re.Show(game, t)
			found.Review, err = book.Review(ctx, found.table.Board, t.Hands())
			return found, err
		})
	})
}
