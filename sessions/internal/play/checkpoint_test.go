package play

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// shown returns all that a state shows to anybody.
func (c *class) shown(s *State) string {
	snapshot := s.View(Moment{Now: c.now, Unlogged: NewUnlogged()})
	all := []any{snapshot.Results()}
	for _, who := range append(slices.Sorted(maps.Keys(s.seats.Holders)), "") {
		seen, _ := snapshot.For(who, view.Focus{})
		all = append(all, seen)
	}
	return c.json(all)
}

func TestARoomFromItsCheckpointEqualsOneFromItsLogAtEveryStep(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		c := newClass(t, "p0", "p1")
		saved, err := c.state.Checkpoint()
		c.ok(err)
		// The class's own state has never seen a checkpoint. The other is made of one before each commit.
		c.applied = func(entries []sessions.Entry, want News) {
			other, err := Restore("room", c.books, saved)
			c.ok(err)
			news, err := other.Apply(entries)
			c.ok(err)
			saved, err = other.Checkpoint()
			c.ok(err)
			own, err := c.state.Checkpoint()
			c.ok(err)
			other, err = Restore("room", c.books, saved)
			c.ok(err)
			for _, pair := range [][2]string{{string(saved), string(own)}, {c.json(news), c.json(want)}, {c.shown(other), c.shown(c.state)}} {
				if pair[0] != pair[1] {
					c.Fatalf("seed %d, version %d\ncheckpoint: %s\nlog:        %s", seed, len(c.log), pair[0], pair[1])
				}
			}
		}
		c.playAtRandom(seed, func(int) {})
	}
}

// fieldsOf lists the fields that can be reached from a type: those that JSON has, and the others.
func fieldsOf(t reflect.Type, seen map[reflect.Type]bool) (encoded, left []string) {
	for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Array}, t.Kind()) {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t == reflect.TypeFor[time.Time]() || seen[t] {
		return nil, nil
	}
	seen[t] = true
	for field := range t.Fields() {
		name := t.Name() + "." + field.Name
		leftOut := !field.IsExported() && !field.Anonymous || field.Tag.Get("json") == "-"
		if t == reflect.TypeFor[table.Table]() { // which encodes itself
			leftOut = slices.Contains([]string{"book", "game", "status", "board"}, field.Name)
		}
		if leftOut {
			left = append(left, name)
			continue
		}
		more, moreLeft := fieldsOf(field.Type, seen)
		encoded, left = append(append(encoded, fmt.Sprint(name, " ", field.Type, " ", field.Tag)), more...), append(left, moreLeft...)
	}
	return encoded, left
}

func TestTheCheckpointFormatChangesWithTheState(t *testing.T) {
	t.Parallel()
	encoded, left := fieldsOf(reflect.TypeFor[checkpoint](), map[reflect.Type]bool{})
	shape := fmt.Sprintf("%d %.8x", CheckpointFormat, sha256.Sum256([]byte(strings.Join(encoded, "\n"))))
	if want := "6 20847a966299df1f"; shape != want {
		t.Errorf("the format and its shape are %q, and were %q. If a field has changed, raise CheckpointFormat", shape, want)
	}
	if got, want := strings.Join(left, " "), "round.book round.format Setup.Settings Table.book Table.game Table.status Table.board round.standIn"; got != want {
		t.Errorf("a checkpoint leaves out %s, and Restore works out only %s", got, want)
	}
	if got, want := reflect.TypeFor[State]().NumField(), reflect.TypeFor[checkpoint]().NumField()+2; got != want { // the id and the books
		t.Errorf("a State has %d parts, and its checkpoint accounts for %d", got, want)
	}
}
