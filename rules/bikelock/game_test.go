package bikelock_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/rulestest"
)

const noor, ada, ben, cem rules.Seat = 1, 2, 3, 4

type options = map[string]string

func sit(t *testing.T, o options, combination string, guessers ...rules.Seat) *rulestest.Table {
	t.Helper()
	table := rulestest.Sit(t, bikelock.Rulebook(), o, 1, noor, guessers...)
	table.Refuse("no_combination", ada, "unlock", "0000")
	table.Refuse("not_setter", ada, "set", combination)
	table.Refuse("bad_combination", noor, "set", "42")
	table.Play(noor, "set", combination)
	return table
}

func board(tb *rulestest.Table) bikelock.Board { return tb.Game.Public().(bikelock.Board) }

func hand(tb *rulestest.Table, s rules.Seat) bikelock.Hand { return tb.Game.Private(s).(bikelock.Hand) }

func wantEnd(t *testing.T, table *rulestest.Table, want map[rules.Seat]int) {
	t.Helper()
	if !maps.Equal(table.Points(), want) || !table.Game.Status().Over {
		t.Errorf("status %+v, want it over with %v", table.Game.Status(), want)
	}
}

func TestSuite(t *testing.T) {
	for _, o := range []options{{"sides": "each"}, {"sides": "teams"}, {"mode": "heist", "known": "0"}, {"mode": "heist"}, {"mode": "heist", "known": "2"}} {
		rulestest.Check(t, rulestest.Mode{
			Book:    bikelock.Rulebook(),
			Options: o,
			Move: func(rng *rand.Rand) (string, string) {
				name := []string{"set", "clue", "spin", "unlock", "unlock", "pass", "claim", "release"}[rng.IntN(8)]
				return name, fmt.Sprint("00", 10+rng.IntN(6))
			},
			Positions: []string{"0042"},
			Twin: func(log []rulestest.Fields, g rules.Game, s rules.Seat) bool {
				shown, side := len(g.Public().(bikelock.Board).Clues), map[string]float64{"each": float64(s), "teams": 1}[o["sides"]]
				other := func(code any) string { return code.(string)[:2] + "77" }
				for _, e := range log {
					switch seat, _ := e["seat"].(float64); {
					case e["kind"] == "set":
						e["combination"] = other(e["combination"])
						if clues, ok := e["clues"].([]any); ok && shown == 0 {
							e["clues"] = clues[1:]
						} else if ok && shown < len(clues) {
							clues[shown] = rulestest.Fields{"code": "7777"}
						}
					case e["kind"] == "spun" && rules.Seat(seat) != s:
						e["wheels"] = "7777"
					case e["kind"] == "backed" && int(seat)%2 == 1, e["kind"] == "answered" && e["side"] != side && e["code"] != "pass":
						e["code"] = "7777"
					}
				}
				return g.Private(s).(bikelock.Hand).Role != rules.Setter
			},
		})
	}
}

func TestClues(t *testing.T) {
	table := sit(t, nil, "0042", ada, ben, cem)
	table.Refuse("no_clue", ada, "unlock", "0042")
	table.Refuse("not_setter", ada, "clue", "")
	table.Expect("", rules.Move{Seat: noor, Name: "clue", Early: true})
	table.Expect("too_early", rules.Move{Seat: noor, Name: "clue", Early: true})

	table.Play(ada, "spin", "0042")
	if h := hand(table, ada); h.Wheels != "0042" || !h.Locked || hand(table, ben).Wheels != "9999" {
		t.Fatalf("spinning alone: %+v", h)
	}
	table.Play(ada, "unlock", "")
	table.Refuse("open", ada, "unlock", "")
	table.Refuse("bad_combination", ben, "unlock", "00421")
	table.Play(ben, "unlock", "0043")
	table.Refuse("no_pull", ben, "unlock", "0042")
	table.Play(cem, "pass", "")
	table.Refuse("no_pull", cem, "unlock", "0042")

	for last := board(table).LastClue; len(board(table).Clues) < last; {
		if len(board(table).Clues) == last-1 {
			table.Play(ben, "unlock", "0042")
		}
		table.Play(noor, "clue", "")
	}
	table.Play(cem, "unlock", "0042")
	if b := board(table); !table.Game.Status().Steps[0].Auto || b.Combination != "" {
		t.Fatalf("with every lock open: %+v", b)
	}
	table.Room(rules.Advance)
	wantEnd(t, table, map[rules.Seat]int{ada: 100, ben: 70, cem: 60})
}

func TestTheFactorySettingCanBeTheCombination(t *testing.T) {
	table := sit(t, nil, "9999", ada)
	table.Play(noor, "clue", "")
	if !hand(table, ada).Locked {
		t.Fatal("it is open before a pull")
	}
	table.Play(ada, "unlock", "")
	if hand(table, ada).Locked {
		t.Error("it stays shut")
	}
}

func TestTeamsShareAPull(t *testing.T) {
	table := sit(t, options{"sides": "teams"}, "0042", ada, ben, cem) // Ada and Cem against Ben
	table.Play(noor, "clue", "")
	table.Play(ada, "pass", "")
	table.Play(cem, "unlock", "1111")
	table.Play(ben, "unlock", "2222")
	if got := fmt.Sprint(hand(table, ada).Proposals); got != "[{pass [2] [] 0} {1111 [4] [] 1}]" {
		t.Fatalf("Ada sees %s", got)
	}
	table.Expect("", rules.Move{Name: rules.Advance, Side: 1})
	table.Refuse("no_pull", cem, "unlock", "0042")
	table.Play(ben, "unlock", "0042")
	table.Play(noor, "clue", "") // which plays Ben's proposal first
	if b := board(table); b.Sides[0].Pulls != 0 || b.Sides[1].OpenedOn != 1 {
		t.Errorf("sides = %+v", b.Sides)
	}
	if _, err := bikelock.Rulebook().Settle(options{"sides": "teams", "mode": "heist"}); err == nil {
		t.Error("a heist has teams")
	}
}

func TestHeist(t *testing.T) {
	table := sit(t, options{"mode": "heist"}, "4371", ada, ben, cem)
	table.Refuse("planning", ada, "unlock", "4000")
	table.Play(ada, "claim", "37")
	table.Play(ben, "claim", "")
	table.Refuse("block_taken", ben, "claim", "37")
	table.Refuse("bad_block", ben, "claim", "100")
	for range 34 {
		table.Play(cem, "claim", "")
	}
	table.Refuse("enough_blocks", cem, "claim", "99")
	table.Play(cem, "release", "1")
	table.Play(cem, "claim", "99")
	table.Room(rules.Advance)

	table.Refuse("bad_combination", ada, "unlock", "5370")
	table.Expect("too_fast", rules.Move{Seat: ada, Name: "unlock", Value: "4370", Early: true})
	table.Play(ada, "unlock", "4370")
	table.Play(ben, "unlock", "4370")
	search := board(table).Search
	if first, last := search.Range(37); first != "4370" || last != "4379" || search.Blocks[37] != (bikelock.Block{Owner: ada, Tried: 1, Repeats: 1}) {
		t.Fatalf("block 37 is %s to %s: %+v", first, last, search.Blocks[37])
	}
	table.Play(ada, "unlock", hand(table, ada).Claims[0].Next)
	wantEnd(t, table, map[rules.Seat]int{ada: 67, ben: 67, cem: 67})
}

func TestALoneBlindSearch(t *testing.T) {
	total := 0
	for combination := range 10_000 {
		lock := bikelock.New(combination)
		for wheels := 0; lock.Locked(); wheels++ {
			lock.Spin(wheels)
			lock.Unlock()
			total++
		}
	}
	if average := float64(total) / 10_000; average != 5000.5 {
		t.Errorf("%v pulls on average", average)
	}
}
