package highlow

import (
	"math/rand/v2"
	"slices"
	"time"

	"guessroom/rules"
)

const (
	// pairPause is how long a computer dealer leaves a finished pair on the table.
	pairPause = 2 * time.Second
	// surePause is how long a computer dealer gives a person to make a plain call a sure one.
	surePause = 2 * time.Second
)

// Rulebook returns High-Low for a class: one dealer, and guessers who call.
func Rulebook() rules.Rulebook {
	return rules.Rulebook{
		Name:  "highlow",
		Title: "High-Low",
		Options: []rules.Option{
			{Name: "deal", Label: "Dealing", Default: "chain", Choices: []rules.Choice{
				{Value: "chain", Label: "Chain: each card is the next to beat"},
				{Value: "pairs", Label: "Pairs: two fresh cards each time", Caps: map[string]int{"calls": deckSize / 2}},
			}},
			{Name: "calls", Label: "Calls", Hint: "Up to 51, or 26 in pairs.", Default: "10", Min: 1, Max: deckSize - 1},
			rules.Switch("stakes", "Stakes", "A sure call scores +2 or −3"),
			{Name: "lives", Label: "Lives", Hint: "A wrong call costs one. 0 means nobody goes out.", Default: "0", Max: 9, When: rules.When{Least: rules.Group},
				Aliases: map[string]string{"true": "3", "on": "3", "false": "0", "off": "0"}},
			rules.Switch("hints", "Hints", "Show the odds of each call"),
			rules.Timer("For each card."),
		},
		New: rules.OrPuzzle[Puzzle](newGame), Think: think, Review: review, Merit: merit, SeatLists: []string{"lost"},
		Positions: rules.Positions{Read: readPosition, Levels: len(ladder()), Make: makePuzzle, Pad: pad, Appraise: appraise},
	}
}

type game struct {
	pairs  bool
	length int // how many calls the game has
	stakes bool
	hints  bool
	lives  int // each guesser's lives at the start, or 0 in a game without lives

	roster   *rules.Roster
	deck     *Deck // nil until it is first shuffled
	shuffles int
	cuts     int
	calls    map[rules.Seat]called // the calls on the card that is showing
	reveals  []Reveal              // Snapshots share this list, so it is only appended to.
	records  map[rules.Seat]record
	over     bool
}

// A record is one guesser's play. The zero value is an empty one.
type record struct {
	calls  []Call // a call for each reveal, "" where it was missing; the list may end early
	sure   []int  // which calls were sure, from 1
	made   int
	right  int // how many calls were right while the guesser was in
	score  int
	lost   int  // how many lives the guesser has lost
	stayed int  // how many calls were settled while the seat was a guesser
	late   bool // the guesser was not there for some call, in a game with lives
	outOn  int  // the call that took the last life, from 1, or 0
	points int
}

func newGame(dealer rules.Seat, s rules.Settings) rules.Game {
	return &game{
		pairs:   s["deal"] == "pairs",
		length:  s.Int("calls"),
		roster:  rules.NewRoster(dealer, s),
		stakes:  s["stakes"] == "on",
		hints:   s.Hints(),
		lives:   s.Int("lives"),
		calls:   map[rules.Seat]called{},
		reveals: []Reveal{},
		records: map[rules.Seat]record{},
	}
}

// seen returns the cards that have been turned.
func (g *game) seen() []Card {
	if g.deck == nil {
		return []Card{}
	}
	return slices.Clip(g.deck.cards[:g.deck.position])
}

// open reports whether a card is showing that can be called on.
func (g *game) open() bool {
	turned := len(g.seen())
	return !g.over && len(g.reveals) < g.length && turned > 0 && (!g.pairs || turned%2 == 1)
}

func (g *game) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case g.over:
		return nil, rules.RoundOver()
	case m.Seat == rules.Nobody:
		return g.decideForRoom(m, rng)
	case m.Name == "call":
		return g.call(called{Seat: m.Seat, Call: Call(m.Value), MayRaise: g.stakes && m.ByHand})
	case m.Name == "sure":
		return g.call(called{Seat: m.Seat, Call: Call(m.Value), Sure: true})
	case m.Name == "shuffle", m.Name == "cut", m.Name == "flip":
		return g.deal(m, rng)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves in High-Low are shuffle, cut, flip, call and sure.")
}

func (g *game) decideForRoom(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch m.Name {
	case rules.Advance:
		return g.flip(rng)
	case rules.End:
		return []rules.Event{g.end(turned{}, len(g.reveals))}, nil
	}
	events, err := g.roster.Decide(m, false) // A dealer sees no card early.
	return slices.Concat(events, g.handicap(m), g.latecomers(m)), err
}

func (g *game) call(e called) ([]rules.Event, error) {
	switch s, call := e.Seat, e.Call; {
	case g.roster.Role(s) != rules.Guesser:
		return nil, rules.NotYours.Refuse("not_guesser", "You are not calling in this round.")
	case !slices.Contains(EveryCall(), call):
		return nil, errBadCall()
	case e.Sure && !g.stakes:
		return nil, rules.BadInput.Refuse("no_stakes", "This round has no stakes, so a call cannot be sure.")
	case !g.open():
		return nil, rules.NotNow.Refuse("no_card", "Wait for the dealer to turn a card.")
	case g.calls[s] == e:
		return nil, nil
	}
	return []rules.Event{rules.Fact(kindCalled, e)}, nil
}

func errBadCall() error {
	return rules.BadInput.Refuse("bad_call", "A call is lower, equal or higher.")
}

func (g *game) deal(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case g.roster.Role(m.Seat) != rules.Setter:
		return nil, rules.NotYours.Refuse("not_setter", "Only this round's dealer can handle the cards.")
	case m.Name == "flip" && g.open() && m.Early:
		return nil, rules.NotNow.Refuse("too_early", "Some players have not called yet. Give them a few more seconds.")
	case m.Name == "flip":
		return g.flip(rng)
	case len(g.seen()) > 0:
		return nil, rules.NotNow.Refuse("cards_dealt", "The deck can only be shuffled or cut before the first card.")
	}
	deck := g.deckInHand(rng)
	if m.Name == "cut" {
		deck.cut(1 + rng.IntN(deckSize-1))
	} else {
		deck.Shuffle(rng)
	}
	return []rules.Event{stack(deck, m.Name)}, nil
}

// deckInHand returns a copy of the deck to work on. A deck starts shuffled,
// whether or not the dealer thinks of it.
func (g *game) deckInHand(rng *rand.Rand) Deck {
	if g.deck != nil {
		return *g.deck
	}
	deck := NewDeck()
	deck.Shuffle(rng)
	return *deck
}

// flip turns one card, and settles the calls if there was a card to call on.
func (g *game) flip(rng *rand.Rand) ([]rules.Event, error) {
	var events []rules.Event
	deck := g.deckInHand(rng)
	if g.deck == nil {
		events = append(events, stack(deck, ""))
	}
	next, err := deck.Draw()
	if err != nil {
		return nil, err
	}
	if !g.open() {
		return append(events, rules.Fact(kindTurned, turned{})), nil
	}
	seen := g.seen()
	e := g.judge(RightCall(seen[len(seen)-1], next))
	events = append(events, rules.Fact(kindTurned, e))
	if len(g.reveals)+1 == g.length {
		events = append(events, g.end(e, g.length))
	}
	return events, nil
}

func (g *game) Status() rules.Status {
	return g.roster.Status(g.over, []rules.Step{g.step()}, func(side int) (points, spent int) {
		rec := g.records[rules.Seat(side)]
		return rec.points, rec.made
	})
}

func (g *game) step() rules.Step {
	step := rules.Step{Number: len(g.seen())}
	byComputer := g.roster.Setter() == rules.Nobody
	switch {
	case g.open():
		g.awaitCalls(&step)
		step.Auto = step.Auto && byComputer
	case !byComputer || step.Number == 0:
		return g.roster.AwaitSetter(step.Number)
	default:
		step.Auto, step.Grace = true, pairPause
	}
	return step
}

// awaitCalls has a step wait for those who are still in. Those who call for fun
// hold nobody up, unless they are all that is left.
func (g *game) awaitCalls(step *rules.Step) {
	nobodyIn := len(g.stillIn()) == 0
	for _, s := range g.roster.Guessers() {
		call, counts := g.calls[s], nobodyIn || !g.out(s)
		if call.Call != "" {
			step.Auto = true
		} else if counts {
			step.Awaited = append(step.Awaited, s)
		}
		if call.MayRaise && counts {
			step.Grace = surePause
		}
	}
}
