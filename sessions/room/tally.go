package room

import "slices"

// A tally is the points from some games, rounds or players, to be averaged or added up.
type tally struct {
	earned  int // from the whole ones
	guessed int // how many were whole
	// short has the points of each that the setter's role, or leaving, cut short. Such
	// a one must cost nothing, so it counts as whole only if that raises the average.
	short []int
}

func (t tally) with(points int, cutShort bool) tally {
	if cutShort {
		t.short = append(slices.Clip(t.short), points)
		return t
	}
	t.earned += points
	t.guessed++
	return t
}

// best returns the tally in which only the ones below the average are still short.
func (t tally) best() tally {
	if len(t.short) == 0 {
		return t
	}
	t.short = slices.Sorted(slices.Values(t.short))
	for len(t.short) > 0 {
		top := t.short[len(t.short)-1]
		if top*max(1, t.guessed) <= t.earned {
			break
		}
		t.short = t.short[:len(t.short)-1]
		t = t.with(top, false)
	}
	return t
}

func (t tally) average() int {
	t = t.best()
	return average(t.earned, t.guessed)
}

// points is the sum, with the average in place of each one that is still short.
func (t tally) points() int {
	t = t.best()
	return t.earned + average(len(t.short)*t.earned, t.guessed)
}

// credit is the part of the points that was not earned.
func (t tally) credit() int {
	credit := t.points() - t.earned
	for _, earned := range t.short {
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
