package rules_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"guessroom/rules"
	"guessroom/rules/rulestest"
	"guessroom/views"
)

// Options are refused, or else start a game that refuses or takes any moves. Moves
// are a seat's digit, a name and a value; seat 0 advances the step.
func FuzzOptionsAndMoves(f *testing.F) {
	f.Add(uint8(0), "length=5 colors=8 hints=on", "1set 01234;2guess 0123;2guess 01234;3guess ０")
	f.Add(uint8(0), "sides=teams guesses=+1", "0;2guess 0011;0")
	f.Add(uint8(1), "deal=pairs calls=26 stakes=true", "1cut;1flip;2sure higher;3call up;1flip")
	f.Add(uint8(1), "lives=1 calls=-1", "")
	f.Add(uint8(2), "mode=heist known=2", "1set 0042;2claim 99;3claim -1;0;2unlock 0042")
	f.Add(uint8(2), "sides=teams", "1set 42;1set 0042;1clue;2spin 1234;2unlock;3pass;0")
	books := views.AllGames().Rulebooks()
	f.Fuzz(func(t *testing.T, game uint8, typed, moves string) {
		book, options := books[int(game)%len(books)], map[string]string{}
		for option := range strings.FieldsSeq(typed) {
			name, value, _ := strings.Cut(option, "=")
			options[name] = value
		}
		settings, err := book.Settle(options)
		if _, refused := errors.AsType[*rules.Refusal](err); refused {
			return
		}
		if again, err2 := book.Settle(settings); err != nil || err2 != nil || !maps.Equal(again, settings) {
			t.Fatalf("%v settles as %v, and that as %v (%v, %v)", options, settings, again, err, err2)
		}
		table := rulestest.Sit(t, book, options, 1, 1, 2, 3)
		for move := range strings.FieldsFuncSeq(moves, func(r rune) bool { return r == ';' }) {
			m := rules.Move{Seat: rules.Seat(move[0] % 4), Name: rules.Advance}
			if m.Seat != rules.Nobody {
				m.Name, m.Value, _ = strings.Cut(move[1:], " ")
			}
			table.Try(m)
		}
		for seat, points := range table.Points() {
			if points < 0 || points > 100 {
				t.Errorf("seat %d has %d points", seat, points)
			}
		}
	})
}
