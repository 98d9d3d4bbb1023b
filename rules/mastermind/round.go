package mastermind

import (
	"math/rand/v2"
	"strconv"

	"guessroom/rules"
)

// mostGuesses bounds a board whose host chose no limit.
const mostGuesses = 100

// Rulebook returns MasterMind for a class: one setter, and sides that guess.
func Rulebook() rules.Rulebook {
	return rules.Rulebook{
		Name:  "mastermind",
		Title: "MasterMind",
		Options: []rules.Option{
			{Name: "sides", Label: "Boards", Default: "each", Choices: []rules.Choice{
				{Value: "each", Label: "A race: one board each"},
				{Value: "all", Label: "Together: one shared board"},
			}},
			{Name: "length", Label: "Pegs in the code", Default: strconv.Itoa(DefaultLength), Min: 3, Max: 8},
			{Name: "colors", Label: "Colours", Default: strconv.Itoa(DefaultColors), Min: 5, Max: 10},
			{Name: "guesses", Label: "Guesses", Hint: "0 means as many as it takes.", Default: "10", Max: 20},
			rules.Timer("For choosing the code, then for the whole race or for each vote."),
		},
		New: newRound,
	}
}

type round struct {
	length, colors, limit int
	shared                bool // the class has one board, which anyone may see

	roster *rules.Roster
	code   string // empty until it is chosen
	boards map[int]board
	over   bool
}

// A board is one side's play. The zero value is an empty one.
type board struct {
	guesses  []Guess    // only ever appended to, so snapshots can share it
	feedback []Feedback // the public part of guesses, likewise
	vote     vote
	solved   bool
	points   int
}

func newRound(setter rules.Seat, s rules.Settings) rules.Game {
	r := &round{
		length: s.Int("length"),
		colors: s.Int("colors"),
		limit:  s.Int("guesses"),
		shared: s["sides"] == "all",
		boards: map[int]board{},
	}
	sideFor := rules.Alone
	if r.shared {
		sideFor = rules.Together
	}
	r.roster = rules.NewRoster(setter, sideFor)
	return r
}

// done reports whether the board has no more guesses to make.
func (r *round) done(b board) bool {
	return b.solved || len(b.guesses) >= mostGuesses || (r.limit > 0 && len(b.guesses) >= r.limit)
}

func (r *round) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case r.over:
		return nil, rules.RoundOver()
	case m.Seat == rules.Computer:
		return r.decideForRoom(m, rng)
	case m.Name == "set":
		return r.set(m)
	case m.Name == "guess":
		return r.guess(m)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves in MasterMind are set and guess.")
}

func (r *round) decideForRoom(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch m.Name {
	case rules.Advance:
		return r.advance(rng)
	case rules.End:
		return end(), nil
	}
	return r.roster.Decide(m, r.code != "")
}

func (r *round) set(m rules.Move) ([]rules.Event, error) {
	switch {
	case r.roster.Role(m.Seat) != rules.Setter:
		return nil, rules.NotYours.Refuse("not_setter", "Only this round's setter can choose the code.")
	case r.code != "":
		return nil, rules.NotNow.Refuse("code_set", "The code is already set.")
	case !valid(m.Value, r.length, r.colors):
		return nil, r.malformed("code")
	}
	return []rules.Event{rules.Fact(kindSet, codeSet{Code: m.Value})}, nil
}

func (r *round) guess(m rules.Move) ([]rules.Event, error) {
	side := r.roster.Side(m.Seat)
	b := r.boards[side]
	switch {
	case r.roster.Role(m.Seat) != rules.Guesser:
		return nil, rules.NotYours.Refuse("not_guesser", "You are not guessing in this round.")
	case r.code == "":
		return nil, rules.NotNow.Refuse("no_code", "The code has not been chosen yet.")
	case b.solved:
		return nil, rules.NotNow.Refuse("solved", "You have already cracked the code.")
	case r.done(b):
		return nil, rules.NotNow.Refuse("no_guesses", "You have used all your guesses.")
	case !valid(m.Value, r.length, r.colors):
		return nil, r.malformed("guess")
	case !r.shared:
		return r.play(side, m.Value)
	case b.vote.choice(m.Seat) == m.Value:
		return nil, nil
	}
	return []rules.Event{rules.Fact(kindBacked, backed{Seat: m.Seat, Code: m.Value})}, nil
}

func (r *round) malformed(what string) error {
	return rules.BadInput.Refuse("bad_"+what, "A %s has %d digits, each from 0 to %d.", what, r.length, r.colors-1)
}

// play spends one of a side's guesses.
func (r *round) play(side int, guess string) ([]rules.Event, error) {
	engine, err := WithCode(r.code, r.colors)
	if err != nil {
		return nil, err
	}
	feedback, err := engine.Guess(guess)
	if err != nil {
		return nil, err
	}
	e := guessed{Side: side, Guess: Guess{Code: guess, Feedback: feedback}}
	if engine.Over() {
		e.Points = max(20, 110-10*(len(r.boards[side].guesses)+1))
	}
	return []rules.Event{rules.Fact(kindGuessed, e)}, nil
}

func (r *round) advance(rng *rand.Rand) ([]rules.Event, error) {
	if r.code == "" {
		engine, err := New(r.length, r.colors, rng)
		if err != nil {
			return nil, err
		}
		return []rules.Event{rules.Fact(kindSet, codeSet{Code: engine.code})}, nil
	}
	if !r.shared || r.done(r.classBoard()) {
		return end(), nil
	}
	leader, ok := leading(r.proposals(r.classBoard()))
	if !ok {
		return nil, nil
	}
	return r.play(classSide, leader.Code)
}

// classSide is the side that rules.Together puts everybody on.
const classSide = 1

func (r *round) classBoard() board { return r.boards[classSide] }

func end() []rules.Event { return []rules.Event{rules.Fact(kindEnded, struct{}{})} }

func (r *round) Status() rules.Status {
	return r.roster.Status(r.over, r.step(), func(side int) (points, spent int) {
		return r.boards[side].points, len(r.boards[side].guesses)
	})
}

func (r *round) step() rules.Step {
	switch {
	case r.code == "" && r.roster.Setter() == rules.Computer:
		return rules.Step{Auto: true}
	case r.code == "":
		return rules.Step{Awaited: []rules.Seat{r.roster.Setter()}}
	case r.shared:
		return r.voteStep(r.classBoard())
	}
	// A race waits for absent players too: a sleeping phone keeps its board.
	step := rules.Step{Number: 1}
	guessers := r.roster.Guessers()
	for _, s := range guessers {
		if !r.done(r.boards[r.roster.Side(s)]) {
			step.Awaited = append(step.Awaited, s)
		}
	}
	step.Auto = len(guessers) > 0 && len(step.Awaited) == 0
	return step
}
