package bikelock

import (
	"fmt"
	"math"
	"testing"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

func TestTheClassicThreeWheelPuzzle(t *testing.T) {
	f := mastermind.NewField(mastermind.Size{Length: 3, Colors: 10}, nil)
	var left []int
	for _, c := range []Clue{clue("682", 1, 0), clue("614", 0, 1), clue("206", 0, 2)} {
		f = f.After(c)
		left = append(left, f.Remaining)
	}
	if got := fmt.Sprint(left, f.Few(1)); got != "[192 38 1] [042]" {
		t.Error(got)
	}
}

func clue(code string, complete, partial int) Clue {
	return Clue{Code: code, Feedback: mastermind.Feedback{Complete: complete, Partial: partial}}
}

func TestAReviewWeighsEachPull(t *testing.T) {
	b := Board{Combination: "0042", Clues: []Clue{clue("0049", 3, 0), clue("0099", 2, 0), clue("2222", 1, 0), clue("9992", 1, 0)}, Sides: []Side{{ID: 2, Seats: []rules.Seat{2}, Pulls: 4}}}
	pulls := []Pull{{Code: "0041", Clue: 1}, {Code: "0041", Clue: 2}, {Code: "0043", Clue: 3}, {Code: "0042", Clue: 4, Opened: true}}
	reviewed, err := review(t.Context(), b, map[rules.Seat]any{2: Hand{Pulls: pulls}})
	if err != nil {
		t.Fatal(err)
	}
	r := reviewed.Findings.(Review)
	tries := r.Sides[0].Tries
	if r.Clues[0].Remaining != 36 || r.Clues[0].Certain != "????" || r.Clues[1].Certain != "??4?" || r.Clues[3].Certain != "0042" || r.CertainOn != 4 {
		t.Errorf("%+v", r)
	}
	if tries[0].Among != 36 || !tries[1].Repeat || tries[1].Among != r.Clues[1].Remaining-1 || tries[2].RuledOutBy != 3 || reviewed.Skills[2].Fitted != 2 {
		t.Errorf("%+v", r.Sides[0])
	}
	byChance := float64(tries[0].Among+tries[1].Among+tries[2].Among+tries[3].Among) / 10_000
	if want := 100 * (2 - byChance) / (4 - byChance); math.Abs(reviewed.Skills[2].Skill-want) > 1e-9 {
		t.Errorf("the skill is %v, and should be %v", reviewed.Skills[2].Skill, want)
	}
}

func BenchmarkReview(b *testing.B) {
	board := Board{Combination: "0042", Clues: []Clue{clue("1356", 0, 0), clue("7890", 0, 1), clue("0099", 2, 0), clue("2222", 1, 0), clue("9992", 1, 0)}}
	for b.Loop() {
		if _, err := review(b.Context(), board, nil); err != nil {
			b.Fatal(err)
		}
	}
}
