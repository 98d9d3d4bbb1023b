package mastermind_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/mastermind"
	"guessroom/rules/rulestest"
)

const noor, ada, ben, cem rules.Seat = 1, 2, 3, 4

type options = map[string]string

func sit(t *testing.T, o options, guessers ...rules.Seat) *rulestest.Table {
	t.Helper()
	table := rulestest.Sit(t, mastermind.Rulebook(), o, 1, noor, guessers...)
	table.Play(noor, "set", "2521")
	return table
}

func board(tb *rulestest.Table) mastermind.Board { return tb.Game.Public().(mastermind.Board) }

func hand(tb *rulestest.Table, s rules.Seat) mastermind.Hand {
	return tb.Game.Private(s).(mastermind.Hand)
}

func TestSuite(t *testing.T) {
	for _, sides := range []string{"each", "all", "teams"} {
		rulestest.Check(t, rulestest.Mode{
			Book:    mastermind.Rulebook(),
			Options: options{"sides": sides, "length": "3", "colors": "5", "guesses": "4"},
			Move: func(rng *rand.Rand) (string, string) {
				return []string{"set", "guess", "guess"}[rng.IntN(3)], fmt.Sprint("0", rng.IntN(2)*10+10+rng.IntN(3))
			},
			Positions: []string{"012", "012 010 021", "01 00"},
			Twin: func(log []rulestest.Fields, g rules.Game, s rules.Seat) bool {
				side := map[string]float64{"each": float64(s), "teams": 1}[sides]
				for _, e := range log {
					backer, _ := e["seat"].(float64)
					rivals := (e["kind"] == "guessed" && e["side"] != side) || (e["kind"] == "backed" && int(backer)%2 == 1)
					if e["kind"] == "set" || (rivals && sides != "all") {
						e["code"] = "4" + e["code"].(string)[1:]
					}
				}
				h := g.Private(s).(mastermind.Hand)
				return h.Role != rules.Setter && (!h.Solved || sides == "all")
			},
		})
	}
}

func TestRace(t *testing.T) {
	table := rulestest.Sit(t, mastermind.Rulebook(), options{"guesses": "2"}, 1, noor, ada, ben)
	table.Refuse("no_code", ada, "guess", "0011")
	table.Refuse("not_setter", ada, "set", "0011")
	table.Refuse("bad_code", noor, "set", "2526")
	table.Play(noor, "set", "2521")
	table.Refuse("code_set", noor, "set", "0000")
	table.Refuse("not_guesser", noor, "guess", "2521")
	table.Refuse("bad_guess", ada, "guess", "012")
	table.Refuse("bad_move", ada, "flip", "")

	table.Play(ada, "guess", "0011")
	table.Play(ada, "guess", "2521")
	table.Refuse("solved", ada, "guess", "0000")
	table.Room(rules.Join, cem)
	table.Play(ben, "guess", "0000")
	table.Play(ben, "guess", "1111")
	table.Refuse("no_guesses", ben, "guess", "2521")
	if step := table.Game.Status().Steps[0]; step.Auto || !reflect.DeepEqual(step.Awaited, []rules.Seat{cem}) {
		t.Fatalf("step = %+v, want it to wait for the late joiner", step)
	}
	table.Play(cem, "guess", "2521")
	if !table.Game.Status().Steps[0].Auto || board(table).Code != "" {
		t.Fatalf("once all are done: %+v, %+v", table.Game.Status(), board(table))
	}
	table.Room(rules.Advance)
	if want := (map[rules.Seat]int{ada: 90, ben: 0, cem: 100}); !maps.Equal(table.Points(), want) || board(table).Code != "2521" {
		t.Errorf("points %v, code %q; want %v, 2521", table.Points(), board(table).Code, want)
	}
}

func TestPointsFallToTwenty(t *testing.T) {
	for guesses, want := range map[int]int{1: 100, 4: 70, 8: 30, 9: 20, 10: 20, 100: 20} {
		table := sit(t, options{"guesses": "0"}, ada)
		for range guesses - 1 {
			table.Play(ada, "guess", "0000")
		}
		table.Play(ada, "guess", "2521")
		if got := table.Points()[ada]; got != want {
			t.Errorf("solved in %d: %d points, want %d", guesses, got, want)
		}
	}
}

func TestNoLimitStopsAtAHundred(t *testing.T) {
	table := sit(t, options{"guesses": "0"}, ada, ben)
	for range 100 {
		table.Play(ada, "guess", "0000")
	}
	table.Refuse("no_guesses", ada, "guess", "2521")
}

func TestOnlyThoseWhoKnowTheCodeFollowBoards(t *testing.T) {
	table := sit(t, options{"guesses": "1"}, ada, ben, cem)
	table.Play(ada, "guess", "2521")
	table.Play(ben, "guess", "0011")
	for s, want := range map[rules.Seat]int{noor: 3, ada: 3, ben: 0, cem: 0, 9: 0} {
		if got := hand(table, s).Boards; len(got) != want {
			t.Errorf("seat %d can open %v, want %d boards", s, got, want)
		}
	}
	if got := hand(table, noor).Boards[1].Guesses[0].Code; got != "0011" {
		t.Errorf("the setter sees %q on Ben's board", got)
	}
}

func TestRaceWithoutGuessersWaits(t *testing.T) {
	if step := sit(t, nil).Game.Status().Steps[0]; step.Auto {
		t.Errorf("step = %+v", step)
	}
}

func TestAdvanceChoosesTheCode(t *testing.T) {
	table := rulestest.Sit(t, mastermind.Rulebook(), options{"length": "8"}, 1, noor, ada)
	table.Room(rules.Advance)
	table.Play(ada, "guess", hand(table, noor).Code)
	if !hand(table, ada).Solved {
		t.Error("the setter's hand does not hold the code that was drawn")
	}
}

func TestVote(t *testing.T) {
	table := sit(t, options{"sides": "all"}, ada, ben, cem)
	expect := func(auto bool, grace time.Duration, awaited int) {
		t.Helper()
		if step := table.Game.Status().Steps[0]; step.Auto != auto || (auto && step.Grace != grace) || len(step.Awaited) != awaited {
			t.Fatalf("step = %+v, want auto %v after %v with %d awaited", step, auto, grace, awaited)
		}
	}
	played := func(want ...string) {
		t.Helper()
		var got []string
		for _, g := range board(table).Guesses {
			got = append(got, g.Code)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("played %v, want %v", got, want)
		}
	}
	expect(false, 0, 3)
	table.Room(rules.Advance) // with no proposal, it waits
	played()

	table.Play(ben, "guess", "1111")
	table.Play(ada, "guess", "0000")
	table.Play(cem, "guess", "2222")
	expect(true, 10*time.Second, 0)
	table.Room(rules.Advance)
	played("1111") // the earliest of a tie

	table.Play(ada, "guess", "3333")
	table.Play(ben, "guess", "2521")
	table.Play(cem, "guess", "4444")
	table.Play(cem, "guess", "2521")
	expect(true, 0, 0)
	if got := board(table).Proposals; len(got) != 2 || hand(table, cem).Backing != "2521" {
		t.Fatalf("after a change of mind: %v", got)
	}
	table.Room(rules.Advance)
	played("1111", "2521")
	table.Room(rules.Advance)
	if want := (map[rules.Seat]int{ada: 90, ben: 90, cem: 90}); !maps.Equal(table.Points(), want) || !table.Game.Status().Over {
		t.Errorf("status %+v, want it over with %v", table.Game.Status(), want)
	}
}

func TestLeaverLosesTheirVoteButKeepsTheirBoard(t *testing.T) {
	shared := sit(t, options{"sides": "all"}, ada, ben)
	shared.Play(ada, "guess", "0000")
	shared.Room(rules.Leave, ada)
	if got := board(shared).Proposals; len(got) != 0 {
		t.Errorf("proposals = %v", got)
	}

	race := sit(t, nil, ada, ben)
	race.Play(ada, "guess", "0000")
	race.Room(rules.Leave, ada)
	race.Refuse("not_guesser", ada, "guess", "1111")
	race.Room(rules.Join, ada)
	if got := hand(race, ada).Guesses; len(got) != 1 {
		t.Errorf("guesses = %v", got)
	}
}

func TestNobodyWhoSawTheCodeGetsToGuessIt(t *testing.T) {
	everybody := []rules.Seat{noor, ada, ben, cem}
	handOver := func(table *rulestest.Table, to rules.Seat) {
		table.Expect("", rules.Move{Name: rules.HandOver, Setter: to, Seats: everybody})
	}
	table := rulestest.Sit(t, mastermind.Rulebook(), nil, 1, noor, ada, ben, cem)
	handOver(table, ada) // Noor has chosen nothing yet
	table.Play(ada, "set", "2521")
	table.Play(noor, "guess", "0000")

	handOver(table, ben)
	if hand(table, ben).Code != "2521" || hand(table, ada).Code != "" {
		t.Errorf("Ben holds %+v and Ada %+v", hand(table, ben), hand(table, ada))
	}
	table.Room(rules.Leave, ben)
	table.Room(rules.Join, everybody...)
	table.Refuse("not_guesser", ada, "guess", "2521")
	table.Refuse("not_guesser", ben, "guess", "2521")
	table.Play(cem, "guess", "2521")
	if status := table.Game.Status(); status.Setter != rules.Nobody || !reflect.DeepEqual(status.Retired, []rules.Seat{ada, ben}) {
		t.Errorf("status = %+v", status)
	}
}

func TestTeamsVoteApart(t *testing.T) {
	table := sit(t, options{"sides": "teams"}, ada, ben, cem) // Ada and Cem against Ben
	table.Play(ada, "guess", "0011")
	table.Play(ben, "guess", "2521")
	if got := hand(table, cem).Proposals; len(got) != 1 || got[0].Code != "0011" || len(board(table).Proposals) != 0 {
		t.Fatalf("Cem sees %v, and everybody %v", got, board(table).Proposals)
	}
	want := []rules.Step{{Side: 1, Number: 1, Awaited: []rules.Seat{cem}, Auto: true}, {Side: 2, Number: 1, Awaited: []rules.Seat{}, Auto: true}}
	if got := table.Game.Status().Steps; !reflect.DeepEqual(got, want) {
		t.Fatalf("steps = %+v", got)
	}
	table.Expect("", rules.Move{Name: rules.Advance, Side: 2})
	if !hand(table, ben).Solved || len(hand(table, ada).Guesses) != 0 {
		t.Fatalf("Ben has %+v and Ada %+v", hand(table, ben), hand(table, ada))
	}
	table.Room(rules.Advance)
	table.Play(cem, "guess", "2521")
	table.Room(rules.Advance)
	table.Room(rules.Advance)
	if want := (map[rules.Seat]int{ada: 90, ben: 100, cem: 90}); !maps.Equal(table.Points(), want) || !table.Game.Status().Over {
		t.Errorf("status %+v, want it over with %v", table.Game.Status(), want)
	}
}
