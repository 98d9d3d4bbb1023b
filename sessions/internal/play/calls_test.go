package play

import (
	"testing"

	"guessroom/sessions/view"
)

func TestReadingASpectatorsCallsTracksNoGame(t *testing.T) {
	t.Parallel()
	c := newClass(t, "ada")
	c.start("highlow", "computer", nil)
	c.move("ada", "call", "lower")
	c.order("end", "")
	c.restart(0)
	if calls := CallsOf(c.state, c.moment(), "spectator", view.Focus{}); calls.Settled != 1 || len(c.unlogged.games) != 0 {
		t.Errorf("the calls are %+v, and %d games are tracked", calls, len(c.unlogged.games))
	}
}
