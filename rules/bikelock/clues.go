package bikelock

import (
	"errors"
	"math/rand/v2"
	"slices"

	"guessroom/rules"
	"guessroom/rules/mastermind"
)

// Pass is the code of a proposal not to pull, and of a clue passed on.
const Pass = "pass"

// A clueRound gives each side a copy of the lock, and one pull on each clue.
type clueRound struct {
	round
	teams, hints bool
	left         *mastermind.Hint
	chain        []Clue
	shown        int // clues of the chain
	copies       map[int]lockCopy
}

// A lockCopy is one side's play. The zero value is an untried one.
type lockCopy struct {
	pulls    []Pull // only ever appended to, so snapshots can share it
	passes   []int  // the clues that it passed on, likewise
	answered int    // the last clue that it pulled or passed on
	vote     rules.Vote
	open     bool
	points   int
}

const (
	kindClue     = "clue"
	kindBacked   = "backed"
	kindAnswered = "answered"
)

type answered struct {
	Side   int    `json:"side"`
	Code   string `json:"code"` // or Pass
	Opened bool   `json:"opened,omitempty"`
	Points int    `json:"points,omitempty"`
}

func (r *clueRound) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	return r.decide(r, m, rng)
}

func (r *clueRound) prepare(e *combinationSet, rng *rand.Rand) {
	e.Clues = drawChain(number(e.Combination), rng)
}

// worth is what opening the lock on the current clue earns.
func (r *clueRound) worth() int { return min(100, 60+10*(len(r.chain)-r.shown)) }

// waitsFor reports whether the side can still answer the current clue.
func (r *clueRound) waitsFor(side int) bool {
	return !r.copies[side].open && r.copies[side].answered < r.shown
}

func (r *clueRound) move(m rules.Move) ([]rules.Event, error) {
	switch m.Name {
	case "clue":
		return r.reveal(m)
	case "unlock", "pass":
		return r.try(m)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves with clues are set, clue, spin, unlock and pass.")
}

func (r *clueRound) reveal(m rules.Move) ([]rules.Event, error) {
	switch {
	case r.roster.Role(m.Seat) != rules.Setter:
		return nil, errNotOwner()
	case r.combination == "":
		return nil, rules.NotNow.Refuse("no_combination", "Choose the combination first.")
	case r.shown > 0 && m.Early:
		return nil, rules.NotNow.Refuse("too_early", "Some players are still thinking. Give them a few more seconds.")
	}
	return r.advance(0), nil
}

func (r *clueRound) try(m rules.Move) ([]rules.Event, error) {
	side := r.roster.Side(m.Seat)
	switch err := r.checkGuesser(m.Seat); {
	case err != nil:
		return nil, err
	case r.shown == 0:
		return nil, rules.NotNow.Refuse("no_clue", "Wait for the first clue.")
	case r.copies[side].open:
		return nil, rules.NotNow.Refuse("open", "Your lock is already open.")
	case !r.waitsFor(side):
		return nil, rules.NotNow.Refuse("no_pull", "There is one pull for each clue. Wait for the next.")
	}
	code, events := Pass, []rules.Event(nil)
	if m.Name == "unlock" && (m.Value != Pass || !r.teams) { // a team backs any proposal by its code
		var err error
		code, events, err = r.spinFirst(m)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case !r.teams:
		return append(events, r.answer(side, code)), nil
	case r.copies[side].vote.Choice(m.Seat) == code:
		return events, nil
	}
	return append(events, rules.Fact(kindBacked, rules.Backing{Seat: m.Seat, Code: code, ByComputer: m.ByComputer})), nil
}

func (r *clueRound) answer(side int, code string) rules.Event {
	e := answered{Side: side, Code: code, Opened: code != Pass && r.opens(code)}
	if e.Opened {
		e.Points = r.worth()
	}
	return rules.Fact(kindAnswered, e)
}

// advance settles one team's vote or, for side 0, all votes and then the clue.
func (r *clueRound) advance(side int) (events []rules.Event) {
	for _, s := range r.roster.Sides() {
		if leader, ok := r.copies[s.ID].vote.Among(r.roster).Leading(); ok && (side == 0 || side == s.ID) {
			events = append(events, r.answer(s.ID, leader.Code))
		}
	}
	switch {
	case side != 0:
		return events
	case r.shown == len(r.chain) || r.allOpen():
		return append(events, end())
	}
	return append(events, rules.Fact(kindClue, struct{}{}))
}

func (r *clueRound) allOpen() bool {
	sides := r.roster.Sides()
	return len(sides) > 0 && !slices.ContainsFunc(sides, func(s rules.Side) bool { return !r.copies[s.ID].open })
}

func (r *clueRound) Apply(e rules.Event) error {
	switch e.Kind {
	case kindSet:
		return errors.Join(r.apply(e), rules.Decode(e, r.chained))
	case kindClue:
		if r.shown == len(r.chain) {
			return errors.New("the chain has no more clues")
		}
		r.shown++
		r.left = mastermind.NewHint(size(), r.chain[:r.shown])
		for side, c := range r.copies {
			c.vote = nil
			r.copies[side] = c
		}
		return nil
	case kindBacked:
		return rules.Decode(e, func(e rules.Backing) error {
			c := r.copies[r.roster.Side(e.Seat)]
			c.vote = c.vote.With(e)
			r.copies[r.roster.Side(e.Seat)] = c
			return nil
		})
	case kindAnswered:
		return rules.Decode(e, r.answered)
	}
	return r.apply(e)
}

func (r *clueRound) chained(e combinationSet) error {
	if len(e.Clues) < r.shown || slices.ContainsFunc(e.Clues, func(c Clue) bool { return !c.Possible(size()) }) {
		return errors.New("the chain is impossible")
	}
	r.chain = e.Clues
	return nil
}

func (r *clueRound) answered(e answered) error {
	if !valid(e.Code) && (e.Code != Pass || e.Opened) {
		return errDigits()
	}
	c := r.copies[e.Side]
	c.answered, c.vote, c.open, c.points = r.shown, nil, e.Opened, e.Points
	if e.Code == Pass {
		c.passes = append(c.passes, r.shown)
	} else {
		c.pulls = append(c.pulls, Pull{Code: e.Code, Clue: r.shown, Opened: e.Opened})
	}
	r.copies[e.Side] = c
	return nil
}

func (r *clueRound) Status() rules.Status {
	return r.roster.Status(r.over, r.steps(), func(side int) (points, spent int) {
		return r.copies[side].points, len(r.copies[side].pulls)
	})
}

func (r *clueRound) steps() []rules.Step {
	if r.combination == "" {
		return []rules.Step{r.roster.AwaitSetter(0)}
	}
	if r.shown == 0 {
		return []rules.Step{r.roster.AwaitSetter(1)}
	}
	clue, answers, opened := rules.Step{Number: 1 + r.shown}, false, false
	var votes []rules.Step
	for _, side := range r.roster.Sides() {
		answers = answers || r.copies[side.ID].answered == r.shown
		opened = opened || r.copies[side.ID].open
		if !r.waitsFor(side.ID) {
			continue
		}
		clue.Awaited = append(clue.Awaited, side.Seats...)
		if r.teams {
			vote := r.copies[side.ID].vote.Among(r.roster).Step(side.Seats)
			vote.Side, vote.Number, vote.Untimed = side.ID, clue.Number, true
			votes = append(votes, vote)
		}
	}
	clue.Auto = r.allOpen() || ((answers || opened) && r.roster.Setter() == rules.Nobody)
	clue.Vacant = !answers && len(clue.Awaited) > 0
	return append([]rules.Step{clue}, votes...)
}

func (r *clueRound) Public() any {
	b := r.board("clues")
	b.Clues, b.Left = rules.Share(r.chain[:r.shown]), r.left
	if r.hints {
		b.Hint = r.left
	}
	if r.shown > 0 { // until then, even the chain's length depends on the secret
		b.LastClue, b.Worth = len(r.chain), r.worth()
	}
	for _, side := range r.roster.Shown(func(side int) bool { return r.over && r.copies[side].answered > 0 }) {
		c := r.copies[side.ID]
		s := Side{ID: side.ID, Seats: side.Seats, Pulls: len(c.pulls), Answered: r.shown > 0 && !r.waitsFor(side.ID)}
		if c.open {
			s.OpenedOn = c.answered
		}
		b.Sides = append(b.Sides, s)
	}
	return b
}

func (r *clueRound) Private(s rules.Seat) any {
	h := r.hand(s)
	if side := r.roster.Side(s); h.Role == rules.Guesser || r.over && side != 0 {
		c := r.copies[side]
		h.Locked, h.Pulls, h.CanPull = !c.open, rules.Share(c.pulls), !r.over && r.waitsFor(side)
		h.Passes = rules.Share(c.passes)
		h.Proposals, h.Backing = c.vote.Among(r.roster), c.vote.Choice(s)
		if c.open { // a team's lock opens at its leading proposal, not at everybody's own
			h.Wheels = c.pulls[len(c.pulls)-1].Code
		}
	}
	return h
}

// Misstep makes the round a rules.Coach.
func (r *clueRound) Misstep(s rules.Seat) rules.Misstep {
	pulls := r.copies[r.roster.Side(s)].pulls
	codes := make([]string, len(pulls))
	for i, pull := range pulls {
		codes[i] = pull.Code
	}
	return mastermind.Contradiction(r.chain[:r.shown], codes, func(try int) int { return pulls[try].Clue })
}
