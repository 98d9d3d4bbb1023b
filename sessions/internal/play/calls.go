package play

import (
	"slices"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// calls are the spectators' calls on one game, which the game itself never sees. They are not
// stored, and no move waits for them.
type calls struct {
	bySpectator map[sessions.ID][]string // each spectator's by question, with "" for none
	splits      []map[string]int         // by question; that of a settled question never changes

	// The questions are kept for as long as the game has no event, since thousands of calls may come meanwhile.
	events           int
	answers, choices []string
}

// A Call is a spectator's call on the open question of the game in focus.
type Call struct {
	view.Focus
	Value string
	Turn  string // if it is given, it must be the Audience's
}

// CallAlong takes a spectator's call, in place of any that they have made on the same question.
// It changes only what is Unlogged.
func CallAlong(s *State, m Moment, who sessions.ID, call Call) (view.Calls, error) {
	if err := s.at(m).checkWatch(); err != nil {
		return view.Calls{}, err
	}
	t, err := tableToCallOn(s.at(m), call.Focus)
	if err != nil {
		return view.Calls{}, err
	}
	if err := t.CheckTurn(rules.Nobody, call.Turn); err != nil {
		return view.Calls{}, err
	}
	c, round := &m.track(t).calls, t.ID().Round
	c.cacheQuestions(t)
	choice, isNew, most := slices.Index(c.choices, call.Value), c.bySpectator[who] == nil, m.Limits.Spectators
	switch {
	case c.choices == nil:
		return view.Calls{}, errNothingToCall()
	case choice < 0:
		return view.Calls{}, rules.BadInput.Refuse("bad_call", "The call must be %s.", rules.OneOf(c.choices))
	case isNew && m.callers[round] >= most:
		return view.Calls{}, rules.TooMany.RefuseN("no_room_to_call", "%d spectator is calling along on this game, and it takes no more.", "%d spectators are calling along on this game, and it takes no more.", most)
	case isNew:
		m.callers[round]++
	}
	c.take(who, c.choices[choice]) // not call.Value, which would keep its request in memory
	return c.of(who, t), nil
}

// CallsOf returns a spectator's calls on the game in focus, which may be none.
func CallsOf(s *State, m Moment, who sessions.ID, f view.Focus) view.Calls {
	t, err := tableToCallOn(s.at(m), f)
	if err != nil {
		return view.Calls{}
	}
	c := &m.beside(t).calls
	c.cacheQuestions(t)
	return c.of(who, t)
}

func errNothingToCall() error {
	return rules.NotNow.Refuse("no_call", "There is nothing to call just now.")
}

// tableToCallOn returns the table in focus, unless that is a stand-in.
func tableToCallOn(s situation, f view.Focus) (*table.Table, error) {
	rd, t, err := s.focusOn(f, "")
	switch {
	case err != nil:
		return nil, err
	case rd == nil || t == rd.standIn:
		return nil, errNothingToCall()
	}
	return t, nil
}

// cacheQuestions reads the questions from the board again, if the game has had an event since.
func (c *calls) cacheQuestions(t *table.Table) {
	if c.events == t.Events() {
		return
	}
	c.events = t.Events()
	if quiz, ok := t.Board().(rules.Quiz); ok {
		c.answers, c.choices = quiz.Questions()
	}
}

func (c *calls) take(who sessions.ID, call string) {
	if c.bySpectator == nil {
		c.bySpectator = map[sessions.ID][]string{}
	}
	question := len(c.answers)
	theirs, splits := grownTo(c.bySpectator[who], question+1), grownTo(c.splits, question+1)
	if splits[question] == nil {
		splits[question] = map[string]int{}
	}
	if old := theirs[question]; old != "" {
		splits[question][old]--
	}
	theirs[question] = call
	splits[question][call]++
	c.bySpectator[who], c.splits = theirs, splits
}

func (c *calls) of(who sessions.ID, t *table.Table) view.Calls {
	theirs := view.Calls{Round: t.ID().Round, Table: t.Number(), Game: t.Setup().Game, Settled: len(c.answers)}
	for i, call := range c.bySpectator[who] {
		switch {
		case i == len(c.answers) && c.choices == nil: // the game ended before that question was answered
		case i == len(c.answers):
			theirs.Open = call
		case call == c.answers[i]:
			theirs.Made++
			theirs.Right++
		case call != "":
			theirs.Made++
		}
	}
	return theirs
}

// audience returns what anyone may know of the calls. It is nil unless the table's board is a quiz.
func (c *calls) audience(t *table.Table, board any) *view.Audience {
	quiz, ok := board.(rules.Quiz)
	if !ok {
		return nil
	}
	audience := &view.Audience{Turn: t.Turn(rules.Nobody)}
	if answers, _ := quiz.Questions(); len(answers) > 0 && len(answers) <= len(c.splits) {
		audience.Split = c.splits[len(answers)-1]
	}
	return audience
}
