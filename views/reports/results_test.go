package reports

import (
	"slices"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/sessions/view"
)

func TestResultsSayWhyAPupilHasNoScore(t *testing.T) {
	t.Parallel()
	const ada = 3
	homework := view.Terms{Due: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	for name, c := range map[string]struct {
		round view.Played
		want  string
	}{
		"away from class":       {view.Played{LastSeat: ada, Over: true}, "not there"},
		"idle at a table":       {view.Played{LastSeat: ada, Over: true, Idle: []rules.Seat{ada}}, "not started"},
		"idle, and then merged": {view.Played{LastSeat: ada - 1, Over: true, Idle: []rules.Seat{ada}}, "not started"},
		"not in a cup":          {view.Played{LastSeat: ada, Over: true, Idle: []rules.Seat{ada}, Cup: &view.Bracket{}}, "watched"},
		"stopped part way":      {view.Played{LastSeat: ada, Over: true, Efforts: map[rules.Seat]view.Effort{ada: {}}}, "no game finished"},
		"joined afterwards":     {view.Played{LastSeat: ada - 1, Over: true}, ""},
		"homework is open":      {view.Played{Terms: homework, LastSeat: ada}, "not started"},
		"homework has closed":   {view.Played{Terms: homework, LastSeat: ada, Over: true}, "missing"},
		"homework for others":   {view.Played{Terms: homework, LastSeat: ada, Over: true, SetFor: []rules.Seat{ada - 1}}, "not set"},
	} {
		if got := whyNoLine(nil, c.round, ada); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestResultsPutTheNewestRoundFirstFromTheSecondLessonOn(t *testing.T) {
	t.Parallel()
	rounds := []view.Played{{Terms: view.Terms{Number: 1}}, {Terms: view.Terms{Number: 2}, FalseStart: true}, {Terms: view.Terms{Number: 3}}}
	for lesson, want := range map[int][]int{1: {1, 3}, 2: {3, 1}} {
		var got []int
		for _, round := range roundsInColumnOrder(view.Results{Public: &view.Public{Lesson: lesson}, Rounds: rounds}) {
			got = append(got, round.Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("in lesson %d the rounds are %v, want %v", lesson, got, want)
		}
	}
}
