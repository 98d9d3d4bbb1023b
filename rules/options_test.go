package rules_test

import (
	"maps"
	"testing"

	"guessroom/rules"
)

func TestSettle(t *testing.T) {
	book := rules.Rulebook{Title: "Snap", Options: []rules.Option{
		{Name: "deal", Label: "Dealing", Default: "chain", Choices: []rules.Choice{
			{Value: "chain"}, {Value: "pairs", Caps: map[string]int{"calls": 26}},
		}},
		{Name: "calls", Label: "Calls", Default: "10", Min: 1, Max: 51},
	}}
	type chosen = map[string]string
	for _, c := range []struct{ chosen, want chosen }{
		{nil, chosen{"deal": "chain", "calls": "10"}},
		{chosen{"calls": "051"}, chosen{"deal": "chain", "calls": "51"}},
		{chosen{"deal": "pairs", "calls": "26"}, chosen{"deal": "pairs", "calls": "26"}},
	} {
		if got, err := book.Settle(c.chosen); err != nil || !maps.Equal(got, c.want) {
			t.Errorf("Settle(%v) = %v, %v; want %v", c.chosen, got, err, c.want)
		}
	}
	for _, c := range []struct {
		chosen chosen
		want   string
	}{
		{chosen{"calls": "0"}, "Calls (calls) must be a whole number from 1 to 51."},
		{chosen{"calls": "52"}, "Calls (calls) must be a whole number from 1 to 51."},
		{chosen{"calls": "2.5"}, "Calls (calls) must be a whole number from 1 to 51."},
		{chosen{"deal": "fan"}, "Dealing (deal) must be chain or pairs."},
		{chosen{"deal": "pairs", "calls": "27"}, "When deal is pairs, calls can be at most 26."},
		{chosen{"cals": "3"}, `Snap has no option "cals". It has calls and deal.`},
	} {
		if _, err := book.Settle(c.chosen); err == nil || err.Error() != c.want {
			t.Errorf("Settle(%v): %v; want %s", c.chosen, err, c.want)
		}
	}
}
