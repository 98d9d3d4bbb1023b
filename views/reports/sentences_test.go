package reports

import (
	"strings"
	"testing"

	"guessroom/sessions/view"
	"guessroom/views/internal/kit"
	"guessroom/views/mastermind"
)

func TestAReportSaysOnlyWhatThePlayShows(t *testing.T) {
	t.Parallel()
	const tooLittle, tooSoon = "There is not enough to go on yet.", "It is too soon to see a change."
	const whole = "In whole games of MasterMind, 75% of their moves fitted what they knew."
	games := func(moves int, change view.Change) view.PupilProgress {
		return view.PupilProgress{Trends: []view.Trend{{Game: "mastermind", Moves: moves, Fitted: moves * 3 / 4, Change: change}}}
	}
	ladder := func(moves, reached int) view.PupilProgress {
		return view.PupilProgress{Trends: []view.Trend{{Game: "mastermind", Ladder: true, Level: 12, Moves: moves, Reached: reached}}}
	}
	for name, c := range map[string]struct {
		pupil view.PupilProgress
		want  []string
	}{
		"nothing":                   {view.PupilProgress{}, []string{tooLittle}},
		"19 moves":                  {games(19, view.Rising), []string{tooLittle}},
		"20 moves":                  {games(20, view.TooSoon), []string{whole, tooSoon}},
		"rising":                    {games(20, view.Rising), []string{whole, "MasterMind: they have clearly got better."}},
		"falling":                   {games(20, view.Falling), []string{whole, "MasterMind: they did better in earlier lessons."}},
		"level":                     {games(20, view.NoClearChange), []string{whole, "MasterMind: there is no clear change."}},
		"a level that was only set": {ladder(30, 0), []string{tooLittle}},
		"seven puzzles":             {ladder(7, 5), []string{tooLittle}},
		"no stage passed":           {ladder(8, 2), []string{"In MasterMind puzzles they have reached level 2 of 12.", "Working on: Read the pins", tooSoon}},
		"a stage passed":            {ladder(8, 3), []string{"In MasterMind puzzles they have reached level 3 of 12.", "✓\u00a0Read the pins", "Working on: Rule out colours and places", tooSoon}},
		"lessons before joining": {
			view.PupilProgress{Marks: []view.Mark{{}, {Attendance: view.Attended}, {Attendance: view.Absent}}, HomeworkDue: 3, HomeworkDone: 1},
			[]string{tooLittle, "Lessons taken part in: 1 of 2.", "Homework finished: 1 of 3."},
		},
	} {
		said := describe(&kit.Scene{Games: kit.Games{mastermind.Game()}}, c.pupil)
		if got := strings.Join(append(append(said.now, said.change...), said.record...), "\n"); got != strings.Join(c.want, "\n") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}
