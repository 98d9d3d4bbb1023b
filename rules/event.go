package rules

import (
	"encoding/json"
	"fmt"
)

// An Event is a fact, in the form in which it is stored. Live play and replay
// read the same bytes, so they cannot disagree. A released kind never changes
// its meaning or its fields.
type Event struct {
	Kind string
	Data json.RawMessage
}

// Fact makes an event from a struct of plain data. It panics on a type that
// JSON cannot hold, which is a mistake in the program.
func Fact(kind string, data any) Event {
	encoded, err := json.Marshal(data)
	if err != nil {
		panic(fmt.Sprintf("encode %s event: %v", kind, err))
	}
	return Event{Kind: kind, Data: encoded}
}

// Decode hands an event's data to apply.
func Decode[T any](e Event, apply func(T) error) error {
	var data T
	if err := json.Unmarshal(e.Data, &data); err != nil {
		return fmt.Errorf("decode %s event: %w", e.Kind, err)
	}
	if err := apply(data); err != nil {
		return fmt.Errorf("apply %s event: %w", e.Kind, err)
	}
	return nil
}
