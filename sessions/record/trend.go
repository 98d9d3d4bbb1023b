package record

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"guessroom/rules"
	"guessroom/sessions/view"
)

const (
	// movesForPoint is the fewest moves that give a lesson a share.
	movesForPoint = 5
	// pointsForTrend is the fewest lessons that anything is said of.
	pointsForTrend = 4
	// clearSlope is how many standard errors make a change clear. It is strict, since a teacher looks at many lines.
	clearSlope = 3
	// missesToSettle is how many wrong answers show that a pupil has found their level. The climb until then is not learning.
	missesToSettle = 2
)

// A strandName says what a line is of: a game's ladder, or its ordinary games.
type strandName struct {
	game   string
	ladder bool
}

// strands have the play behind each line, by the index of its lesson.
type strands map[strandName]map[int]sample

// A sample is one lesson's play in one strand.
type sample struct {
	moves, fitted int
	level         view.Mean // where the lesson's last puzzle was
}

func (s strands) of(name strandName) map[int]sample {
	if s[name] == nil {
		s[name] = map[int]sample{}
	}
	return s[name]
}

// add takes a pupil's rounds in order. It leaves out puzzles that were not at the pupil's own level, which are like nothing else.
func (s strands) add(lesson int, round view.Terms, skill rules.Skill) {
	ladder := round.Level == view.OwnLevel
	if skill.Moves == 0 || skill.Puzzle && !ladder {
		return
	}
	samples := s.of(strandName{round.Game, ladder})
	so := samples[lesson]
	samples[lesson] = sample{so.moves + skill.Moves, so.fitted + skill.Fitted, view.Mean{}.With(float64(skill.Level))}
}

// pool adds a pupil's lines to the class's.
func (s strands) pool(pupil strands) {
	for name, samples := range pupil {
		class := s.of(name)
		for _, lesson := range lessonsThatCount(name, samples) {
			so, own := class[lesson], samples[lesson]
			class[lesson] = sample{so.moves + own.moves, so.fitted + own.fitted, so.level.With(own.level.Value)}
		}
	}
}

// lessonsThatCount leaves out those on a ladder up to the one in which the pupil found their level.
func lessonsThatCount(name strandName, samples map[int]sample) []int {
	lessons := slices.Sorted(maps.Keys(samples))
	for misses := 0; name.ladder && misses < missesToSettle && len(lessons) > 0; lessons = lessons[1:] {
		misses += samples[lessons[0]].moves - samples[lessons[0]].fitted
	}
	return lessons
}

// trends returns a line for each strand, in the order of their games' names. It takes a pupil's rungs, or nil for a class.
func (s strands) trends(rungs map[string]rules.Rung) []view.Trend {
	var ladders, games []view.Trend
	for game := range rungs {
		s.of(strandName{game, true})
	}
	for name, samples := range s {
		trend := view.Trend{Game: name.game, Ladder: name.ladder}
		lessons := slices.Sorted(maps.Keys(samples))
		if name.ladder && rungs != nil {
			trend.Level, lessons = rungs[name.game].Level, lessonsThatCount(name, samples)
		}
		for _, lesson := range slices.Sorted(maps.Keys(samples)) {
			played := samples[lesson]
			trend.Moves, trend.Fitted = trend.Moves+played.moves, trend.Fitted+played.fitted
			if name.ladder && played.fitted >= rules.EnoughMoves {
				trend.Reached = int(played.level.Value)
			}
		}
		var noise float64
		trend.Points, noise = pointsOf(name, samples, lessons)
		trend.Change = changeIn(trend.Points, noise)
		if name.ladder {
			ladders = append(ladders, trend)
		} else {
			games = append(games, trend)
		}
	}
	trends := slices.Concat(ladders, games)
	slices.SortStableFunc(trends, func(a, b view.Trend) int { return cmp.Compare(a.Game, b.Game) })
	return trends
}

// pointsOf returns the points of some lessons, and the least variance that chance gives each.
func pointsOf(name strandName, samples map[int]sample, lessons []int) (points []view.Point, noise float64) {
	var moves, fitted float64
	for _, lesson := range lessons {
		switch s := samples[lesson]; {
		case name.ladder:
			points = append(points, view.Point{Lesson: lesson, Value: s.level.Value})
		case s.moves >= movesForPoint:
			points = append(points, view.Point{Lesson: lesson, Value: float64(s.fitted) / float64(s.moves)})
			moves, fitted = moves+float64(s.moves), fitted+float64(s.fitted)
		}
	}
	if name.ladder || points == nil {
		return points, 1 // A settled pupil wanders by about a level.
	}
	share := (fitted + 1) / (moves + 2) // never quite 0 or 1, where chance would seem to have no part
	return points, share * (1 - share) * float64(len(points)) / moves
}

// changeIn fits a straight line. Its error goes by the points' own scatter, or by the noise if that is more.
func changeIn(points []view.Point, noise float64) view.Change {
	n := float64(len(points))
	if n < pointsForTrend {
		return view.TooSoon
	}
	var meanX, meanY, xx, xy, yy float64
	for _, p := range points {
		meanX, meanY = meanX+float64(p.Lesson)/n, meanY+p.Value/n
	}
	for _, p := range points {
		x, y := float64(p.Lesson)-meanX, p.Value-meanY
		xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
	}
	slope := xy / xx
	scatter := (yy - slope*xy) / (n - 2)
	switch margin := clearSlope * math.Sqrt(max(noise, scatter)/xx); {
	case slope > margin:
		return view.Rising
	case slope < -margin:
		return view.Falling
	}
	return view.NoClearChange
}
