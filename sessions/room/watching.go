package room

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
)

// Spectators: whether there may be any, and how they call along.

// CheckWatch refuses a spectator while the host has turned watching off.
func (r *Room) CheckWatch() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.checkWatch()
}

func (s *state) checkWatch() error {
	if s.switches.WatchingOff {
		return rules.NotYours.Refuse("no_watching", "The host has turned watching off. Ask them to turn it on, or join with the room’s PIN.")
	}
	return nil
}

// along is the spectators' calls on one game. It is not stored, and no move waits for it.
type along struct {
	calls  map[sessions.ID][]string // by question; "" for none
	splits []map[string]int         // by question; one that is settled never changes

	// The questions as of a version of the room, so that a call does not build the whole board.
	version          int
	answers, choices []string
}

// audienceOf is nil unless the place's board is a quiz.
func (p *place) audienceOf(board any) *Audience {
	quiz, ok := board.(rules.Quiz)
	if !ok {
		return nil
	}
	audience := &Audience{Turn: p.Turn(rules.Nobody)}
	if answers, _ := quiz.Questions(); len(answers) > 0 && len(answers) <= len(p.along.splits) {
		audience.Split = p.along.splits[len(answers)-1]
	}
	return audience
}

func (p *place) callsOf(who sessions.ID) Calls {
	answers := p.along.answers
	calls := Calls{Round: p.Round(), Table: p.Number(), Game: p.Game(), Settled: len(answers)}
	for i, call := range p.along.calls[who] {
		switch {
		case i == len(answers) && p.along.choices == nil: // the game ended before it was answered
		case i == len(answers):
			calls.Open = call
		case call == answers[i]:
			calls.Made++
			calls.Right++
		case call != "":
			calls.Made++
		}
	}
	return calls
}

// CallsOf returns a spectator's on the game in focus, which may be none.
func (r *Room) CallsOf(who sessions.ID, f Focus) Calls {
	r.mu.Lock()
	defer r.mu.Unlock()
	p, err := r.quizIn(f)
	if err != nil {
		return Calls{}
	}
	return p.callsOf(who)
}

// quizIn returns the place in focus, with its questions up to date.
func (s *state) quizIn(f Focus) (*place, error) {
	rd, p, err := s.focusOn(f, rules.Nobody)
	switch {
	case err != nil:
		return nil, err
	case rd == nil || !rd.hasGame(p):
		return nil, errNothingToCall()
	case p.along.version == s.version:
		return p, nil
	}
	p.along.version = s.version
	if quiz, ok := p.Board().(rules.Quiz); ok {
		p.along.answers, p.along.choices = quiz.Questions()
	}
	return p, nil
}

func errNothingToCall() error {
	return rules.NotNow.Refuse("no_call", "There is nothing to call just now.")
}

// CallAlong takes a spectator's call on the open question of the game in focus, in place
// of any that they have made on it. A turn that is given must be the Audience's.
func (r *Room) CallAlong(who sessions.ID, f Focus, call, turn string) (Calls, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.gone {
		return Calls{}, errReloading()
	}
	if err := r.checkWatch(); err != nil {
		return Calls{}, err
	}
	p, err := r.quizIn(f)
	if err != nil {
		return Calls{}, err
	}
	if err := p.CheckTurn(rules.Nobody, turn); err != nil {
		return Calls{}, err
	}
	answers, choices := p.along.answers, p.along.choices
	rd := r.roundNumbered(p.Round())
	choice, most := slices.Index(choices, call), r.registry.limits.Spectators
	switch {
	case choices == nil:
		return Calls{}, errNothingToCall()
	case choice < 0:
		return Calls{}, rules.BadInput.Refuse("bad_call", "The call must be %s.", rules.OneOf(choices))
	case p.along.calls[who] == nil && rd.callers >= most:
		return Calls{}, rules.TooMany.RefuseN("no_room_to_call", "%d spectator is calling along on this game, and it takes no more.", "%d spectators are calling along on this game, and it takes no more.", most)
	}
	if p.along.calls[who] == nil {
		rd.callers++
		rd.hold(p, callerWeight)
		r.weigh()
	}
	p.along.record(who, len(answers), choices[choice]) // not call, which would keep its request in memory
	return p.callsOf(who), nil
}

func (a *along) record(who sessions.ID, question int, call string) {
	if a.calls == nil {
		a.calls = map[sessions.ID][]string{}
	}
	calls, splits := grownTo(a.calls[who], question+1), grownTo(a.splits, question+1)
	if splits[question] == nil {
		splits[question] = map[string]int{}
	}
	if old := calls[question]; old != "" {
		splits[question][old]--
	}
	calls[question] = call
	splits[question][call]++
	a.calls[who], a.splits = calls, splits
}
