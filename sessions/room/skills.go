package room

import (
	"context"
	"errors"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/analysis"
)

// skilledGames is how many of each table's last games a round's skill is judged by.
const skilledGames = 10

// Skills returns those of the finished rounds, by round, and works each out only once. It
// leaves out the rounds whose reviews are not ready in time, which must not keep a teacher from the points.
func (r *Room) Skills(ctx context.Context, rounds []Played) (map[int]map[rules.Seat]rules.Skill, error) {
	skills, err := r.registry.store.Skills(ctx, r.id)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, analysis.Patience)
	defer cancel()
	for _, p := range rounds {
		if _, kept := skills[p.Number]; kept || !p.Over {
			continue
		}
		round, err := r.skillsIn(ctx, p)
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok && refusal.Code == "reviewing" {
			break
		} else if err != nil {
			return nil, err
		}
		skills[p.Number] = round
		if err := r.registry.store.KeepSkills(r.id, p.Number, round); err != nil {
			r.registry.logRarely("a round's skills were not stored; check that the disk has room", "error", err)
		}
	}
	return skills, nil
}

// skillsIn averages each seat's over the games that rate it.
func (r *Room) skillsIn(ctx context.Context, p Played) (map[rules.Seat]rules.Skill, error) {
	skills, rated, studied := map[rules.Seat]rules.Skill{}, map[rules.Seat]float64{}, map[int]int{}
	for _, game := range slices.Backward(p.Finished) {
		studied[game.Table]++
		if studied[game.Table] > skilledGames {
			continue
		}
		review, err := r.study(ctx, p, game)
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
