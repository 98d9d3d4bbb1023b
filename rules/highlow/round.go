package highlow

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"guessroom/rules"
)

const (
	// pairPause is how long a computer dealer leaves a finished pair on the table.
	pairPause = 2 * time.Second
	// surePause is how long it gives a person to make a plain call a sure one.
	surePause = 2 * time.Second
)

// Rulebook returns High-Low for a class: one dealer, and guessers who call.
// Pages ask for it often, so it is built once.
func Rulebook() rules.Rulebook { return rulebook() }

var rulebook = sync.OnceValue(func() rules.Rulebook {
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
			{Name: "lives", Label: "Lives", Hint: "A wrong call costs one. 0 means nobody goes out.", Default: "0", Max: 9,
				Aliases: map[string]string{"true": "3", "on": "3", "false": "0", "off": "0"}},
			rules.Switch("hints", "Hints", "Show the odds of each call"),
			rules.Timer("For each card."),
		},
		New: newRound, Think: think, Review: review, Merit: merit,
	}
})

type round struct {
	pairs  bool
	length int // calls in the round
	stakes bool
	hints  bool
	lives  int // at the start; 0 if the round has none

	roster   *rules.Roster
	deck     *Deck // nil until it is first shuffled
	shuffles int
	cuts     int
	calls    map[rules.Seat]called // on the card that is showing
	reveals  []Reveal              // only ever appended to, so snapshots can share it
	records  map[rules.Seat]record
	over     bool
}

// A record is one guesser's play. The zero value is an empty one.
type record struct {
	calls  []Call // one a reveal, "" where it was missing; it may end early
	sure   []int  // which calls were, from 1
	made   int
	right  int // while they were in
	score  int
	lost   int  // lives
	stayed int  // the calls that were settled while they were a guesser
	late   bool // they missed one of the others, in a round with lives
	outOn  int  // the call that took the last, from 1, or 0
	points int
}

func newRound(dealer rules.Seat, s rules.Settings) rules.Game {
	return &round{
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
func (r *round) seen() []Card {
	if r.deck == nil {
		return []Card{}
	}
	return slices.Clip(r.deck.cards[:r.deck.position])
}

// open reports whether a card is showing that can be called on.
func (r *round) open() bool {
	turned := len(r.seen())
	return !r.over && len(r.reveals) < r.length && turned > 0 && (!r.pairs || turned%2 == 1)
}

func (r *round) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case r.over:
		return nil, rules.RoundOver()
	case m.Seat == rules.Nobody:
		return r.decideForRoom(m, rng)
	case m.Name == "call":
		return r.call(called{Seat: m.Seat, Call: Call(m.Value), MayRaise: r.stakes && m.ByHand})
	case m.Name == "sure":
		return r.call(called{Seat: m.Seat, Call: Call(m.Value), Sure: true})
	case m.Name == "shuffle", m.Name == "cut", m.Name == "flip":
		return r.deal(m, rng)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves in High-Low are shuffle, cut, flip, call and sure.")
}

func (r *round) decideForRoom(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch m.Name {
	case rules.Advance:
		return r.flip(rng)
	case rules.End:
		return []rules.Event{r.end(turned{}, len(r.reveals))}, nil
	}
	events, err := r.roster.Decide(m, false) // a dealer sees no card early
	return slices.Concat(events, r.handicap(m), r.latecomers(m)), err
}

func (r *round) call(e called) ([]rules.Event, error) {
	switch s, call := e.Seat, e.Call; {
	case r.roster.Role(s) != rules.Guesser:
		return nil, rules.NotYours.Refuse("not_guesser", "You are not calling in this round.")
	case call != Lower && call != Equal && call != Higher:
		return nil, rules.BadInput.Refuse("bad_call", "A call is lower, equal or higher.")
	case e.Sure && !r.stakes:
		return nil, rules.BadInput.Refuse("no_stakes", "This round has no stakes, so a call cannot be sure.")
	case !r.open():
		return nil, rules.NotNow.Refuse("no_card", "Wait for the dealer to turn a card.")
	case r.calls[s] == e:
		return nil, nil
	}
	return []rules.Event{rules.Fact(kindCalled, e)}, nil
}

func (r *round) deal(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case r.roster.Role(m.Seat) != rules.Setter:
		return nil, rules.NotYours.Refuse("not_setter", "Only this round's dealer can handle the cards.")
	case m.Name == "flip" && r.open() && m.Early:
		return nil, rules.NotNow.Refuse("too_early", "Some players have not called yet. Give them a few more seconds.")
	case m.Name == "flip":
		return r.flip(rng)
	case len(r.seen()) > 0:
		return nil, rules.NotNow.Refuse("cards_dealt", "The deck can only be shuffled or cut before the first card.")
	}
	deck := r.deckInHand(rng)
	if m.Name == "cut" {
		deck.cut(1 + rng.IntN(deckSize-1))
	} else {
		deck.Shuffle(rng)
	}
	return []rules.Event{stack(deck, m.Name)}, nil
}

// deckInHand returns a copy of the deck to work on. A deck starts shuffled,
// whether or not the dealer thinks of it.
func (r *round) deckInHand(rng *rand.Rand) Deck {
	if r.deck != nil {
		return *r.deck
	}
	deck := NewDeck()
	deck.Shuffle(rng)
	return *deck
}

// flip turns one card, and settles the calls if there was a card to call on.
func (r *round) flip(rng *rand.Rand) ([]rules.Event, error) {
	var events []rules.Event
	deck := r.deckInHand(rng)
	if r.deck == nil {
		events = append(events, stack(deck, ""))
	}
	next, err := deck.Draw()
	if err != nil {
		return nil, err
	}
	if !r.open() {
		return append(events, rules.Fact(kindTurned, turned{})), nil
	}
	seen := r.seen()
	e := r.judge(RightCall(seen[len(seen)-1], next))
	events = append(events, rules.Fact(kindTurned, e))
	if len(r.reveals)+1 == r.length {
		events = append(events, r.end(e, r.length))
	}
	return events, nil
}

func (r *round) Status() rules.Status {
	return r.roster.Status(r.over, []rules.Step{r.step()}, func(side int) (points, spent int) {
		rec := r.records[rules.Seat(side)]
		return rec.points, rec.made
	})
}

func (r *round) step() rules.Step {
	step := rules.Step{Number: len(r.seen())}
	byComputer := r.roster.Setter() == rules.Nobody
	switch {
	case r.open():
		r.awaitCalls(&step)
		step.Auto = step.Auto && byComputer
	case !byComputer || step.Number == 0:
		return r.roster.AwaitSetter(step.Number)
	default:
		step.Auto, step.Grace = true, pairPause
	}
	return step
}

// awaitCalls has a step wait for those who are still in. Those who call for fun
// hold nobody up, unless they are all that is left.
func (r *round) awaitCalls(step *rules.Step) {
	nobodyIn := len(r.standing()) == 0
	for _, s := range r.roster.Guessers() {
		call, counts := r.calls[s], nobodyIn || !r.out(s)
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
