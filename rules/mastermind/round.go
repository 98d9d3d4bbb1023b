package mastermind

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"guessroom/rules"
)

// mostGuesses bounds a board whose host chose no limit.
const mostGuesses = 100

// Rulebook returns MasterMind for a class: one setter, and sides that guess.
// Pages ask for it often, so it is built once.
func Rulebook() rules.Rulebook { return rulebook() }

var rulebook = sync.OnceValue(func() rules.Rulebook {
	return rules.Rulebook{
		Name:  "mastermind",
		Title: "MasterMind",
		Options: []rules.Option{
			{Name: "sides", Label: "Boards", Default: "each", Choices: []rules.Choice{
				{Value: "each", Label: "A race: one board each"},
				{Value: "all", Label: "Together: one shared board", Needs: map[string]string{"codes": "same"}},
				{Value: "teams", Label: "Teams: one board a team"},
			}},
			{Name: "codes", Label: "Codes", Hint: "A scrambled code cannot be whispered.", Default: "same", Suggested: "scrambled", Choices: []rules.Choice{
				{Value: "same", Label: "The same for everybody"},
				{Value: "scrambled", Label: "Scrambled for each board"},
			}},
			{Name: "length", Label: "Pegs in the code", Default: strconv.Itoa(DefaultLength), Min: 3, Max: 8},
			{Name: "colors", Label: "Colours", Default: strconv.Itoa(DefaultColors), Min: 5, Max: 10},
			{Name: "guesses", Label: "Guesses", Hint: "0 means as many as it takes.", Default: "10", Max: 20},
			rules.Switch("hints", "Hints", "Show how many codes are left"),
			openBoards(),
			rules.Timer("For choosing the code, then for the whole race or for each vote."),
		},
		New: newRound, Think: think, Review: review,
	}
})

func openBoards() rules.Option {
	o := rules.Switch("open_boards", "Open boards", "Spectators see every guess")
	o.Hint = "Players can look too, so unless the codes are scrambled they can copy the answer."
	return o
}

type round struct {
	length, colors, limit int
	shared                bool // the class has one board, which anyone may see
	teams, hints          bool
	scrambles             bool // each side has its own disguise of the code
	open                  bool // anyone may see every side's guesses

	roster *rules.Roster
	code   string  // empty until it is chosen
	boards []board // by side, up to the last that has played
	over   bool
}

// A board is one side's play. The zero value is an empty one.
type board struct {
	guesses  []Guess    // only ever appended to, so snapshots can share it
	feedback []Feedback // the public part of guesses, likewise
	left     *Hint      // from the first guess on
	scramble *Scramble  // from its first guess or the end on, if the round scrambles
	vote     rules.Vote
	solved   bool
	points   int
}

func newRound(setter rules.Seat, s rules.Settings) rules.Game {
	return &round{
		length:    s.Int("length"),
		colors:    s.Int("colors"),
		limit:     s.Int("guesses"),
		shared:    s["sides"] == "all",
		teams:     s.Teams(),
		hints:     s.Hints(),
		scrambles: s["codes"] == "scrambled",
		open:      s["open_boards"] == "on",
		roster:    rules.NewRoster(setter, s),
	}
}

func (r *round) board(side int) board {
	if side < len(r.boards) {
		return r.boards[side]
	}
	return board{}
}

func (r *round) put(side int, b board) {
	r.boards = append(r.boards, make([]board, max(0, side+1-len(r.boards)))...)
	r.boards[side] = b
}

// hint is nil unless the round has hints.
func (r *round) hint(b board) *Hint {
	if !r.hints {
		return nil
	}
	return b.left
}

// done reports whether the board has no more guesses to make.
func (r *round) done(b board) bool {
	return b.solved || len(b.guesses) >= mostGuesses || (r.limit > 0 && len(b.guesses) >= r.limit)
}

func (r *round) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case r.over:
		return nil, rules.RoundOver()
	case m.Seat == rules.Nobody:
		return r.decideForRoom(m, rng)
	case m.Name == "set":
		return r.set(m)
	case m.Name == "guess":
		return r.guess(m, rng)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves in MasterMind are set and guess.")
}

func (r *round) decideForRoom(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch m.Name {
	case rules.Advance:
		return r.advance(m.Side, rng)
	case rules.End:
		return r.end(rng), nil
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
		return nil, rules.BadInput.RefuseN("bad_code", "A code has %[1]d digit, from 0 to %[2]d.", "A code has %[1]d digits, each from 0 to %[2]d.", r.length, r.colors-1)
	}
	return []rules.Event{rules.Fact(kindSet, codeSet{Code: m.Value})}, nil
}

func (r *round) guess(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	side := r.roster.Side(m.Seat)
	b := r.board(side)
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
		return nil, rules.BadInput.RefuseN("bad_guess", "A guess has %[1]d digit, from 0 to %[2]d.", "A guess has %[1]d digits, each from 0 to %[2]d.", r.length, r.colors-1)
	case !r.shared && !r.teams:
		return r.play(side, m.Value, rng)
	case b.vote.Choice(m.Seat) == m.Value:
		return nil, nil
	}
	return []rules.Event{rules.Fact(kindBacked, rules.Backing{Seat: m.Seat, Code: m.Value, ByComputer: m.ByComputer})}, nil
}

// play spends one of a side's guesses.
func (r *round) play(side int, guess string, rng *rand.Rand) ([]rules.Event, error) {
	code, events := r.codeOf(side, rng)
	engine, err := WithCode(code, r.colors)
	if err != nil {
		return nil, err
	}
	feedback, err := engine.Guess(guess)
	if err != nil {
		return nil, err
	}
	e := guessed{Side: side, Guess: Guess{Code: guess, Feedback: feedback}}
	if engine.Over() {
		e.Points = max(20, 110-10*(len(r.board(side).guesses)+1))
	}
	return append(events, rules.Fact(kindGuessed, e)), nil
}

// advance settles one team's vote or, for side 0, whatever the round waits for.
func (r *round) advance(side int, rng *rand.Rand) ([]rules.Event, error) {
	if r.code == "" {
		engine, err := New(r.length, r.colors, rng)
		if err != nil {
			return nil, err
		}
		return []rules.Event{rules.Fact(kindSet, codeSet{Code: engine.code})}, nil
	}
	unfinished := r.unfinished()
	if !r.shared && !r.teams || len(unfinished) == 0 && len(r.roster.Sides()) > 0 {
		return r.end(rng), nil
	}
	var events []rules.Event
	for _, s := range unfinished {
		if leader, ok := r.board(s.ID).vote.Among(r.roster).Leading(); ok && (side == 0 || side == s.ID) {
			played, err := r.play(s.ID, leader.Code, rng)
			if err != nil {
				return nil, err
			}
			events = append(events, played...)
		}
	}
	return events, nil
}

// unfinished returns the sides that have a guess to make.
func (r *round) unfinished() []rules.Side {
	return slices.DeleteFunc(r.roster.Sides(), func(s rules.Side) bool { return r.done(r.board(s.ID)) })
}

// end gives a code of their own to the sides that have made no guess, too.
func (r *round) end(rng *rand.Rand) (events []rules.Event) {
	for _, side := range r.roster.Sides() {
		_, drawn := r.codeOf(side.ID, rng)
		events = append(events, drawn...)
	}
	return append(events, rules.Fact(kindEnded, struct{}{}))
}

func (r *round) Status() rules.Status {
	status := r.roster.Status(r.over, r.steps(), func(side int) (points, spent int) {
		return r.board(side).points, len(r.board(side).guesses)
	})
	for i, result := range status.Results {
		status.Results[i].Done = r.done(r.board(result.Side))
	}
	return status
}

func (r *round) steps() []rules.Step {
	if r.code == "" {
		return []rules.Step{r.roster.AwaitSetter(0)}
	}
	unfinished := r.unfinished()
	race := rules.Step{Number: 1, Awaited: make([]rules.Seat, 0, len(unfinished))}
	var votes []rules.Step
	for _, side := range unfinished {
		// A race waits for those who have gone away too: a sleeping phone keeps its board.
		race.Awaited = append(race.Awaited, side.Seats...)
		if b := r.board(side.ID); r.shared || r.teams {
			vote := b.vote.Among(r.roster).Step(side.Seats)
			vote.Number = 1 + len(b.guesses)
			if r.teams {
				vote.Side = side.ID
			}
			votes = append(votes, vote)
		}
	}
	if votes != nil {
		return votes
	}
	if r.shared { // the last vote is over, even if it was the first
		race.Number += len(r.board(rules.ClassSide).guesses)
	}
	race.Auto = len(race.Awaited) == 0 && len(r.roster.Guessers()) > 0
	return []rules.Step{race}
}
