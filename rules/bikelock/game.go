package bikelock

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"guessroom/rules"
)

const (
	wheels       = 4
	combinations = 10_000
)

// Rulebook returns the bike lock for a class: one owner, and guessers who pull.
func Rulebook() rules.Rulebook {
	hints := rules.Switch("hints", "Hints", "Show how many combinations are left")
	hints.When = inMode("clues", rules.Alone)
	return rules.Rulebook{
		Name:  "bikelock",
		Title: "Bike lock",
		Options: []rules.Option{
			{Name: "mode", Label: "Game", Default: "clues", HeadToHead: []string{"clues"}, When: rules.When{Least: rules.Group}, Choices: []rules.Choice{
				{Value: "clues", Label: "Clues: reason it out"},
				{Value: "heist", Label: "Heist: the class against one lock", Together: true},
			}},
			{Name: "sides", Label: "Locks, with clues", Default: "each", When: inMode("clues", rules.Class), Choices: []rules.Choice{
				{Value: "each", Label: "One each"},
				{Value: "teams", Label: "One a team", Needs: map[string]string{"mode": "clues"}},
			}},
			{Name: "known", Label: "Wheels given away, in a heist", Default: "1", Max: 2, When: inMode("heist", rules.Group)},
			hints,
			rules.Timer("For choosing, then for each clue, or for planning and for the search."),
		},
		Think: think, Review: review, Positions: rules.Positions{Read: readPosition, Pad: pad},
		New: func(owner rules.Seat, s rules.Settings) rules.Game {
			base := game{roster: rules.NewRoster(owner, s), wheels: map[rules.Seat]string{}}
			if s["mode"] == "heist" {
				base.known = s.Int("known")
				return newHeist(base)
			}
			return &clueGame{game: base, teams: s.Teams(), hints: s.Hints(), copies: map[int]lockCopy{}}
		},
	}
}

// readPosition takes a combination. Every game that starts from it has the same clues.
func readPosition(text string, s rules.Settings, rng *rand.Rand) (rules.Position, error) {
	e := combinationSet{Combination: strings.Join(strings.Fields(text), "")}
	if !valid(e.Combination) {
		return rules.Position{}, errDigits()
	}
	if s["mode"] != "heist" {
		e.Clues = drawChain(number(e.Combination), rng)
	}
	return rules.Position(rules.Fact(kindSet, e)), nil
}

func pad(rules.Settings) (keys []string, perWord int) { return strings.Split("0123456789", ""), wheels }

func inMode(mode string, least rules.Company) rules.When {
	return rules.When{Least: least, Option: "mode", Values: []string{mode}}
}

// A game has what both modes need: an owner's combination, and wheels to spin.
type game struct {
	roster      *rules.Roster
	combination string                // empty until it is chosen
	wheels      map[rules.Seat]string // the wheels of each seat that has spun them
	known       int                   // how many wheels are given away
	over        bool
}

// A mode is the part of a game that comes after the combination is chosen.
type mode interface {
	// prepare adds to a new combination's event what the mode draws with it.
	prepare(e *combinationSet, rng *rand.Rand)
	advance(side int) []rules.Event
	// move judges a player's move other than set and spin.
	move(m rules.Move) ([]rules.Event, error)
}

const (
	kindSet   = "set"
	kindSpun  = "spun"
	kindEnded = "ended"
)

type combinationSet struct {
	Combination string `json:"combination"`
	Clues       []Clue `json:"clues,omitempty"`
}

type spun struct {
	Seat   rules.Seat `json:"seat"`
	Wheels string     `json:"wheels"`
}

func end() rules.Event { return rules.Fact(kindEnded, struct{}{}) }

func digits(n int) string { return fmt.Sprintf("%0*d", wheels, n) }

// number needs valid digits.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func valid(text string) bool { return len(text) == wheels && strings.Trim(text, "0123456789") == "" }

func errDigits() error {
	return rules.BadInput.RefuseN("bad_combination", "A combination has %d digit, such as 0042.", "A combination has %d digits, such as 0042.", wheels)
}

func (g *game) decide(in mode, m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	set := func(combination string) []rules.Event {
		e := combinationSet{Combination: combination}
		in.prepare(&e, rng)
		return []rules.Event{rules.Fact(kindSet, e)}
	}
	switch byRoom := m.Seat == rules.Nobody; {
	case g.over:
		return nil, rules.RoundOver()
	case byRoom && m.Name == rules.End:
		return []rules.Event{end()}, nil
	case byRoom && m.Name == rules.Advance && g.combination == "":
		return set(digits(rng.IntN(combinations))), nil
	case byRoom && m.Name == rules.Advance:
		return in.advance(m.Side), nil
	case byRoom:
		return g.roster.Decide(m, g.combination != "")
	case m.Name == "spin":
		return g.spin(m)
	case m.Name != "set":
		return in.move(m)
	case g.roster.Role(m.Seat) != rules.Setter:
		return nil, errNotOwner()
	case g.combination != "":
		return nil, rules.NotNow.Refuse("combination_set", "The lock is already shut.")
	case !valid(m.Value):
		return nil, errDigits()
	}
	return set(m.Value), nil
}

func errNotOwner() error {
	return rules.NotYours.Refuse("not_setter", "Only the lock’s owner can do that.")
}

// checkGuesser refuses a guesser's move from anybody else, or too soon.
func (g *game) checkGuesser(s rules.Seat) error {
	switch {
	case g.roster.Role(s) != rules.Guesser:
		return rules.NotYours.Refuse("not_guesser", "You are not guessing in this round.")
	case g.combination == "":
		return rules.NotNow.Refuse("no_combination", "The combination has not been chosen yet.")
	}
	return nil
}

func (g *game) spin(m rules.Move) ([]rules.Event, error) {
	if err := g.checkGuesser(m.Seat); err != nil {
		return nil, err
	}
	if !valid(m.Value) {
		return nil, errDigits()
	}
	_, events, err := g.spinFirst(m)
	return events, err
}

// spinFirst returns what the seat's wheels show once they have been spun to the
// move's value, if it has one, and the facts of that.
func (g *game) spinFirst(m rules.Move) (string, []rules.Event, error) {
	switch now := g.showing(m.Seat); {
	case m.Value == "" || m.Value == now:
		return now, nil, nil
	case !valid(m.Value):
		return "", nil, errDigits()
	}
	return m.Value, []rules.Event{rules.Fact(kindSpun, spun{Seat: m.Seat, Wheels: m.Value})}, nil
}

func (g *game) showing(s rules.Seat) string {
	if shown, ok := g.wheels[s]; ok {
		return shown
	}
	known := min(g.known, len(g.combination))
	return g.combination[:known] + digits(FactorySetting)[known:]
}

// opens tries the lock at the given digits.
func (g *game) opens(at string) bool {
	lock := New(number(g.combination))
	lock.Spin(number(at))
	return lock.Unlock()
}

// apply records the events that both modes have.
func (g *game) apply(e rules.Event) error {
	switch e.Kind {
	case kindSet:
		return rules.Decode(e, func(e combinationSet) error {
			if !valid(e.Combination) {
				return errDigits()
			}
			g.combination = e.Combination
			return nil
		})
	case kindSpun:
		return rules.Decode(e, func(e spun) error { g.wheels[e.Seat] = e.Wheels; return nil })
	case kindEnded:
		g.over = true
		return nil
	}
	return g.roster.Apply(e)
}
