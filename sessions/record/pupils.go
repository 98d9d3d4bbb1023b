package record

import (
	"cmp"
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/view"
)

// recentGames is how many of a pupil's last rounds their report chooses its board from.
const recentGames = 5

// Reports adds a board to each pupil's progress, as a device may see it.
func (a *Archive) Reports(ctx context.Context, r *room.Room, who sessions.ID, progress view.Progress) (view.Reports, error) {
	reports := view.Reports{Progress: progress, Boards: map[rules.Seat]view.Specimen{}}
	rounds := map[int]Round{}
	for _, pupil := range progress.Pupils {
		number := bestRecentRound(pupil.Marks)
		if number == 0 {
			continue
		}
		if _, read := rounds[number]; !read {
			rd, err := a.Round(ctx, r, who, number)
			if err != nil {
				return reports, err
			}
			rounds[number] = rd
		}
		board, found, err := a.boardOf(ctx, rounds[number], pupil.Seat)
		if err != nil {
			return reports, err
		}
		if found {
			reports.Boards[pupil.Seat] = board
		}
	}
	return reports, nil
}

// bestRecentRound returns the best reasoned of a pupil's last rounds that were rated, or 0. Whole games come before puzzles.
func bestRecentRound(marks []view.Mark) int {
	var rated []view.Reviewed
	for _, mark := range marks {
		rated = append(rated, mark.Reviews...)
	}
	rated = slices.DeleteFunc(rated, func(r view.Reviewed) bool { return !r.Skill.Rated || r.Skill.Moves == 0 })
	if len(rated) == 0 {
		return 0
	}
	return slices.MaxFunc(rated[max(0, len(rated)-recentGames):], func(a, b view.Reviewed) int {
		return cmp.Or(cmp.Compare(rules.Worth(!a.Skill.Puzzle), rules.Worth(!b.Skill.Puzzle)), cmp.Compare(a.Skill.Skill, b.Skill.Skill), a.Round-b.Round)
	}).Round
}

// boardOf returns the last of the games in a round that earned a seat the most points, if it earned any on a board of its own.
func (a *Archive) boardOf(ctx context.Context, rd Round, seat rules.Seat) (_ view.Specimen, found bool, err error) {
	var best view.PlayedGame
	points := 0
	err = a.eachGame(ctx, rd, func(game view.PlayedGame) bool {
		if part, _ := game.Part(seat); part.Guesses > 0 && part.Points > points {
			best, points = game, part.Points
		}
		return true
	})
	if err != nil || points == 0 || !rd.Sight.Has(seat) {
		return view.Specimen{}, false, err
	}
	studied, err := a.study(ctx, rd, best)
	if err != nil {
		return view.Specimen{}, false, err
	}
	alone := slices.ContainsFunc(studied.Boards, func(b rules.ReviewedBoard) bool { return slices.Equal(b.Seats, []rules.Seat{seat}) })
	return studied.specimen(rd, seat), alone, nil
}
