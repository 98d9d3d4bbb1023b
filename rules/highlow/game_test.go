package highlow_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"guessroom/rules"
	"guessroom/rules/highlow"
	"guessroom/rules/rulestest"
)

const noor, ada, ben, cem rules.Seat = 1, 2, 3, 4

type options = map[string]string

// sitInOrder deals from a new deck, Ace of Clubs first, so that the first twelve
// right calls are all "higher".
func sitInOrder(t *testing.T, o options, dealer rules.Seat, guessers ...rules.Seat) *rulestest.Table {
	t.Helper()
	table := rulestest.Sit(t, highlow.Rulebook(), o, 1, dealer, guessers...)
	cards := make([]int, 52)
	for i := range cards {
		cards[i] = i
	}
	if err := table.Game.Apply(rules.Fact("stacked", map[string]any{"cards": cards})); err != nil {
		t.Fatal(err)
	}
	return table
}

func board(tb *rulestest.Table) highlow.Board { return tb.Game.Public().(highlow.Board) }

func TestSuite(t *testing.T) {
	for _, o := range []options{{"deal": "chain"}, {"deal": "pairs"}, {"stakes": "on"}, {"lives": "2"}, {"deal": "pairs", "stakes": "on", "lives": "1"}} {
		o["calls"] = "5"
		rulestest.Check(t, rulestest.Mode{
			Book:    highlow.Rulebook(),
			Options: o,
			Move: func(rng *rand.Rand) (string, string) {
				return []string{"shuffle", "cut", "flip", "call", "call", "sure"}[rng.IntN(6)], []string{"lower", "equal", "higher"}[rng.IntN(3)]
			},
			Positions: []string{"deck 7 k", "k k 2 9"},
			Twin: func(log []rulestest.Fields, g rules.Game, s rules.Seat) bool {
				settled := false
				for _, e := range slices.Backward(log) {
					settled = settled || e["kind"] == "turned"
					switch {
					case e["kind"] == "stacked":
						slices.Reverse(e["cards"].([]any)[len(g.Public().(highlow.Board).Seen):])
					case e["kind"] == "called" && !settled && e["seat"] != float64(s):
						e["call"], e["sure"] = "equal", e["sure"] == nil
					}
				}
				return true // not even the dealer knows
			},
		})
	}
}

func TestChain(t *testing.T) {
	table := sitInOrder(t, options{"calls": "3"}, noor, ada, ben)
	table.Refuse("no_card", ada, "call", "higher")
	table.Refuse("not_setter", ada, "flip", "")
	table.Expect("", rules.Move{Seat: noor, Name: "flip", Early: true}) // nobody is waited for yet
	table.Refuse("cards_dealt", noor, "shuffle", "")
	table.Refuse("not_guesser", noor, "call", "higher")
	table.Refuse("bad_call", ada, "call", "up")

	table.Play(ada, "call", "lower")
	table.Play(ada, "call", "higher")
	if got := board(table).Called; got != 1 {
		t.Fatalf("%d have called, want 1", got)
	}
	table.Expect("too_early", rules.Move{Seat: noor, Name: "flip", Early: true})
	table.Play(ben, "call", "equal")
	table.Play(noor, "flip", "")
	if got := board(table).Reveals[0]; got.Split != (highlow.Split{Equal: 1, Higher: 1}) || got.Card.String() != "2 of Clubs" {
		t.Fatalf("reveal = %+v", got)
	}

	table.Play(ada, "call", "higher")
	table.Room(rules.Advance) // Ben's missing call is wrong
	table.Room(rules.Join, cem)
	table.Play(ben, "call", "lower")
	table.Play(cem, "call", "higher")
	table.Play(noor, "flip", "")

	if want := (map[rules.Seat]int{ada: 67, ben: 0, cem: 33}); !maps.Equal(table.Points(), want) || !table.Game.Status().Over {
		t.Errorf("status %+v, want it over with %v", table.Game.Status(), want)
	}
	if got, want := table.Game.Private(ben).(highlow.Hand).Calls, []highlow.Call{"equal", "", "lower"}; !slices.Equal(got, want) {
		t.Errorf("Ben's calls = %q, want %q", got, want)
	}
}

func TestPairs(t *testing.T) {
	table := sitInOrder(t, options{"deal": "pairs", "calls": "2"}, noor, ada)
	table.Play(noor, "flip", "")
	table.Play(ada, "call", "higher")
	table.Play(noor, "flip", "")
	table.Refuse("no_card", ada, "call", "higher")
	table.Play(noor, "flip", "")
	table.Play(ada, "call", "lower")
	table.Play(noor, "flip", "")
	if b := board(table); b.Reveals[1].Shown.Value != 3 || b.Card.Value != 4 || table.Points()[ada] != 50 {
		t.Errorf("board %+v, points %v", b, table.Points())
	}
}

func TestTheLongestGamesUseTheWholeDeck(t *testing.T) {
	for _, o := range []options{{"calls": "51"}, {"deal": "pairs", "calls": "26"}} {
		table := rulestest.Sit(t, highlow.Rulebook(), o, 1, rules.Nobody, ada)
		for range 52 {
			table.Room(rules.Advance)
		}
		if !table.Game.Status().Over || len(board(table).Seen) != 52 {
			t.Errorf("%v: %+v", o, board(table))
		}
	}
}

func TestOnlyTheComputerTurnsUnaskedAndNeverWithoutACall(t *testing.T) {
	for dealer, want := range map[rules.Seat]bool{rules.Nobody: true, noor: false} {
		table := sitInOrder(t, nil, dealer, ada, ben)
		table.Room(rules.Advance)
		if table.Game.Status().Steps[0].Auto {
			t.Errorf("dealer %d would turn with no call made", dealer)
		}
		table.Play(ada, "call", "lower")
		if step := table.Game.Status().Steps[0]; step.Auto != want || !slices.Equal(step.Awaited, []rules.Seat{ben}) {
			t.Errorf("dealer %d: step %+v", dealer, step)
		}
	}
}

func TestEndingEarlyCountsTheCallsPlayed(t *testing.T) {
	table := sitInOrder(t, nil, noor, ada)
	table.Play(noor, "flip", "")
	for _, call := range []string{"higher", "lower"} {
		table.Play(ada, "call", call)
		table.Play(noor, "flip", "")
	}
	table.Play(ada, "call", "higher")
	table.Room(rules.End)
	if got := table.Points()[ada]; got != 50 {
		t.Errorf("%d points, want 50", got)
	}
}

func TestShuffleAndCutChangeTheDeck(t *testing.T) {
	for _, move := range []string{"shuffle", "cut"} {
		table := sitInOrder(t, nil, noor, ada)
		table.Play(noor, move, "")
		table.Play(noor, "flip", "")
		if b := board(table); b.Card.String() == "Ace of Clubs" || b.Shuffles+b.Cuts != 1 {
			t.Errorf("after a %s: %+v", move, b)
		}
	}
}

// deal has each guesser make the move that their letter stands for, and turns
// the card: h and l are plain calls, H and L sure ones, and a dot is none.
func deal(table *rulestest.Table, cards ...string) {
	for _, calls := range cards {
		for i, letter := range calls {
			if move, ok := map[rune][2]string{'h': {"call", "higher"}, 'l': {"call", "lower"}, 'H': {"sure", "higher"}, 'L': {"sure", "lower"}}[letter]; ok {
				table.Play(ada+rules.Seat(i), move[0], move[1])
			}
		}
		table.Room(rules.Advance)
	}
}

func TestStakes(t *testing.T) {
	table := sitInOrder(t, options{"stakes": "true", "calls": "4"}, noor, ada, ben, cem, 5)
	deal(table, "", "HhHL", "HhHh", "HhHl", "HlL.")
	if want := (map[rules.Seat]int{ada: 100, ben: 38, cem: 38, 5: 0}); !maps.Equal(table.Points(), want) {
		t.Errorf("points %v, want %v", table.Points(), want)
	}
	plain := sitInOrder(t, nil, noor, ada)
	deal(plain, "")
	plain.Refuse("no_stakes", ada, "sure", "higher")
}

func TestLives(t *testing.T) {
	table := sitInOrder(t, options{"lives": "2", "calls": "6"}, noor, ada, ben, cem)
	wantLives := func(want ...int) {
		t.Helper()
		var got []int
		for _, g := range board(table).Guessers {
			got = append(got, g.Lives)
			if g.Out != (g.Lives == 0) {
				t.Errorf("%+v", g)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("lives %v, want %v", got, want)
		}
	}
	deal(table, "", "hl.", "lhl")
	wantLives(1, 1, 0)
	deal(table, "llh") // it would put both out, and Cem's right call is only for fun
	wantLives(1, 1, 0)
	if !board(table).Reveals[2].Spared {
		t.Error("nobody was spared")
	}
	table.Room(rules.Join, 5)
	wantLives(1, 1, 0, 1)
	deal(table, "hlhl", "hhhh", "lhhh")
	wantLives(1, 0, 0, 0)
	if want := (map[rules.Seat]int{ada: 50, ben: 17, cem: 0, 5: 0}); !maps.Equal(table.Points(), want) {
		t.Errorf("points %v, want %v", table.Points(), want)
	}
}

func TestThoseWhoAreOutHoldNobodyUpAndLatecomersHaveOneLife(t *testing.T) {
	table := sitInOrder(t, options{"lives": "2"}, noor, ada, ben)
	deal(table, "", "hl", "hl")
	table.Room(rules.Join, noor) // the dealer, who is not let in
	table.Expect("", rules.Move{Name: rules.HandOver, Seats: []rules.Seat{noor, ada, ben}})
	if got := table.Game.Status().Steps[0].Awaited; !slices.Equal(got, []rules.Seat{ada, noor}) || board(table).Guessers[2].Lives != 1 {
		t.Errorf("awaited %v, with %+v", got, board(table).Guessers)
	}
}
