package play

import "slices"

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

// points is the sum, with the average in place of each one that is still Short.
func (t tally) points() int {
	t = t.best()
	return t.Earned + average(len(t.Short)*t.Earned, t.Whole)
}

// credit is the share of the points that was not earned.
func (t tally) credit() int {
	credit := t.points() - t.Earned
	for _, earned := range t.Short {
		credit -= earned
	}
	return credit
}

// average rounds to the nearest, and is 0 of nothing.
func average(sum, count int) int {
	if count == 0 {
		return 0
	}
	return (sum + count/2) / count
}
