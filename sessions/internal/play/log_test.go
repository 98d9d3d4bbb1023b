package play

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// stored returns all that the room's seats can see, less what is not stored.
func (c *class) stored() string {
	results := c.results() // first, since a host who plays may come back by it
	var views []view.View
	snapshot := c.state.View(c.moment())
	for _, who := range append([]sessions.ID{"", "host"}, slices.Sorted(maps.Keys(c.state.seats.Holders))...) {
		seen, err := snapshot.For(who, view.Focus{})
		c.ok(err)
		views = append(views, seen)
	}
	for _, v := range views {
		lines := [][]view.Player{v.Players}
		if v.You != nil {
			lines = append(lines, v.You.Lines)
		}
		for _, some := range lines {
			for i := range some {
				some[i].Present = false
			}
		}
		for _, t := range append(v.Tables, v.Table) {
			if t != nil {
				t.Timer = view.Timer{}
			}
		}
	}
	for _, v := range views[1:] {
		if v.You != nil {
			v.You.Early, v.You.Timer, v.You.Next = false, view.Timer{}, nil
		}
		if v.You != nil && v.You.Desk != nil {
			for i, p := range v.You.Desk.Pupils {
				if p.State == view.Away || p.State == view.Stuck {
					v.You.Desk.Pupils[i].State = view.Here
				}
			}
		}
	}
	return c.json([]any{views, results.Rounds, results.LineUps, c.past.Games})
}

// playAtRandom has five devices send 600 requests of any kind, and calls after with the number of each.
// With an odd seed the room is a class, in which some of the requests are mix-ups and their mending.
func (c *class) playAtRandom(seed uint64, after func(step int)) {
	rng := rand.New(rand.NewPCG(seed, 0))
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	inAnyFormat := func(o options) options {
		o["format"] = pick("class", "tables", "own_pace")
		if o["format"] == "own_pace" && rng.IntN(2) == 0 {
			o["due"] = c.now.Add(time.Minute).Format(time.RFC3339)
		}
		return o
	}
	for i := range 600 {
		who := sessions.ID(pick("host", "p0", "p1", "p2", "p3"))
		var err error
		switch roll := rng.IntN(24); {
		case seed%2 == 1 && (i == 0 || rng.IntN(6) == 0):
			err = c.mixUp(rng, who)
		case roll < 1:
			err = c.claim(who, Claim{Name: pick("Sam", "sam", "sh1t"), Instead: rules.Seat(rng.IntN(8))})
		case roll < 2:
			err = c.do("host", Start{Game: "mastermind", Setter: pick("computer", "host", "next"), Options: inAnyFormat(options{"length": "3", "colors": "5", "guesses": "3", "sides": pick("each", "all", "teams"), "codes": pick("same", "scrambled")})})
		case roll < 3 && i%2 == 0:
			err = c.do("host", Start{Game: "bikelock", Setter: pick("computer", "next"), Options: inAnyFormat(options{"sides": pick("each", "teams"), "mode": pick("clues", "heist"), "known": "0"})})
		case roll < 3:
			err = c.do("host", Start{Game: "highlow", Setter: pick("computer", "next", "3"), Options: inAnyFormat(options{"calls": "3", "deal": pick("chain", "pairs"), "lives": pick("0", "2"), "seconds": pick("0", "5")})})
		case roll < 6:
			err = c.control(Order{Action: pick("advance", "advance", "advance", "end", "finish", "play", "sit_out", "list", "title"), Value: pick("", "7B")})
		case roll < 7:
			c.sleep(rng.Float64() * 20)
		case roll < 10:
			err = c.try(who, pick("set", "unlock", "unlock", "pass", "clue", "claim"), pick("0000", "0001", ""))
		case roll < 14:
			err = c.try(who, pick("set", "guess", "guess", "next"), pick("000", "001", "012"))
		case roll >= 20:
			action := pick("pause", "resume", "resume", "resume", "add_time", "hand_over", "remove", "readmit", "readmit", "pick_name", "lock", "unlock", "unlock", "new_pin", "transfer", "teams", "team", "choose_teams")
			var outcome Outcome
			outcome, err = c.send(Sender{Who: "host"}, Order{Action: action, Seat: pick("2", "3", "4"), Number: 2})
			if outcome.Pass != nil {
				err = c.claim(who, Claim{Code: outcome.Pass.Code})
			}
		default:
			err = c.try(who, pick("shuffle", "cut", "flip", "call", "call"), pick("lower", "higher"))
		}
		c.okOrRefused(err)
		after(i)
	}
	if n := len(c.results().Rounds); n < 3 {
		c.Fatalf("seed %d played only %d rounds", seed, n)
	}
}

// mixUp makes one of the requests that only a class has.
func (c *class) mixUp(rng *rand.Rand, who sessions.ID) error {
	if !c.state.seats.Class {
		return c.control(Order{Action: "class_list", Value: "p0\np1\nAda Okafor\nAda Brown"})
	}
	seat := func() rules.Seat { return rules.Seat(2 + rng.IntN(min(6, len(c.state.seats.List)-1))) }
	one, other := strconv.Itoa(int(seat())), strconv.Itoa(int(seat()))
	switch roll := rng.IntN(40); {
	case roll < 16:
		return c.claim(who, Claim{Name: c.state.seats.at(seat()).Name, Instead: c.state.Seat(who)})
	case roll < 19:
		return c.claim(who, Claim{Code: c.state.seats.at(seat()).Code})
	case roll < 22:
		return c.do(who, Leave{})
	case roll < 25:
		n, chosen := seat(), 0
		if taps := c.state.seats.at(n).Taps; len(taps) > 0 {
			chosen = taps[rng.IntN(len(taps))].Number
		}
		return c.control(Order{Action: "free_seat", Seat: strconv.Itoa(int(n)), Value: other, Tap: chosen})
	case roll < 31:
		return c.control(Order{Action: "free_seat", Seat: one, Value: other})
	case roll < 34:
		return c.control(Order{Action: "free_seat", Seat: one})
	case roll < 35:
		return c.control(Order{Action: "merge", Seat: one, Value: other})
	case roll < 38:
		return c.do("host", Start{Options: options{"catch_up": strconv.Itoa(1 + rng.IntN(1+c.state.rounds.Started)), "due": c.now.Add(time.Minute).Format(time.RFC3339)}})
	}
	return c.control(Order{Action: "new_lesson"})
}

func TestEveryTotalIsTheSumOfItsLinesHoweverAClassIsMended(t *testing.T) {
	t.Parallel()
	mends := 0
	for seed := uint64(1); seed < 80; seed += 2 {
		c := newClass(t, "p0", "p1")
		c.playAtRandom(seed, func(step int) {
			rounds, _ := c.finished()
			for _, n := range c.state.seats.pupils() {
				var lines []view.Line
				scoredIn := map[int]bool{}
				for _, p := range rounds {
					if line, scored := p.Lines[n]; scored {
						if scoredIn[cmp.Or(p.CatchesUp, p.Number)] {
							c.Fatalf("seed %d, step %d: seat %d has two scores for the homework that round %d gave", seed, step, n, p.Number)
						}
						lines, scoredIn[cmp.Or(p.CatchesUp, p.Number)] = append(lines, line), true
					}
				}
				want := 0
				for _, line := range Credited(lines) {
					want += line.Worth()
				}
				if got := c.state.scores.All[n].points(); got != want {
					c.Fatalf("seed %d, step %d: seat %d has %d points, and its lines %d", seed, step, n, got, want)
				}
			}
			for _, rd := range c.state.rounds.open() {
				if rd.Playing != len(rd.liveTables()) {
					c.Fatalf("seed %d, step %d: round %d counts %d games in play, and has %d", seed, step, rd.number(), rd.Playing, len(rd.liveTables()))
				}
			}
		})
		mends += len(c.mends)
	}
	if mends < 200 {
		t.Errorf("only %d mends were tried", mends)
	}
}

func TestReplayingTheLogGivesTheLiveState(t *testing.T) {
	t.Parallel()
	for seed := range uint64(24) {
		c := newClass(t, "p0", "p1")
		c.playAtRandom(seed, func(step int) {
			if step%40 != 39 {
				return
			}
			live := c.stored()
			c.restart(0)
			if c.stored() != live {
				c.Fatalf("seed %d, step %d\nlive:   %s\nreplay: %s", seed, step, live, c.stored())
			}
		})
	}
}

// watched is a game that counts how often it is asked for its Status.
type watched struct {
	rules.Game
	asked *int
}

func (w watched) Status() rules.Status {
	*w.asked++
	return w.Game.Status()
}

func TestLoadingAsksForAGamesStatusAsOftenAfterManyGuessesAsAfterFew(t *testing.T) {
	t.Parallel()
	askedAfter := func(guesses int) (asked int) {
		c := newClass(t, "ada", "ben")
		newGame := c.books[0].New
		c.books[0].New = func(s rules.Seat, o rules.Settings) rules.Game { return watched{newGame(s, o), &asked} }
		c.start("mastermind", "host", options{"guesses": "0"})
		c.move("host", "set", "5555")
		for range guesses {
			c.move("ada", "guess", "0123")
			c.move("ben", "guess", "0123")
		}
		asked = 0
		c.restart(0)
		return asked
	}
	if few, many := askedAfter(1), askedAfter(40); few == 0 || many != few {
		t.Errorf("asked %d times after 2 guesses, and %d times after 80", few, many)
	}
}

func TestASeatRemembersOnlyItsLastKeys(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	for i := range 3 * PagesPerSeat {
		_, err := c.send(Sender{Who: "host", Key: int64(i + 1)}, Order{Action: "keep"})
		c.ok(err)
	}
	if kept := len(c.state.seats.at(view.Host).Requests); kept != PagesPerSeat {
		c.Errorf("%d keys are kept", kept)
	}
}
