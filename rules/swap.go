package rules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// A Swap exchanges two seats. It is how play under a wrong name is given to the right one.
type Swap struct {
	A Seat `json:"a"`
	B Seat `json:"b"`
}

// Of returns the seat that takes a seat's place.
func (s Swap) Of(seat Seat) Seat {
	switch seat {
	case s.A:
		return s.B
	case s.B:
		return s.A
	default:
		return seat
	}
}

// OfEach is Of for a list, which it leaves as it is.
func (s Swap) OfEach(seats []Seat) []Seat {
	swapped := slices.Clone(seats)
	for i, seat := range swapped {
		swapped[i] = s.Of(seat)
	}
	return swapped
}

// SwapKeys returns a copy of a map, in which two seats have each other's values.
func SwapKeys[V any](s Swap, bySeat map[Seat]V) map[Seat]V {
	if bySeat == nil {
		return nil
	}
	swapped := make(map[Seat]V, len(bySeat))
	for seat, value := range bySeat {
		swapped[s.Of(seat)] = value
	}
	return swapped
}

// Swapped returns one of a game's events as it would be if two seats had sat in each other's places.
// It finds seats by the names of fields, at any depth: "seat", "setter", "side" where sides are not
// shared, the list "seats", the rulebook's SeatLists, and the keys of any map.
func (b Rulebook) Swapped(e Event, settings Settings, s Swap) (Event, error) {
	var data any
	decoder := json.NewDecoder(bytes.NewReader(e.Data))
	decoder.UseNumber()
	if err := decoder.Decode(&data); err != nil {
		return e, fmt.Errorf("decode %s event: %w", e.Kind, err)
	}
	swap := eventSwap{Swap: s, fields: []string{"seat", "setter"}, lists: append([]string{"seats"}, b.SeatLists...)}
	if !settings.SharedSides() {
		swap.fields = append(swap.fields, "side")
	}
	return Fact(e.Kind, swap.value(data, false)), nil
}

// An eventSwap is a Swap in decoded JSON. It has the names of the fields that hold one seat, and several.
type eventSwap struct {
	Swap
	fields, lists []string
}

func (s eventSwap) value(value any, isSeat bool) any {
	switch value := value.(type) {
	case json.Number:
		if isSeat {
			return json.Number(s.digits(value.String()))
		}
	case []any:
		for i, item := range value {
			value[i] = s.value(item, isSeat)
		}
	case map[string]any:
		swapped := make(map[string]any, len(value))
		for name, field := range value {
			holdSeats := s.fields
			if _, isList := field.([]any); isList {
				holdSeats = s.lists
			}
			swapped[s.digits(name)] = s.value(field, slices.Contains(holdSeats, name))
		}
		return swapped
	}
	return value
}

// digits leaves any text but a number as it is.
func (s eventSwap) digits(text string) string {
	if n, err := strconv.Atoi(text); err == nil {
		return strconv.Itoa(int(s.Of(Seat(n))))
	}
	return text
}
