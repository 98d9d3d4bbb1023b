package mastermind

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"guessroom/rules"
)

// MostGuesses bounds a board whose host chose no limit.
const MostGuesses = 100

// Rulebook returns MasterMind for a class: one setter, and sides that guess.
func Rulebook() rules.Rulebook {
	return rules.Rulebook{
		Name:  "mastermind",
		Title: "MasterMind",
		Options: []rules.Option{
			{Name: "sides", Label: "Boards", Default: "each", HeadToHead: []string{"each", "teams"}, When: rules.When{Least: rules.Group}, Choices: []rules.Choice{
				{Value: "each", Label: "A race: one board each"},
				{Value: "all", Label: "Together: one shared board", Together: true, Needs: map[string]string{"codes": "same"}},
				{Value: "teams", Label: "Teams: one board a team", Least: rules.Class},
			}},
			{Name: "codes", Label: "Codes", Hint: "A scrambled code cannot be whispered.", Default: "same", Suggested: "scrambled", HeadToHead: []string{"scrambled", "duel"}, When: withSeveralBoards(rules.Group), Choices: []rules.Choice{
				{Value: "same", Label: "The same for everybody"},
				{Value: "scrambled", Label: "Scrambled for each board"},
				{Value: "duel", Label: "A duel: each sets another’s code", NoSetter: true},
			}},
			{Name: "length", Label: "Pegs in the code", Default: strconv.Itoa(DefaultLength), Min: 3, MinInPuzzle: leastPegs, Shapes: true, Max: mostPegs},
			{Name: "colors", Label: "Colours", Default: strconv.Itoa(DefaultColors), Min: 5, MinInPuzzle: leastColors, Shapes: true, Max: mostColors},
			{Name: "repeats", Label: "Repeats", Default: "on", HeadToHead: []string{"off", "on"}, Shapes: true, Aliases: rules.OnOrOff(), Choices: []rules.Choice{
				{Value: "on", Label: "Colours may repeat"},
				{Value: "off", Label: "No colour twice in the code"},
			}},
			{Name: "guesses", Label: "Guesses", Hint: "0 means as many as it takes.", Default: "10", Max: 20},
			rules.Switch("hints", "Hints", "Show how many codes are left"),
			openBoards(),
			rules.Timer("For choosing the code, then for the whole race or for each vote."),
		},
		New: rules.OrPuzzle[Puzzle](newGame), Check: checkRepeats, Think: think, Review: review,
		Positions: rules.Positions{Read: readPosition, Levels: len(ladder()), Make: makePuzzle, Daily: dailyLevel, Pad: pad, Appraise: appraise},
	}
}

func sizeIn(s rules.Settings) Size {
	return Size{Length: s.Int("length"), Colors: s.Int("colors"), NoRepeats: s["repeats"] == "off"}
}

func checkRepeats(s rules.Settings) error {
	if size := sizeIn(s); size.NoRepeats && size.Length > size.Colors {
		return rules.BadInput.Refuse("bad_option", "A code with no colour twice needs at least as many colours as pegs.")
	}
	return nil
}

func withSeveralBoards(least rules.Company) rules.When {
	return rules.When{Least: least, Option: "sides", Values: []string{"each", "teams"}}
}

func openBoards() rules.Option {
	o := rules.Switch("open_boards", "Open boards", "Spectators see every guess")
	o.Hint = "Players can look too, so unless the codes are scrambled they can copy the answer."
	o.Choices = append(o.Choices, rules.Choice{Value: "fair", Label: "Spectators see what can help no player"})
	o.When, o.HeadToHead = withSeveralBoards(rules.Alone), []string{"fair"}
	return o
}

type game struct {
	length, colors, limit int
	noRepeats             bool
	shared                bool // the class has one board, which anyone may see
	teams, hints          bool
	scrambles             bool // each side has its own disguise of the code
	duel                  bool // the sides choose each other's codes
	open                  bool // anyone may see every side's guesses
	fair                  bool // anyone may see those that help no rival

	roster *rules.Roster
	code   string // empty until it is chosen
	boards boards
	over   bool
}

func newGame(setter rules.Seat, s rules.Settings) rules.Game {
	return &game{
		length:    s.Int("length"),
		colors:    s.Int("colors"),
		limit:     s.Int("guesses"),
		noRepeats: sizeIn(s).NoRepeats,
		shared:    s["sides"] == "all",
		teams:     s.Teams(),
		hints:     s.Hints(),
		scrambles: s["codes"] == "scrambled",
		duel:      s["codes"] == "duel",
		open:      s["open_boards"] == "on",
		fair:      s["open_boards"] == "fair",
		roster:    rules.NewRoster(setter, s),
	}
}

func (g *game) size() Size { return Size{Length: g.length, Colors: g.colors, NoRepeats: g.noRepeats} }

// hint is nil unless the game has hints.
func (g *game) hint(b board) *Hint {
	if !g.hints {
		return nil
	}
	return b.left
}

// done reports whether the board has no more guesses to make.
func (g *game) done(b board) bool {
	return b.solved || len(b.guesses) >= MostGuesses || (g.limit > 0 && len(b.guesses) >= g.limit)
}

func (g *game) Decide(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch {
	case g.over:
		return nil, rules.RoundOver()
	case m.Seat == rules.Nobody:
		return g.decideForRoom(m, rng)
	case m.Name == "set" && g.duel && g.roster.Role(m.Seat) == rules.Guesser:
		return g.offer(m)
	case m.Name == "set":
		return g.set(m)
	case m.Name == "guess":
		return g.guess(m, rng)
	}
	return nil, rules.BadInput.Refuse("bad_move", "The moves in MasterMind are set and guess.")
}

func (g *game) decideForRoom(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	switch m.Name {
	case rules.Advance:
		return g.advance(m.Side, rng)
	case rules.End:
		return g.end(rng), nil
	}
	return g.roster.Decide(m, g.code != "")
}

func (g *game) set(m rules.Move) ([]rules.Event, error) {
	switch {
	case g.roster.Role(m.Seat) != rules.Setter:
		return nil, rules.NotYours.Refuse("not_setter", "Only this round's setter can choose the code.")
	case g.code != "":
		return nil, errCodeSet()
	}
	if err := g.size().checkCode("bad_code", m.Value); err != nil {
		return nil, err
	}
	return []rules.Event{rules.Fact(kindSet, codeSet{Code: m.Value})}, nil
}

func errCodeSet() error { return rules.NotNow.Refuse("code_set", "The code is already set.") }

// secretOf returns the code that a board is after, once any scramble has been drawn.
func (g *game) secretOf(b board) string { return cmp.Or(b.target, b.scramble.apply(g.code)) }

func (g *game) guess(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	side := g.roster.Side(m.Seat)
	b := g.boards.of(side)
	switch {
	case g.roster.Role(m.Seat) != rules.Guesser:
		return nil, rules.NotYours.Refuse("not_guesser", "You are not guessing in this round.")
	case g.code == "":
		return nil, rules.NotNow.Refuse("no_code", "The code has not been chosen yet.")
	case b.solved:
		return nil, rules.NotNow.Refuse("solved", "You have already cracked the code.")
	case g.done(b):
		return nil, rules.NotNow.Refuse("no_guesses", "You have used all your guesses.")
	case !valid(m.Value, g.length, g.colors):
		return nil, rules.BadInput.RefuseN("bad_guess", "A guess has %[1]d digit, from 0 to %[2]d.", "A guess has %[1]d digits, each from 0 to %[2]d.", g.length, g.colors-1)
	case !g.shared && !g.teams:
		return g.play(side, m.Value, &scrambler{game: g, rng: rng})
	case b.vote.Choice(m.Seat) == m.Value:
		return nil, nil
	}
	return []rules.Event{rules.Fact(kindBacked, rules.Backing{Seat: m.Seat, Code: m.Value, ByComputer: m.ByComputer})}, nil
}

// play spends one of a side's guesses.
func (g *game) play(side int, guess string, codes *scrambler) ([]rules.Event, error) {
	code, events := codes.codeOf(side)
	engine, err := WithCode(code, g.colors)
	if err != nil {
		return nil, err
	}
	feedback, err := engine.Guess(guess)
	if err != nil {
		return nil, err
	}
	e := guessed{Side: side, Guess: Guess{Code: guess, Feedback: feedback}}
	if engine.Over() {
		e.Points = max(20, 110-10*(len(g.boards.of(side).guesses)+1))
	}
	return append(events, rules.Fact(kindGuessed, e)), nil
}

// advance settles one team's vote or, for side 0, whatever the game waits for.
func (g *game) advance(side int, rng *rand.Rand) ([]rules.Event, error) {
	if g.code == "" {
		return append(g.deal(rng), rules.Fact(kindSet, codeSet{Code: g.drawCode(rng)})), nil
	}
	unfinished := g.unfinished()
	if !g.shared && !g.teams || len(unfinished) == 0 && len(g.roster.Sides()) > 0 {
		return g.end(rng), nil
	}
	var events []rules.Event
	codes := &scrambler{game: g, rng: rng}
	for _, s := range unfinished {
		if leader, ok := g.boards.of(s.ID).vote.Among(g.roster).Leading(); ok && (side == 0 || side == s.ID) {
			played, err := g.play(s.ID, leader.Code, codes)
			if err != nil {
				return nil, err
			}
			events = append(events, played...)
		}
	}
	return events, nil
}

// unfinished returns the sides that have a guess to make.
func (g *game) unfinished() []rules.Side {
	return slices.DeleteFunc(g.roster.Sides(), func(s rules.Side) bool { return g.done(g.boards.of(s.ID)) })
}

// end gives a code of their own to the sides that have made no guess, too.
func (g *game) end(rng *rand.Rand) (events []rules.Event) {
	codes := &scrambler{game: g, rng: rng}
	for _, side := range g.roster.Sides() {
		_, drawn := codes.codeOf(side.ID)
		events = append(events, drawn...)
	}
	return append(events, rules.Fact(kindEnded, struct{}{}))
}

func (g *game) Status() rules.Status {
	status := g.roster.Status(g.over, g.steps(), func(side int) (points, spent int) {
		return g.boards.of(side).points, len(g.boards.of(side).guesses)
	})
	for i, result := range status.Results {
		status.Results[i].Done = g.done(g.boards.of(result.Side))
	}
	return status
}

func (g *game) steps() []rules.Step {
	if g.choosing() {
		return []rules.Step{g.choosingStep()}
	}
	if g.code == "" {
		return []rules.Step{g.roster.AwaitSetter(0)}
	}
	unfinished := g.unfinished()
	race := rules.Step{Number: 1, Awaited: make([]rules.Seat, 0, len(unfinished))}
	var votes []rules.Step
	for _, side := range unfinished {
		// A race waits for those who have gone away too: a sleeping phone keeps its board.
		race.Awaited = append(race.Awaited, side.Seats...)
		if b := g.boards.of(side.ID); g.shared || g.teams {
			vote := b.vote.Among(g.roster).Step(side.Seats)
			vote.Number = 1 + len(b.guesses)
			if g.teams {
				vote.Side = side.ID
			}
			votes = append(votes, vote)
		}
	}
	if votes != nil {
		return votes
	}
	if g.shared { // The last vote is over, even if it was the first.
		race.Number += len(g.boards.of(rules.ClassSide).guesses)
	}
	race.Auto = len(race.Awaited) == 0 && len(g.roster.Guessers()) > 0
	return []rules.Step{race}
}
