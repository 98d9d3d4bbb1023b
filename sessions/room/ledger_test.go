package room

import (
	"database/sql"
	"path/filepath"
	"testing"
	"time"

	"guessroom/sessions/internal/play"
)

// tamper restarts, and runs some SQL on the database meanwhile.
func (c *class) tamper(query string, args ...any) {
	c.Helper()
	c.close()
	db, err := sql.Open("sqlite", filepath.Join(c.folder, "guessroom.db"))
	c.ok(err)
	_, err = db.Exec(query, args...)
	c.ok(err)
	c.ok(db.Close())
	c.open()
	c.sleep(0)
}

func (c *class) playRounds(n int) {
	for range n {
		c.start("mastermind", "host", nil)
		c.move("host", "set", "5555")
		c.move("ada", "guess", "0123")
		c.move("ada", "guess", "5555")
		time.Sleep(time.Second)
	}
}

func (c *class) behind() int {
	_, behind, err := c.store.Checkpoint(c.Context(), c.id, play.CheckpointFormat)
	c.ok(err)
	return behind
}

func TestAMissingOrDamagedCheckpointCostsOnlyTime(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.playRounds(3)
		shown := func() string { return c.json([]any{c.view("ada"), c.view("host"), c.results()}) }
		c.restart(0)
		want := shown()
		for _, damage := range []string{
			`DELETE FROM checkpoints`,
			`UPDATE checkpoints SET state = x''`,
			`UPDATE checkpoints SET state = unhex(hex(substr(state, 1, 99)) || '00' || hex(substr(state, 100)))`,
			`UPDATE checkpoints SET format = format + 1`,
			`UPDATE checkpoints SET version = version + 1`,
			`UPDATE checkpoints SET version = version - 9`,
			`DELETE FROM checkpoints; DELETE FROM rounds; DELETE FROM lines; DELETE FROM games`,
		} {
			c.tamper(damage)
			if got := shown(); got != want {
				c.Fatalf("after %s\ngot:  %s\nwant: %s", damage, got, want)
			}
			if c.behind() != 0 {
				c.Errorf("after %s, no new checkpoint was made", damage)
			}
		}
	})
}

func TestARoomNeedsNoneOfItsPastToLoadAndItsStateHardlyGrows(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		const perRound = 5 // bytes, for the setter's figure in two tallies
		c.playRounds(20)
		young := c.room().savedBytes
		c.playRounds(40)
		c.tamper(`UPDATE events SET kind = 'nonsense'`)
		if points, old := c.watch().Players[0].Points, c.room().savedBytes; points != 60*90 || old > young+40*perRound || len(c.results().Rounds) != 60 {
			c.Errorf("she has %d points, and the state has gone from %d bytes to %d", points, young, old)
		}
	})
}

func TestALongRoundIsSavedAsItGoes(t *testing.T) {
	t.Parallel()
	inClass(t, []string{"ada"}, func(c *class) {
		c.start("mastermind", "host", options{"guesses": "0"})
		for range saveEntries + 10 {
			c.order("keep", "")
			time.Sleep(time.Second / changesPerSecond)
		}
		if behind := c.behind(); behind >= saveEntries {
			c.Errorf("%d entries follow the checkpoint", behind)
		}
	})
}
