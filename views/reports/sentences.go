package reports

import (
	"strings"

	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
)

// These are the fewest puzzles, and the fewest moves in whole games, that a report says anything of.
const (
	puzzlesToTell = 8
	movesToTell   = 20
)

// A description is the sentences of a pupil's report, by its sections.
type description struct{ now, change, record []string }

func describe(s *kit.Scene, pupil view.PupilProgress) (said description) {
	for _, t := range pupil.Trends {
		now := ability(s, t)
		said.now = append(said.now, now...)
		if now != nil && t.Change != view.TooSoon {
			said.change = append(said.change, change(s, t))
		}
	}
	switch {
	case said.now == nil:
		said.now = []string{s.T("There is not enough to go on yet.")}
	case said.change == nil:
		said.change = []string{s.T("It is too soon to see a change.")}
	}
	said.record = attendanceAndHomework(s, pupil)
	return said
}

// ability goes by puzzles that were answered, and never by a level that was only set.
func ability(s *kit.Scene, t view.Trend) (sentences []string) {
	game := s.Games.Named(t.Game)
	title, about := game.Title(s.Language), game.About(s.Language)
	switch {
	case !t.Ladder && t.Moves >= movesToTell:
		return []string{s.T("In whole games of %[1]s, %[2]s of their moves fitted what they knew.", title, s.Percent(float64(t.Fitted)/float64(t.Moves)))}
	case !t.Ladder || t.Moves < puzzlesToTell || t.Reached == 0:
		return nil
	}
	sentences = append(sentences, s.T("In %[1]s puzzles they have reached level %[2]d of %[3]d.", title, t.Reached, game.Rulebook.Positions.Levels))
	var passed []string
	for _, stage := range about.Stages {
		if stage.Last < t.Reached {
			passed = append(passed, "✓\u00a0"+stage.Name)
		}
	}
	if passed != nil {
		sentences = append(sentences, strings.Join(passed, " \u2003"))
	}
	return append(sentences, s.T("Working on: %s", about.StageOf(t.Reached).Name))
}

func change(s *kit.Scene, t view.Trend) string {
	game := s.Games.Named(t.Game).Title(s.Language)
	if t.Ladder {
		game = s.T("%s puzzles", game)
	}
	switch t.Change {
	case view.Rising:
		return s.T("%s: they have clearly got better.", game)
	case view.Falling:
		return s.T("%s: they did better in earlier lessons.", game)
	default:
		return s.T("%s: there is no clear change.", game)
	}
}

// attendanceAndHomework counts only the lessons since the pupil joined, and the homework that was set for them.
func attendanceAndHomework(s *kit.Scene, pupil view.PupilProgress) (sentences []string) {
	count := map[view.Attendance]int{}
	for _, mark := range pupil.Marks {
		count[mark.Attendance]++
	}
	if lessons := count[view.Attended] + count[view.Absent]; lessons > 0 {
		sentences = append(sentences, s.T("Lessons taken part in: %[1]d of %[2]d.", count[view.Attended], lessons))
	}
	if pupil.HomeworkDue > 0 {
		sentences = append(sentences, s.T("Homework finished: %[1]d of %[2]d.", pupil.HomeworkDone, pupil.HomeworkDue))
	}
	return sentences
}
