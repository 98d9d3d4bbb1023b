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

// A clueGame gives each side a copy of the lock, and one pull on each clue.
type clueGame struct {
	game
	teams, hints bool
	left         *mastermind.Hint
	chain        []Clue
	shown        int // how many clues of the chain have been shown
	copies       map[int]lockCopy
}

// A lockCopy is one side's play. The zero value is an untried one.
type lockCopy struct {
	pulls    []Pull // Snapshots share this list, so it is only appended to.
	passes   []int  // the clues that the side passed on, also only appended to
	answered int    // the last clue that the side pulled or passed on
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
	Code   string `json:"code"` // the combination that was pulled, or Pass
	Opened bool   `json:"opened,omitempty"`
	Points int    `json:"points,omitempty"`
}

func (g *clueGame) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	return g.decide(g, m, rng)
}

func (g *clueGame) prepare(e *combinationSet, rng *rand.Rand) {
	e.Clues = drawChain(number(e.Combination), rng)
}

// worth is what opening the lock on the current clue earns.
func (g *clueGame) worth() int { return min(100, 60+10*(len(g.chain)-g.shown)) }

// waitsFor reports whether the side can still answer the current clue.
func (g *clueGame) waitsFor(side int) bool {
	return !g.copies[side].open && g.copies[side].answered < g.shown
}

func (g *clueGame) move(m rules.Move) ([]rules.Event, error) {
	switch m.Name {
	case "clue":
		return g.reveal(m)
	case "unlock", "pass":
		return g.try(m)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves with clues are set, clue, spin, unlock and pass.")
}

func (g *clueGame) reveal(m rules.Move) ([]rules.Event, error) {
	switch {
	case g.roster.Role(m.Seat) != rules.Setter:
		return nil, errNotOwner()
	case g.combination == "":
		return nil, rules.NotNow.Refuse("no_combination", "Choose the combination first.")
	case g.shown > 0 && m.Early:
		return nil, rules.NotNow.Refuse("too_early", "Some players are still thinking. Give them a few more seconds.")
	}
	return g.advance(0), nil
}

func (g *clueGame) try(m rules.Move) ([]rules.Event, error) {
	side := g.roster.Side(m.Seat)
	switch err := g.checkGuesser(m.Seat); {
	case err != nil:
		return nil, err
	case g.shown == 0:
		return nil, rules.NotNow.Refuse("no_clue", "Wait for the first clue.")
	case g.copies[side].open:
		return nil, rules.NotNow.Refuse("open", "Your lock is already open.")
	case !g.waitsFor(side):
		return nil, rules.NotNow.Refuse("no_pull", "There is one pull for each clue. Wait for the next.")
	}
	code, events := Pass, []rules.Event(nil)
	if m.Name == "unlock" && (m.Value != Pass || !g.teams) { // A team backs any proposal by its code.
		var err error
		code, events, err = g.spinFirst(m)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case !g.teams:
		return append(events, g.answer(side, code)), nil
	case g.copies[side].vote.Choice(m.Seat) == code:
		return events, nil
	}
	return append(events, rules.Fact(kindBacked, rules.Backing{Seat: m.Seat, Code: code, ByComputer: m.ByComputer})), nil
}

func (g *clueGame) answer(side int, code string) rules.Event {
	e := answered{Side: side, Code: code, Opened: code != Pass && g.opens(code)}
	if e.Opened {
		e.Points = g.worth()
	}
	return rules.Fact(kindAnswered, e)
}

// advance settles one team's vote or, for side 0, all votes and then the clue.
func (g *clueGame) advance(side int) (events []rules.Event) {
	for _, s := range g.roster.Sides() {
		if leader, ok := g.copies[s.ID].vote.Among(g.roster).Leading(); ok && (side == 0 || side == s.ID) {
			events = append(events, g.answer(s.ID, leader.Code))
		}
	}
	switch {
	case side != 0:
		return events
	case g.shown == len(g.chain) || g.allOpen():
		return append(events, end())
	}
	return append(events, rules.Fact(kindClue, struct{}{}))
}

func (g *clueGame) allOpen() bool {
	sides := g.roster.Sides()
	return len(sides) > 0 && !slices.ContainsFunc(sides, func(s rules.Side) bool { return !g.copies[s.ID].open })
}

func (g *clueGame) Apply(e rules.Event) error {
	switch e.Kind {
	case kindSet:
		return errors.Join(g.apply(e), rules.Decode(e, g.chained))
	case kindClue:
		if g.shown == len(g.chain) {
			return errors.New("the chain has no more clues")
		}
		g.shown++
		g.left = mastermind.NewHint(size(), g.chain[:g.shown])
		for side, c := range g.copies {
			c.vote = nil
			g.copies[side] = c
		}
		return nil
	case kindBacked:
		return rules.Decode(e, func(e rules.Backing) error {
			c := g.copies[g.roster.Side(e.Seat)]
			c.vote = c.vote.With(e)
			g.copies[g.roster.Side(e.Seat)] = c
			return nil
		})
	case kindAnswered:
		return rules.Decode(e, g.answered)
	}
	return g.apply(e)
}

func (g *clueGame) chained(e combinationSet) error {
	if len(e.Clues) < g.shown || slices.ContainsFunc(e.Clues, func(c Clue) bool { return !c.Possible(size()) }) {
		return errors.New("the chain is impossible")
	}
	g.chain = e.Clues
	return nil
}

func (g *clueGame) answered(e answered) error {
	if !valid(e.Code) && (e.Code != Pass || e.Opened) {
		return errDigits()
	}
	c := g.copies[e.Side]
	c.answered, c.vote, c.open, c.points = g.shown, nil, e.Opened, e.Points
	if e.Code == Pass {
		c.passes = append(c.passes, g.shown)
	} else {
		c.pulls = append(c.pulls, Pull{Code: e.Code, Clue: g.shown, Opened: e.Opened})
	}
	g.copies[e.Side] = c
	return nil
}

func (g *clueGame) Status() rules.Status {
	return g.roster.Status(g.over, g.steps(), func(side int) (points, spent int) {
		return g.copies[side].points, len(g.copies[side].pulls)
	})
}

func (g *clueGame) steps() []rules.Step {
	if g.combination == "" {
		return []rules.Step{g.roster.AwaitSetter(0)}
	}
	if g.shown == 0 {
		return []rules.Step{g.roster.AwaitSetter(1)}
	}
	clue, answers, opened := rules.Step{Number: 1 + g.shown}, false, false
	var votes []rules.Step
	for _, side := range g.roster.Sides() {
		answers = answers || g.copies[side.ID].answered == g.shown
		opened = opened || g.copies[side.ID].open
		if !g.waitsFor(side.ID) {
			continue
		}
		clue.Awaited = append(clue.Awaited, side.Seats...)
		if g.teams {
			vote := g.copies[side.ID].vote.Among(g.roster).Step(side.Seats)
			vote.Side, vote.Number, vote.Untimed = side.ID, clue.Number, true
			votes = append(votes, vote)
		}
	}
	clue.Auto = g.allOpen() || ((answers || opened) && g.roster.Setter() == rules.Nobody)
	clue.Vacant = !answers && len(clue.Awaited) > 0
	return append([]rules.Step{clue}, votes...)
}

func (g *clueGame) Public() any {
	b := g.board("clues")
	b.Clues, b.Left = rules.Share(g.chain[:g.shown]), g.left
	if g.hints {
		b.Hint = g.left
	}
	if g.shown > 0 { // Before the first clue, even the chain's length depends on the secret.
		b.LastClue, b.Worth = len(g.chain), g.worth()
	}
	for _, side := range g.roster.Shown(func(side int) bool { return g.over && g.copies[side].answered > 0 }) {
		c := g.copies[side.ID]
		s := Side{ID: side.ID, Seats: side.Seats, Pulls: len(c.pulls), Answered: g.shown > 0 && !g.waitsFor(side.ID)}
		if c.open {
			s.OpenedOn = c.answered
		}
		s.Tries = g.tries(c)
		b.Sides = append(b.Sides, s)
	}
	return b
}

func (g *clueGame) tries(c lockCopy) []Pull {
	tries := slices.Clone(c.pulls)
	for i := range tries {
		if !g.over {
			tries[i].Code = ""
		}
	}
	return tries
}

func (g *clueGame) Private(s rules.Seat) any {
	h := g.hand(s)
	if side := g.roster.Side(s); h.Role == rules.Guesser || g.over && side != 0 {
		c := g.copies[side]
		h.Locked, h.Pulls, h.CanPull = !c.open, rules.Share(c.pulls), !g.over && g.waitsFor(side)
		h.Passes = rules.Share(c.passes)
		h.Proposals, h.Backing = c.vote.Among(g.roster), c.vote.Choice(s)
		if c.open { // A team's lock opens at its leading proposal, not at everybody's own.
			h.Wheels = c.pulls[len(c.pulls)-1].Code
		}
	}
	return h
}

// Misstep makes the game a rules.Coach.
func (g *clueGame) Misstep(s rules.Seat) rules.Misstep {
	pulls := g.copies[g.roster.Side(s)].pulls
	codes := make([]string, len(pulls))
	for i, pull := range pulls {
		codes[i] = pull.Code
	}
	return mastermind.Contradiction(g.chain[:g.shown], codes, func(try int) int { return pulls[try].Clue })
}
