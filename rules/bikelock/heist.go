package bikelock

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"guessroom/rules"
)

const (
	// blocks is how many parts a heist's range has, whatever its size.
	blocks = 100
	// PullTime is the least time between one player's pulls in a heist.
	PullTime = time.Second
)

// A heist is the whole class against one lock.
type heist struct {
	game
	size int // how many combinations the known wheels leave

	searching bool
	blocks    [blocks]Block
	tried     []bool // whether each position in the range has been tried
	pulls     map[rules.Seat][]Pull
	wasted    map[rules.Seat]int     // how many of each seat's pulls were repeats
	byChance  map[rules.Seat]float64 // how many would have been, on average, had they been random
	total     int                    // how many pulls there have been
	repeats   int
	opener    rules.Seat
	points    int
}

func newHeist(base game) *heist {
	size := int(math.Pow10(wheels - base.known))
	return &heist{game: base, size: size, tried: make([]bool, size), pulls: map[rules.Seat][]Pull{}, wasted: map[rules.Seat]int{}, byChance: map[rules.Seat]float64{}}
}

const (
	kindClaimed = "claimed"
	kindPlanned = "planned"
	kindPulled  = "pulled"
)

// claimed is a block being claimed or, with no Seat, released.
type claimed struct {
	Block int        `json:"block"`
	Seat  rules.Seat `json:"seat"`
}

type pulled struct {
	Seat rules.Seat `json:"seat"`
	Pull
	Points int `json:"points,omitempty"` // what every guesser earns
}

func (h *heist) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	return h.decide(h, m, rng)
}

func (h *heist) prepare(*combinationSet, *rand.Rand) {}

func (h *heist) advance(int) []rules.Event {
	if h.searching {
		return []rules.Event{end()}
	}
	return []rules.Event{rules.Fact(kindPlanned, struct{}{})}
}

func (h *heist) move(m rules.Move) ([]rules.Event, error) {
	decide, ok := map[string]func(rules.Move) ([]rules.Event, error){"claim": h.claim, "release": h.release, "unlock": h.pull}[m.Name]
	if !ok {
		return nil, rules.BadInput.Refuse("bad_move", "The moves in a heist are set, claim, release, spin and unlock.")
	}
	if err := h.checkGuesser(m.Seat); err != nil {
		return nil, err
	}
	return decide(m)
}

// owner returns who has claimed a block and is still guessing, or else Nobody.
func (h *heist) owner(block int) rules.Seat {
	if s := h.blocks[block].Owner; s != rules.Nobody && h.roster.Role(s) == rules.Guesser {
		return s
	}
	return rules.Nobody
}

func (h *heist) finished(block int) bool { return h.blocks[block].Tried == h.size/blocks }

// claims returns the blocks that the seat has claimed and that are not finished.
func (h *heist) claims(s rules.Seat) []int {
	claims := []int{}
	for block := range blocks {
		if h.blocks[block].Owner == s && !h.finished(block) {
			claims = append(claims, block)
		}
	}
	return claims
}

// share is how many unfinished blocks one player may hold.
func (h *heist) share() int {
	guessers := max(1, len(h.roster.Guessers()))
	return (blocks + guessers - 1) / guessers
}

func parseBlock(text string) (int, error) {
	block, err := strconv.Atoi(text)
	if err != nil || block < 0 || block >= blocks {
		return 0, rules.BadInput.Refuse("bad_block", "A block is a number from 0 to %d.", blocks-1)
	}
	return block, nil
}

// firstFree returns blocks if no block is free.
func (h *heist) firstFree() int {
	for block := range blocks {
		if h.owner(block) == rules.Nobody && !h.finished(block) {
			return block
		}
	}
	return blocks
}

// claim takes the given block or, without one, the first that is free.
func (h *heist) claim(m rules.Move) ([]rules.Event, error) {
	block, err := parseBlock(m.Value)
	if m.Value == "" {
		block, err = h.firstFree(), nil
	}
	switch {
	case err != nil:
		return nil, err
	case block == blocks:
		return nil, rules.NotNow.Refuse("no_blocks", "Every block is taken. You can still help with somebody else’s.")
	case h.owner(block) == m.Seat:
		return nil, nil
	case h.finished(block):
		return nil, rules.NotNow.Refuse("block_done", "Everything in that block has been tried.")
	case h.owner(block) != rules.Nobody:
		return nil, rules.NotNow.Refuse("block_taken", "Somebody else has claimed that block.")
	case len(h.claims(m.Seat)) >= h.share():
		return nil, rules.NotNow.Refuse("enough_blocks", "You have your share of blocks. Finish one, or give one back.")
	}
	return []rules.Event{rules.Fact(kindClaimed, claimed{Block: block, Seat: m.Seat})}, nil
}

func (h *heist) release(m rules.Move) ([]rules.Event, error) {
	block, err := parseBlock(m.Value)
	if err != nil || h.owner(block) != m.Seat {
		return nil, err
	}
	return []rules.Event{rules.Fact(kindClaimed, claimed{Block: block})}, nil
}

func (h *heist) pull(m rules.Move) ([]rules.Event, error) {
	if !h.searching {
		return nil, rules.NotNow.Refuse("planning", "The search has not started yet. Claim your part of it first.")
	}
	code, events, err := h.spinFirst(m)
	switch given := h.combination[:h.known]; {
	case err != nil:
		return nil, err
	case !strings.HasPrefix(code, given):
		return nil, rules.BadInput.Refuse("bad_combination", "The owner has said that the combination starts with %s.", given)
	case m.ByHand && h.lastPull(m.Seat) == code: // This is a tap too many, which would cost the class.
		return nil, rules.NotNow.Refuse("same_pull", "You have just tried %s. Turn the wheels, or claim a block.", code)
	case m.Early:
		return nil, rules.TooMany.Refuse("too_fast", "The lock takes one pull a second from each player.")
	}
	e := pulled{Seat: m.Seat, Pull: Pull{Code: code, Opened: h.opens(code), Repeat: h.tried[number(code)%h.size]}}
	if !e.Opened {
		return append(events, rules.Fact(kindPulled, e)), nil
	}
	total := h.total + 1
	e.Points = (100*(total-h.repeats) + total/2) / total
	return append(events, rules.Fact(kindPulled, e), end()), nil
}

// lastPull returns the code that a seat last tried, or "".
func (h *heist) lastPull(s rules.Seat) string {
	if pulls := h.pulls[s]; len(pulls) > 0 {
		return pulls[len(pulls)-1].Code
	}
	return ""
}

func (h *heist) Apply(e rules.Event) error {
	switch e.Kind {
	case kindPlanned:
		h.searching = true
		return nil
	case kindClaimed:
		return rules.Decode(e, func(e claimed) error {
			if e.Block < 0 || e.Block >= blocks {
				return errors.New("no such block")
			}
			h.blocks[e.Block].Owner = e.Seat
			return nil
		})
	case kindPulled:
		return rules.Decode(e, h.pulled)
	}
	return h.apply(e)
}

func (h *heist) pulled(e pulled) error {
	if !valid(e.Code) {
		return errDigits()
	}
	position := number(e.Code) % h.size
	block := &h.blocks[position*blocks/h.size]
	h.byChance[e.Seat] += float64(h.total-h.repeats) / float64(h.size)
	if e.Repeat {
		block.Repeats++
		h.wasted[e.Seat]++
		h.repeats++
	} else {
		block.Tried++
	}
	h.tried[position], h.pulls[e.Seat] = true, append(h.pulls[e.Seat], e.Pull)
	h.total++
	if e.Opened {
		h.opener, h.points = e.Seat, e.Points
	}
	return nil
}

func (h *heist) Status() rules.Status {
	step := rules.Step{Number: 2, Awaited: h.roster.Guessers(), Pace: PullTime}
	switch {
	case h.combination == "":
		step = h.roster.AwaitSetter(0)
	case !h.searching:
		step = rules.Step{Number: 1, Awaited: slices.DeleteFunc(step.Awaited, func(s rules.Seat) bool { return len(h.claims(s)) > 0 })}
	}
	status := h.roster.Status(h.over, []rules.Step{step}, func(side int) (points, spent int) {
		return h.points, len(h.pulls[rules.Seat(side)])
	})
	for i, result := range status.Results {
		if result.Seat == status.Setter || slices.Contains(status.Retired, result.Seat) { // A setter knows the combination.
			status.Results[i].Points = 0
		}
	}
	return status
}

func (h *heist) Public() any {
	b := h.board("heist")
	b.Search = &Search{
		Size: h.size, Searching: h.searching, Share: h.share(), Blocks: slices.Clone(h.blocks[:]),
		Pulls: h.total, Repeats: h.repeats, Opener: h.opener,
	}
	if h.combination != "" {
		b.Search.Known = h.combination[:h.known]
	}
	for block := range blocks {
		b.Search.Blocks[block].Owner = h.owner(block)
	}
	for _, side := range h.roster.Shown(func(side int) bool { return h.over && len(h.pulls[rules.Seat(side)]) > 0 }) {
		b.Sides = append(b.Sides, Side{ID: side.ID, Seats: side.Seats, Pulls: len(h.pulls[side.Seats[0]]), Repeats: h.wasted[side.Seats[0]], repeatsByChance: h.byChance[side.Seats[0]]})
	}
	return b
}

// recentPulls is how many of a player's pulls a heist's Hand has.
const recentPulls = 10

func (h *heist) Private(s rules.Seat) any {
	hand := h.hand(s)
	hand.Locked = h.opener == rules.Nobody
	if pulls := h.pulls[s]; hand.Role == rules.Guesser || h.over {
		hand.Pulls, hand.CanPull = rules.Share(pulls[max(0, len(pulls)-recentPulls):]), h.searching && !h.over
		for _, block := range h.claims(s) {
			first := block * h.size / blocks
			next := first + slices.Index(h.tried[first:], false)
			hand.Claims = append(hand.Claims, Claim{Block: block, Next: h.combination[:h.known] + digits(next)[h.known:]})
		}
	}
	return hand
}
