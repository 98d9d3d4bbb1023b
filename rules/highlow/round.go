package highlow

import (
	"math/rand/v2"
	"slices"
	"time"

	"guessroom/rules"
)

// pairPause is how long a computer dealer leaves a finished pair on the table.
const pairPause = 2 * time.Second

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
			rules.Timer("For each card."),
		},
		New: newRound,
	}
}

type round struct {
	pairs  bool
	length int // calls in the round

	roster   *rules.Roster
	deck     *Deck // nil until it is first shuffled
	shuffles int
	cuts     int
	calls    map[rules.Seat]Call // on the card that is showing
	reveals  []Reveal            // only ever appended to, so snapshots can share it
	records  map[rules.Seat]record
	over     bool
}

// A record is one guesser's play. The zero value is an empty one.
type record struct {
	calls  []Call // one a reveal, "" where it was missing; it may end early
	made   int
	right  int
	points int
}

func newRound(dealer rules.Seat, s rules.Settings) rules.Game {
	return &round{
		pairs:   s["deal"] == "pairs",
		length:  s.Int("calls"),
		roster:  rules.NewRoster(dealer, rules.Alone),
		calls:   map[rules.Seat]Call{},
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
	case m.Seat == rules.Computer:
		return r.decideForRoom(m, rng)
	case m.Name == "call":
		return r.call(m.Seat, Call(m.Value))
	case m.Name == "shuffle", m.Name == "cut", m.Name == "flip":
		return r.deal(m, rng)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves in High-Low are shuffle, cut, flip and call.")
}

func (r *round) decideForRoom(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch m.Name {
	case rules.Advance:
		return r.flip(rng)
	case rules.End:
		return []rules.Event{r.end(nil, len(r.reveals))}, nil
	}
	return r.roster.Decide(m, false) // a dealer sees no card early
}

func (r *round) call(s rules.Seat, call Call) ([]rules.Event, error) {
	switch {
	case r.roster.Role(s) != rules.Guesser:
		return nil, rules.NotYours.Refuse("not_guesser", "You are not calling in this round.")
	case call != Lower && call != Equal && call != Higher:
		return nil, rules.BadInput.Refuse("bad_call", "A call is lower, equal or higher.")
	case !r.open():
		return nil, rules.NotNow.Refuse("no_card", "Wait for the dealer to turn a card.")
	case r.calls[s] == call:
		return nil, nil
	}
	return []rules.Event{rules.Fact(kindCalled, called{Seat: s, Call: call})}, nil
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
	answer := RightCall(seen[len(seen)-1], next)
	var right []rules.Seat
	for _, s := range r.roster.Guessers() {
		if r.calls[s] == answer {
			right = append(right, s)
		}
	}
	events = append(events, rules.Fact(kindTurned, turned{Answer: answer, Right: right}))
	if len(r.reveals)+1 == r.length {
		events = append(events, r.end(right, r.length))
	}
	return events, nil
}

// end gives each guesser their share of the played calls, to the nearest point.
// justRight are the winners of a last call that has not been applied yet.
func (r *round) end(justRight []rules.Seat, played int) rules.Event {
	points := map[rules.Seat]int{}
	for _, result := range r.Status().Results {
		right := r.records[result.Seat].right
		if slices.Contains(justRight, result.Seat) {
			right++
		}
		// A guesser who took over the deal is credited as the setter instead.
		if right > 0 && result.Seat != r.roster.Setter() {
			points[result.Seat] = (100*right + played/2) / played
		}
	}
	return rules.Fact(kindEnded, ended{Points: points})
}

func (r *round) Status() rules.Status {
	return r.roster.Status(r.over, r.step(), func(side int) (points, spent int) {
		rec := r.records[rules.Seat(side)]
		return rec.points, rec.made
	})
}

func (r *round) step() rules.Step {
	step := rules.Step{Number: len(r.seen())}
	byComputer := r.roster.Setter() == rules.Computer
	switch {
	case r.open():
		guessers := r.roster.Guessers()
		for _, s := range guessers {
			if r.calls[s] == "" {
				step.Awaited = append(step.Awaited, s)
			}
		}
		step.Auto = byComputer && len(step.Awaited) < len(guessers)
	case !byComputer:
		step.Awaited = []rules.Seat{r.roster.Setter()}
	case step.Number == 0:
		step.Auto = true
	default:
		step.Auto, step.Grace = true, pairPause
	}
	return step
}
