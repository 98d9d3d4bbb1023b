package rules_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/rules/rulestest"
)

// climb returns the share of right answers and the mean level, after the first 30 of 300 puzzles.
func climb(levels int, right func(level int) bool) (share, mean float64) {
	rung := rules.FirstRung()
	for puzzle := range 300 {
		was := right(rung.Level)
		if puzzle >= 30 {
			share += rules.Worth(was) / 270
			mean += float64(rung.Level) / 270
		}
		rung = rung.After(was, levels)
	}
	return share, mean
}

// A simulated pupil is right three times in four at the level of their ability. Each level higher divides their odds by e.
func TestPupilsOfFixedAbilitySettleAtTheirLevel(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for ability := 2.0; ability <= 11; ability += 0.5 {
		for range 10 {
			share, mean := climb(12, func(level int) bool { return rng.Float64() < 1/(1+math.Exp(float64(level)-ability)/3) })
			if share < 0.7 || share > 0.85 || math.Abs(mean-ability) > 1 {
				t.Errorf("a pupil of ability %.1f got %.2f right, at level %.1f", ability, share, mean)
			}
		}
	}
}

// The tapper plays the ladders' own puzzles: with any pegs, or with a coin between lower and higher.
func TestARandomTapperStaysOnTheFirstThreeLevels(t *testing.T) {
	t.Parallel()
	const seat, tappers, puzzles = 2, 30, 30 * 300
	rng := rand.New(rand.NewPCG(3, 4))
	for _, book := range []rules.Rulebook{mastermind.Rulebook(), highlow.Rulebook()} {
		above := 0
		for range tappers {
			climb(book.Positions.Levels, func(level int) bool {
				if level > 3 {
					above++
				}
				table := rulestest.SitAt(t, book, nil, 1, book.Positions.Make(level, rng), seat)
				if b, ok := table.Game.Public().(mastermind.Board); ok {
					table.Play(seat, "guess", randomDigits(rng, b.Length, b.Colors))
				} else {
					table.Play(seat, "call", []string{"lower", "higher"}[rng.IntN(2)])
				}
				return table.Points()[seat] > 0
			})
		}
		t.Logf("in %s, %d of %d puzzles were above level 3", book.Name, above, puzzles)
		if above > puzzles/100 {
			t.Fail()
		}
	}
}

func randomDigits(rng *rand.Rand, length, base int) (digits string) {
	for range length {
		digits += strconv.Itoa(rng.IntN(base))
	}
	return digits
}

func TestRandomPlayHasNoSkillAndTheBestHasAll(t *testing.T) {
	t.Parallel()
	const seat, games = 2, 300
	rng := rand.New(rand.NewPCG(5, 6))
	digits := func(name string, length, base int) func() (string, string) {
		return func() (string, string) { return name, randomDigits(rng, length, base) }
	}
	coin := func() (string, string) { return "call", []string{"lower", "higher"}[rng.IntN(2)] }
	for _, c := range []struct {
		book    rules.Rulebook
		options map[string]string
		random  func() (name, value string)
		hard    float64 // the least that the hard computer must average
	}{
		{mastermind.Rulebook(), nil, digits("guess", 4, 6), 90},
		{mastermind.Rulebook(), map[string]string{"length": "3", "colors": "8", "guesses": "5"}, digits("guess", 3, 8), 85},
		{highlow.Rulebook(), nil, coin, 99.9},
		{highlow.Rulebook(), map[string]string{"stakes": "on", "deal": "pairs"}, coin, 99.9},
		{bikelock.Rulebook(), nil, digits("unlock", 4, 10), 99.9},
	} {
		var byChance, byThought float64
		for seed := range uint64(games) {
			byChance += skillOf(rulestest.Sit(t, c.book, c.options, seed, rules.Nobody, seat), func(rules.Game) (string, string) { return c.random() }) / games
		}
		for seed := range uint64(games / 10) {
			byThought += skillOf(rulestest.Sit(t, c.book, c.options, seed, rules.Nobody, seat), func(g rules.Game) (string, string) {
				m, _ := c.book.Think(t.Context(), g.Public(), g.Private(seat), rules.Hard, rng)
				return m.Name, m.Value
			}) / (games / 10)
		}
		t.Logf("%s with %v: %.1f at random, and %.1f for the hard computer", c.book.Name, c.options, byChance, byThought)
		if math.Abs(byChance) > 6 || byThought < c.hard {
			t.Fail()
		}
	}
}

// skillOf plays a game that has one guesser.
func skillOf(table *rulestest.Table, move func(rules.Game) (name, value string)) float64 {
	seat := table.Game.Status().Results[0].Seat
	for status := table.Game.Status(); !status.Over; status = table.Game.Status() {
		if len(status.Steps[0].Awaited) == 0 {
			table.Room(rules.Advance)
			continue
		}
		name, value := move(table.Game)
		table.Play(seat, name, value)
	}
	return table.Review().Skills[seat].Skill
}
