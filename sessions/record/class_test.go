package record

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/room"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

type options = map[string]string

func allBooks() []rules.Rulebook {
	return []rules.Rulebook{mastermind.Rulebook(), highlow.Rulebook(), bikelock.Rulebook()}
}

// A class is a room with its archive, on a real store, in a bubble whose clock is fake. People are
// known by their names; the host is "host".
type class struct {
	*testing.T
	books    []rules.Rulebook
	store    *store.Store
	registry *room.Registry
	archive  *Archive
	id       string
}

func inClass(t *testing.T, players []string, test func(c *class)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), t.TempDir(), slog.New(slog.DiscardHandler))
		c := &class{T: t, books: allBooks(), store: db}
		c.ok(err)
		c.open()
		defer func() { c.close(); c.ok(db.Close()) }()
		r, err := c.registry.Create(c.Context(), "host", "", "")
		c.ok(err)
		c.id = r.ID()
		for _, name := range players {
			c.join(room.Claim{Name: name})
		}
		test(c)
	})
}

func (c *class) open() {
	log := slog.New(slog.DiscardHandler)
	c.registry = room.NewRegistry(room.Config{Store: c.store, Books: c.books, Notify: func(room.Change) {}, Log: log})
	c.archive = New(c.store, c.books, log)
}

func (c *class) close() {
	c.registry.Close()
	c.archive.Close()
}

func (c *class) restart(downtime time.Duration) {
	c.close()
	time.Sleep(downtime)
	c.open()
}

func (c *class) sleep(seconds float64) {
	time.Sleep(time.Duration(seconds * float64(time.Second)))
	synctest.Wait()
}

func (c *class) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *class) room() *room.Room {
	r, err := c.registry.Get(c.Context(), c.id)
	c.ok(err)
	return r
}

func (c *class) join(claim room.Claim) {
	_, err := c.room().Claim(sessions.ID(claim.Name), claim, nil)
	c.ok(err)
}

func (c *class) do(who sessions.ID, command room.Command) {
	c.Helper()
	_, err := c.room().Do(room.Request{Who: who}, command)
	c.ok(err)
}

func (c *class) start(game, setter string, o options) {
	c.Helper()
	c.do("host", room.Start{Game: game, Setter: setter, Options: o})
}

func (c *class) move(who sessions.ID, move, value string) {
	c.Helper()
	c.do(who, room.Move{Name: move, Value: value})
}

func (c *class) order(action, value string) {
	c.Helper()
	c.do("host", room.Order{Action: action, Value: value})
}

func (c *class) round(number int) Round {
	c.Helper()
	rd, err := c.archive.Round(c.Context(), c.room(), "host", number)
	c.ok(err)
	return rd
}

func (c *class) log() (entries []sessions.Entry) {
	c.ok(c.store.Read(c.Context(), c.id, store.Span{}, func(page []sessions.Entry) error { entries = append(entries, page...); return nil }))
	return entries
}

func (c *class) view(who sessions.ID) view.View {
	seen, err := c.room().View(who, view.Focus{})
	c.ok(err)
	return seen
}
