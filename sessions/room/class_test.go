package room

import (
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/store"
	"guessroom/sessions/view"
)

type options = map[string]string

// A class is a room on a real store, in a bubble whose clock is fake. People are known by their
// names; the host is "host".
type class struct {
	*testing.T
	folder   string
	books    []rules.Rulebook
	store    *store.Store
	registry *Registry
	id       string
	limits   sessions.Limits
}

func inClass(t *testing.T, players []string, test func(c *class)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &class{T: t, folder: t.TempDir(), books: []rules.Rulebook{mastermind.Rulebook(), highlow.Rulebook(), bikelock.Rulebook()}}
		c.open()
		defer c.close()
		r, err := c.registry.Create(c.Context(), "host", "", "")
		c.ok(err)
		c.id = r.ID()
		for _, name := range players {
			c.ok(c.claim(sessions.ID(name), Claim{Name: name}))
		}
		test(c)
	})
}

func (c *class) open() {
	var err error
	c.store, err = store.Open(c.Context(), c.folder, slog.New(slog.DiscardHandler))
	c.ok(err)
	c.registry = NewRegistry(Config{Store: c.store, Books: c.books, Limits: c.limits, Notify: func(Change) {}, Log: slog.New(slog.DiscardHandler)})
}

func (c *class) close() {
	c.registry.Close()
	c.ok(c.store.Close())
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

func (c *class) refused(code string, err error) {
	c.Helper()
	if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || refusal.Code != code {
		c.Fatalf("got %v, want the refusal %s", err, code)
	}
}

// errorOf drops an outcome.
func errorOf(_ Outcome, err error) error { return err }

func (c *class) room() *Room {
	c.Helper()
	r, err := c.registry.Get(c.Context(), c.id)
	c.ok(err)
	return r
}

func (c *class) claim(who sessions.ID, claim Claim) error {
	return errorOf(c.room().Claim(who, claim, nil))
}

func (c *class) do(who sessions.ID, command Command) error {
	return errorOf(c.room().Do(Request{Who: who}, command))
}

func (c *class) start(game, setter string, o options) {
	c.Helper()
	c.ok(c.do("host", Start{Game: game, Setter: setter, Options: o}))
}

func (c *class) try(who sessions.ID, move, value string) error {
	return c.do(who, Move{Name: move, Value: value})
}

func (c *class) move(who sessions.ID, move, value string) {
	c.Helper()
	c.ok(c.try(who, move, value))
}

func (c *class) control(o Order) error { return c.do("host", o) }

func (c *class) order(action, value string) {
	c.Helper()
	c.ok(c.control(Order{Action: action, Value: value}))
}

// connect opens pages, and returns what closes the last of them.
func (c *class) connect(people ...sessions.ID) (leave func()) {
	c.Helper()
	for _, who := range people {
		var err error
		_, leave, err = c.room().Connect(who, 0, false)
		c.ok(err)
	}
	return leave
}

func (c *class) view(who sessions.ID) view.View {
	c.Helper()
	seen, err := c.room().View(who, view.Focus{})
	c.ok(err)
	return seen
}

func (c *class) watch() view.View { return c.room().Views(Viewer{})[0] }

func (c *class) table() *view.Table { return c.watch().Table }

func (c *class) results() view.Results {
	c.Helper()
	live, err := c.room().Results("host")
	c.ok(err)
	stored, _, err := c.store.Rounds(c.Context(), c.id, store.Selection{Last: math.MaxInt})
	c.ok(err)
	live.Rounds = slices.Concat(stored, live.Recent.Rounds, live.Rounds)
	return live.Results
}

func (c *class) wantCards(n int) {
	c.Helper()
	if got := len(c.table().Board.(highlow.Board).Seen); got != n {
		c.Fatalf("%d cards have been turned, want %d", got, n)
	}
}

func (c *class) json(v any) string {
	c.Helper()
	data, err := json.Marshal(v)
	c.ok(err)
	return string(data)
}
