package record

import (
	"context"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/internal/analysis"
	"guessroom/sessions/view"
)

// skilledGames is how many of each table's last games a round's skill is judged by.
const skilledGames = 10

// Skills returns the skills in a room's finished rounds, and works each round's out only once. It
// leaves out the rounds whose reviews are not ready in time, which must not keep a teacher from the points.
func (a *Archive) Skills(ctx context.Context, room string, rounds []view.Played) (view.Skills, error) {
	skills, err := a.store.Skills(ctx, room)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	for _, p := range rounds {
		if _, kept := skills[p.Number]; kept || !p.Over {
			continue
		}
		round, err := a.skillsIn(ctx, room, p)
		if isBusy(err) {
			break
		}
		if err != nil {
			return nil, err
		}
		skills[p.Number] = round
		if err := a.store.KeepSkills(room, p.Number, round); err != nil {
			a.notKept.Do(func() { a.log.Error("a round's skills were not stored; check that the disk has room", "error", err) })
		}
	}
	return skills, nil
}

// skillsIn averages each seat's skill over the games that rate it.
func (a *Archive) skillsIn(ctx context.Context, room string, p view.Played) (map[rules.Seat]rules.Skill, error) {
	skills, rated, studied := map[rules.Seat]rules.Skill{}, map[rules.Seat]float64{}, map[int]int{}
	for _, game := range slices.Backward(p.Finished) {
		studied[game.Table]++
		if studied[game.Table] > skilledGames {
			continue
		}
		review, err := a.study(ctx, room, p, game)
		if err != nil {
			return nil, err
		}
		for seat, skill := range review.Skills {
			mean, n := skills[seat], rated[seat]
			switch {
			case skill.Rated:
				skills[seat] = rules.Skill{Skill: (n*mean.Skill + skill.Skill) / (n + 1), Luck: (n*mean.Luck + skill.Luck) / (n + 1), Rated: true}
				rated[seat]++
			case n == 0:
				skills[seat] = skill
			}
		}
	}
	return skills, nil
}
