package play

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/rules/bikelock"
	"guessroom/rules/highlow"
	"guessroom/rules/mastermind"
	"guessroom/sessions"
	"guessroom/sessions/internal/attendance"
	"guessroom/sessions/internal/clock"
	"guessroom/sessions/view"
)

type options = map[string]string

func allBooks() Books { return Books{mastermind.Rulebook(), highlow.Rulebook(), bikelock.Rulebook()} }

// A class drives a state machine as a room does, with its log in a slice, seeded chance, and time
// that passes only in sleep. People are known by their names; the host is "host".
type class struct {
	*testing.T
	books  Books
	limits sessions.Limits
	chance *rand.Rand
	now    time.Time
	log    []sessions.Entry
	// drift is how far the time of day, which the log has, is ahead of the monotonic time in now.
	drift time.Duration
	past  view.Past
	mends sessions.Mends
	// applied, unless it is nil, is told of each commit.
	applied func([]sessions.Entry, News)

	state    *State
	unlogged *Unlogged
	alarm    time.Time
}

func newClass(t *testing.T, players ...string) *class {
	t.Helper()
	c := &class{T: t, books: allBooks(), chance: rand.New(rand.NewPCG(1, 2)), now: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	c.state, c.unlogged = New("room", c.books), NewUnlogged()
	c.ok(c.claim("host", Open{}))
	for _, name := range players {
		c.ok(c.claim(sessions.ID(name), Claim{Name: name}))
	}
	return c
}

func pupils(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("p", i))
	}
	return names
}

func (c *class) moment() Moment {
	return Moment{Now: c.now, Chance: c.chance, Limits: c.limits.OrDefaults(), ReadPast: c.finished, Puzzle: c.puzzle, Unlogged: c.unlogged}
}

func (c *class) finished() (rounds []view.Played, _ error) {
	for _, p := range c.past.Rounds {
		rounds = append(rounds, p.Swapped(c.mends.OfLines(p.Number)...))
	}
	return rounds, nil
}

func (c *class) carryOut(from Sender, command Command) (Decision, error) {
	// Whatever this first decision changed would set the state apart from its log.
	rehearsal := c.moment()
	rehearsal.Chance = rand.New(rand.NewPCG(0, 0))
	_, _ = c.state.Decide(rehearsal, from, command)

	d, err := c.state.Decide(c.moment(), from, command)
	if err != nil {
		return d, err
	}
	for i := range d.Entries {
		d.Entries[i].At = d.Entries[i].At.Add(c.drift)
	}
	c.log, c.mends = append(c.log, d.Entries...), append(c.mends, d.Mends...)
	news, err := c.state.Apply(d.Entries)
	c.ok(err)
	c.past = view.Past{Rounds: append(c.past.Rounds, news.Rounds...), Games: append(c.past.Games, news.Games...), LineUps: append(c.past.LineUps, news.LineUps...)}
	c.unlogged.Follow(d, c.now)
	if c.applied != nil && len(d.Entries) > 0 {
		c.applied(d.Entries, news)
	}
	return d, nil
}

func (c *class) enact(from Sender, command Command) (Outcome, error) {
	d, err := c.carryOut(from, command)
	if err == nil && d.Changes() {
		c.run(d.Scope)
	}
	for _, next := range d.Then {
		_, err = c.enact(from, next)
	}
	return d.Outcome, err
}

func (c *class) doOwn(command Command) error {
	_, err := c.carryOut(Sender{}, command)
	return err
}

func (c *class) run(scope Scope) {
	agenda := Run(c.state, c.moment, scope, c.doOwn)
	c.ok(agenda.Err)
	if scope.Whole() {
		c.alarm = time.Time{}
	}
	c.alarm = clock.Earlier(c.alarm, agenda.Wake)
	if thought := agenda.Thought; thought != nil {
		move, err := thought.Work(c.Context())
		c.ok(err)
		c.okOrRefused(c.doOwn(move))
		thought.Done()
		c.run(Scope{})
	}
}

func (c *class) sleep(seconds float64) {
	until := c.now.Add(time.Duration(seconds * float64(time.Second)))
	for !c.alarm.IsZero() && !c.alarm.After(until) {
		c.now = c.alarm
		c.run(Scope{})
	}
	c.now = until
}

// restart forgets all but the log.
func (c *class) restart(downtime time.Duration) {
	c.now = c.now.Add(downtime)
	c.state, c.unlogged = New("room", c.books), NewUnlogged()
	news, err := c.state.Apply(c.log)
	c.ok(err)
	c.past = news.Past
	c.unlogged.Attendance.Restore(c.now)
	c.run(Scope{})
}

// hear counts a request from a device, which must have a seat.
func (c *class) hear(who sessions.ID) (rules.Seat, error) {
	seat, err := c.state.Identify(c.moment(), who)
	if err != nil {
		return seat, err
	}
	c.unlogged.Attendance.Hear(seat, attendance.OnClass, c.now)
	for _, enter := range c.state.Returns(who, attendance.OnClass) {
		_, err := c.enact(Sender{Who: who}, enter)
		c.ok(err)
	}
	c.run(Scope{})
	return seat, nil
}

func (c *class) send(from Sender, command Command) (Outcome, error) {
	if _, err := c.hear(from.Who); err != nil {
		return Outcome{}, err
	}
	return c.enact(from, command)
}

func (c *class) do(who sessions.ID, command Command) error {
	_, err := c.send(Sender{Who: who}, command)
	return err
}

// claim is do for a device that may have no seat.
func (c *class) claim(who sessions.ID, command Command) error {
	_, err := c.enact(Sender{Who: who}, command)
	return err
}

// connect opens pages, and returns what closes the last of them.
func (c *class) connect(people ...sessions.ID) (leave func()) {
	c.Helper()
	for _, who := range people {
		seat, err := c.hear(who)
		c.ok(err)
		register, open := c.unlogged.Attendance, true
		register.Open(seat, attendance.OnClass)
		c.run(Scope{})
		leave = func() {
			if open {
				register.Close(seat, attendance.OnClass, c.now)
				c.run(Scope{})
			}
			open = false
		}
	}
	return leave
}

func (c *class) linger(who sessions.ID) { c.unlogged.Attendance.Linger(c.state.Seat(who), c.now) }

// only leaves the host and some people present, and lets everybody else lapse.
func (c *class) only(people ...sessions.ID) {
	c.Helper()
	c.connect(append(people, "host")...)
	c.sleep(31)
}

func (c *class) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *class) okOrRefused(err error) {
	c.Helper()
	if _, refusal := errors.AsType[*rules.Refusal](err); !refusal {
		c.ok(err)
	}
}

func (c *class) refused(code string, err error) {
	c.Helper()
	if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || refusal.Code != code {
		c.Fatalf("got %v, want the refusal %s", err, code)
	}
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

// solve cracks the code 5555 in so many guesses.
func (c *class) solve(who sessions.ID, guesses int) {
	c.Helper()
	for range guesses - 1 {
		c.move(who, "guess", "0000")
	}
	c.move(who, "guess", "5555")
}

func (c *class) control(o Order) error { return c.do("host", o) }

func (c *class) order(action, value string) {
	c.Helper()
	c.ok(c.control(Order{Action: action, Value: value}))
}

func (c *class) onSeats(action, seats string) {
	c.Helper()
	c.ok(c.control(Order{Action: action, Seat: seats}))
}

func (c *class) view(who sessions.ID) view.View {
	c.Helper()
	_, err := c.hear(who)
	c.ok(err)
	seen, err := c.state.View(c.moment()).For(who, view.Focus{})
	c.ok(err)
	return seen
}

func (c *class) watch() view.View {
	seen, err := c.state.View(c.moment()).For("", view.Focus{})
	c.ok(err)
	return seen
}

func (c *class) round() *view.Round { return c.watch().Round }

func (c *class) table() *view.Table { return c.watch().Table }

// tables returns who sits at each of many tables.
func (c *class) tables() (seats [][]rules.Seat) {
	for _, t := range c.watch().Tables {
		seats = append(seats, slices.Sorted(slices.Values(t.Seats)))
	}
	return seats
}

func (c *class) results() view.Results {
	_, err := c.hear("host")
	c.ok(err)
	results := c.state.View(c.moment()).Results()
	results.Rounds = slices.SortedFunc(slices.Values(slices.Concat(c.past.Rounds, results.Rounds)), func(a, b view.Played) int { return a.Number - b.Number })
	results.LineUps = slices.Concat(c.past.LineUps, results.LineUps)
	return results
}

func (c *class) until(at time.Time) time.Duration { return at.Sub(c.now) }

func (c *class) wantCards(n int) {
	c.Helper()
	if got := len(c.table().Board.(highlow.Board).Seen); got != n {
		c.Fatalf("%d cards have been turned, want %d", got, n)
	}
}

func (c *class) wantRows(n int) {
	c.Helper()
	if got := c.table().Board.(mastermind.Board).Guesses; len(got) != n {
		c.Fatalf("the shared board has %v, want %d rows", got, n)
	}
}

// wantScores checks each player's points and rank, in the order of their seats.
func (c *class) wantScores(want ...[2]int) {
	c.Helper()
	var got [][2]int
	for _, p := range c.watch().Players {
		got = append(got, [2]int{p.Points, p.Rank})
	}
	if !slices.Equal(got, want) {
		c.Fatalf("points and ranks %v, want %v", got, want)
	}
}

func (c *class) json(v any) string {
	c.Helper()
	data, err := json.Marshal(v)
	c.ok(err)
	return string(data)
}

func (c *class) puzzle(game string, level int) rules.Position {
	book, _ := c.books.named(game)
	return book.Positions.Make(level, c.chance)
}
