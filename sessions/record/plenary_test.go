package record

import (
	"fmt"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// boardOf is a seat's, in a round at own pace.
func boardOf(seat rules.Seat, skill float64, slips ...rules.Slip) candidate {
	public := &view.Public{Round: &view.Round{Terms: view.Terms{Format: view.OwnPace, Seating: view.Alone}}}
	return candidate{view.Specimen{Public: public, Seat: seat}, []rules.Seat{seat}, slips, rules.Skill{Skill: skill, Rated: true}}
}

// said is a plenary in brief: its slip and counts, and each board's seat with + if it is praised and ! if its slip is marked.
func said(p view.Plenary) string {
	brief := fmt.Appendf(nil, "%q %d/%d flawless=%v", p.Slip, p.Slipped, p.Studied, p.Flawless)
	for _, board := range p.Boards {
		brief = fmt.Append(brief, " ", board.Seat, map[bool]string{true: "+"}[board.Named != nil], map[bool]string{true: "!"}[board.Slip != ""])
	}
	return string(brief)
}

func TestAPlenarySaysOnlyWhatThePlayShows(t *testing.T) {
	t.Parallel()
	unrated, puzzle, shared := boardOf(2, 100), boardOf(2, 100), boardOf(2, 20, "a")
	unrated.skill.Rated, puzzle.skill.Puzzle = false, true
	shared.seats = []rules.Seat{2, 3, 4, 5}
	oneGuessEach := []candidate{boardOf(2, 100), boardOf(3, 100), boardOf(4, 100), boardOf(5, 100)}
	for i := range oneGuessEach {
		oneGuessEach[i].skill.Rated = false
	}
	for name, c := range map[string]struct {
		boards []candidate
		want   string
	}{
		"nobody has played":                   {nil, `"" 0/0 flawless=false`},
		"three could be told apart":           {[]candidate{boardOf(2, 90), boardOf(3, 10, "a"), boardOf(4, 10, "a")}, `"" 0/3 flawless=false 2+`},
		"so could three who played twice":     {[]candidate{boardOf(2, 9, "a"), boardOf(2, 9, "a"), boardOf(3, 9, "a"), boardOf(4, 9, "a")}, `"" 0/4 flawless=false`},
		"one child's slip is not the class's": {[]candidate{boardOf(2, 9, "a"), boardOf(2, 8, "a"), boardOf(3, 50), boardOf(4, 40), boardOf(5, 30)}, `"" 0/5 flawless=false 3 4 5`},
		"the commonest goes by boards":        {[]candidate{boardOf(2, 90), boardOf(3, 30, "a", "b"), boardOf(4, 50, "b"), boardOf(5, 20, "a", "b")}, `"b" 3/4 flawless=false 4! 2+ 3!`},
		"four without a slip":                 {[]candidate{boardOf(2, 90), boardOf(3, 80), boardOf(4, 59), boardOf(5, 70)}, `"" 0/4 flawless=true 2+ 3+ 4`},
		"three without one are too few":       {[]candidate{boardOf(2, 59), boardOf(3, 59), boardOf(4, 59)}, `"" 0/3 flawless=false`},
		"a lucky guess is not praised":        {[]candidate{unrated}, `"" 0/1 flawless=false`},
		"nor is a puzzle":                     {[]candidate{puzzle}, `"" 0/1 flawless=false`},
		"nor a high skill with a slip":        {[]candidate{boardOf(2, 95, "a")}, `"" 0/1 flawless=false`},
		"a team's board is no one child's":    {[]candidate{shared}, `"a" 1/1 flawless=false 2!`},
		"one guess each shows nothing":        {oneGuessEach, `"" 0/4 flawless=false`},
	} {
		if got := said(weigh(c.boards, view.PlenaryChoice{})); got != c.want {
			t.Errorf("%s: %s, and not %s", name, got, c.want)
		}
	}
}

func TestSwappingGoesThroughEveryBoardAndShowsNoneTwice(t *testing.T) {
	t.Parallel()
	boards := []candidate{boardOf(2, 90), boardOf(3, 80), boardOf(4, 50, "a"), boardOf(5, 40, "a"), boardOf(6, 30)}
	for place := range view.PlenaryBoards {
		shownThere := map[rules.Seat]bool{}
		for swaps := range len(boards) {
			var choice view.PlenaryChoice
			choice.Swaps[place] = swaps
			var seats []rules.Seat
			for _, board := range weigh(boards, choice).Boards {
				seats = append(seats, board.Seat)
			}
			shownThere[seats[place]] = true
			if len(slices.Compact(slices.Sorted(slices.Values(seats)))) != view.PlenaryBoards {
				t.Errorf("%v shows %v", choice, seats)
			}
		}
		if len(shownThere) != len(boards)-place {
			t.Errorf("board %d has been only %v", place+1, shownThere)
		}
	}
}

func TestAReportsBoardIsTheBestReasonedOfTheLastFiveRoundsThatWereRated(t *testing.T) {
	t.Parallel()
	var marks []view.Mark
	for i, skill := range []rules.Skill{
		{Skill: 100, Rated: true, Moves: 3}, // which is the sixth last
		{Skill: 70, Rated: true, Moves: 3}, {Skill: 60, Rated: true, Moves: 3}, {Skill: 100, Rated: true, Moves: 9, Puzzle: true},
		{Skill: 20, Rated: true, Moves: 3}, {Skill: 10, Rated: true, Moves: 3}, {Skill: 100},
	} {
		marks = append(marks, view.Mark{Reviews: []view.Reviewed{{Round: i + 1, Skill: skill}}})
	}
	if best, none := bestRecentRound(marks), bestRecentRound(marks[6:]); best != 2 || none != 0 {
		t.Errorf("the rounds are %d and %d", best, none)
	}
}
