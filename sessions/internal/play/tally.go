package play

import (
	"slices"

	"guessroom/sessions/view"
)

// A tally is the points from some games, rounds or players, to be averaged or added up. A mend stores it as it is.
type tally struct {
	Earned int `json:"earned"` // the points from those that were whole
	Whole  int `json:"whole"`  // how many were whole
	// Short has the points of each that the setter's role, or leaving, cut short. Such
	// a one must cost nothing, so it counts as whole only if that raises the average.
	Short []int `json:"short,omitempty"`
}

func (t tally) with(points int, cutShort bool) tally {
	if cutShort {
		t.Short = append(slices.Clip(t.Short), points)
		return t
	}
	t.Earned += points
	t.Whole++
	return t
}

// best returns the tally in which only the ones below the average are still Short.
func (t tally) best() tally {
	if len(t.Short) == 0 {
		return t
	}
	t.Short = slices.Sorted(slices.Values(t.Short))
	for len(t.Short) > 0 {
		top := t.Short[len(t.Short)-1]
		if top*max(1, t.Whole) <= t.Earned {
			break
		}
		t.Short = t.Short[:len(t.Short)-1]
		t = t.with(top, false)
	}
	return t
}

func (t tally) average() int {
	t = t.best()
	return average(t.Earned, t.Whole)
}

// points is the sum, with the average in place of each Short one that is below it.
func (t tally) points() int { return t.Earned + t.worthOfShort(len(t.Short)) }

// worthOfShort returns what the first so many Short ones come to. Only this running sum is rounded,
// so the worths of rounds and of lessons add up to the whole.
func (t tally) worthOfShort(count int) int {
	best, sum := t.best(), 0
	for _, points := range t.Short[:count] {
		sum += max(points*best.Whole, best.Earned)
	}
	return average(sum, best.Whole)
}

// A total is what a player's rounds come to.
type total struct {
	points   int
	credit   int // the part of the points that was not earned
	credited int // how many rounds are given the average
}

// totalOf returns the total of a tally's latest rounds, which may be all. Their credit follows the whole tally's average.
func (t tally) totalOf(latest tally) total {
	best, before := t.best(), max(0, len(t.Short)-len(latest.Short))
	worth := t.worthOfShort(len(t.Short)) - t.worthOfShort(before)
	sum := total{points: latest.Earned + worth, credit: worth}
	for _, points := range latest.Short {
		sum.credit -= points
		if points*best.Whole <= best.Earned {
			sum.credited++
		}
	}
	return sum
}

// average rounds to the nearest, and is 0 of nothing.
func average(sum, count int) int {
	if count == 0 {
		return 0
	}
	return (sum + count/2) / count
}

// Credited returns all of a player's lines in finished rounds, in order, with the setter's credit on them.
func Credited(lines []view.Line) []view.Line {
	var all tally
	for _, line := range lines {
		all = all.with(line.Points, line.WasSetter())
	}
	lines = slices.Clone(lines)
	short := 0
	for i, line := range lines {
		if line.WasSetter() {
			short++
			lines[i].Credit = all.worthOfShort(short) - all.worthOfShort(short-1) - line.Points
		}
	}
	return lines
}
