package rulestest

import (
	"regexp"
	"testing"

	"guessroom/rules"
)

// checkSwap gives each seat's play to a seat that has no part in the game. The game must come
// out the same, with the one seat wherever the other was.
func checkSwap(t *testing.T, mode Mode, setter rules.Seat, table *Table) {
	t.Helper()
	settings, _ := mode.Book.Settle(mode.Options) // the table has taken them
	for seat := rules.Seat(1); seat <= seats; seat++ {
		swap, log := rules.Swap{A: seat, B: 777}, make([]rules.Event, len(table.Log))
		for i, e := range table.Log {
			swapped, err := mode.Book.Swapped(e, settings, swap)
			if err != nil {
				t.Fatal(err)
			}
			log[i] = swapped
		}
		game := replay(t, mode, swap.Of(setter), log)
		want := encode(t, []any{table.Game.Public(), table.Game.Private(seat), table.Game.Status().Results})
		got := encode(t, []any{game.Public(), game.Private(swap.B), game.Status().Results})
		if back := regexp.MustCompile(`\b777\b`); back.ReplaceAllString(got, encode(t, seat)) != back.ReplaceAllString(want, encode(t, seat)) {
			t.Fatalf("with seat %d as 777 the game differs; see Rulebook.Swapped\nbefore: %s\nafter:  %s", seat, want, got)
		}
	}
}

// checkOwnFindings fails if the findings for nobody have anybody's skill.
func checkOwnFindings(t *testing.T, review rules.Review) {
	t.Helper()
	if findings := encode(t, review.FindingsFor(rules.Nobody)); regexp.MustCompile(`"(skill|seats?)"`).MatchString(findings) {
		t.Fatalf("the findings for nobody have somebody's play: %s", findings)
	}
}
