package record

import (
	"math"
	"math/rand/v2"
	"testing"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// aTerm has 25 pupils play twelve lessons, each with a race and ten puzzles. They gain some levels over the
// term, and ten points of their share for each. Some lessons' races are harder than others, for everybody.
func aTerm(seed uint64, gain float64) view.Progress {
	const lessons = 12
	rng := rand.New(rand.NewPCG(seed, 1))
	report := Report{Skills: view.Skills{}}
	var hardness []float64
	for n := range 2 * lessons {
		terms := view.Terms{Number: n + 1, Game: "mastermind", Level: n % 2 * view.OwnLevel}
		report.Rounds = append(report.Rounds, view.Played{Terms: terms, Lesson: 1 + n/2, Over: true})
		report.Skills[n+1], hardness = skills{}, append(hardness, rng.NormFloat64()/20)
	}
	for seat := rules.Seat(2); seat < 27; seat++ {
		ability, rung := 2+6*rng.Float64(), rules.FirstRung()
		for lesson := range lessons {
			now := ability + gain*float64(lesson)/lessons
			var race, ladder rules.Reasoning
			level := 0
			for range 10 {
				race.Count(rng.Float64() < now/10-hardness[lesson])
				right := rng.Float64() < 1/(1+math.Exp(float64(rung.Level)-now)/3)
				ladder.Count(right)
				level, rung = rung.Level, rung.After(right, 12)
			}
			climbed := ladder.Skill()
			climbed.Puzzle, climbed.Level = true, level
			report.Skills[2*lesson+1][seat], report.Skills[2*lesson+2][seat] = race.Skill(), climbed
		}
		report.Members = append(report.Members, view.Member{Seat: seat, Rungs: map[string]rules.Rung{"mastermind": rung}})
	}
	return report.Progress()
}

func TestAClassThatNeverChangesShowsNoTrend(t *testing.T) {
	t.Parallel()
	const terms = 200
	var classes, pupils, lines int
	for seed := range uint64(terms) {
		progress := aTerm(seed, 0)
		if progress.ClassTrends[0].Change != view.NoClearChange || progress.ClassTrends[1].Change != view.NoClearChange {
			classes++
		}
		for _, pupil := range progress.Pupils {
			for _, trend := range pupil.Trends {
				lines++
				if trend.Change == view.Rising || trend.Change == view.Falling {
					pupils++
				}
			}
		}
	}
	t.Logf("%d of %d terms have a trend, and %d of %d pupils' lines", classes, terms, pupils, lines)
	if classes > terms/20 || pupils > lines/100 {
		t.Fail()
	}
}

func TestAClassThatLearnsShowsIt(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		if trends := aTerm(seed, 4).ClassTrends; trends[0].Change != view.Rising || trends[1].Change != view.Rising {
			t.Errorf("seed %d has %+v", seed, trends)
		}
	}
}
