// Package table runs one game in play: its setter and secret, its clocks and
// pace, how long its players think, and when its computer players move.
//
// A table knows seats only by number. Its room decides who sits at it, stores
// its events, and turns its Summary into a score. It is not safe for concurrent
// use: the room's lock guards it.
package table

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
)

// MovesPerTurn is more than a person makes, and a program only when it has run away.
const MovesPerTurn = 500

// A Setup is what a table starts from.
type Setup struct {
	Round    int
	Number   int // among the round's tables
	Game     int // how many the table has had in the round, with this one
	Book     rules.Rulebook
	Settings rules.Settings
	Setter   rules.Seat
	// Host is the one seat that need not wait for answers when it is the setter.
	Host rules.Seat
	// Unhosted is for a table that the host is not running, which must go on by itself.
	Unhosted bool
	// TimerWaits keeps the host's timer from starting before a guesser's first move.
	TimerWaits bool
}

// A Table is one game, and the next at the same place is a new Table with the same
// Number. All but its clocks and computer players follow from the log.
type Table struct {
	setup  Setup
	game   rules.Game
	status rules.Status // the game's, as of the last Update
	latest When         // of the last event
	parts  map[rules.Seat]*part
	// setters are all who have had that role, but for the computer.
	setters []rules.Seat
	times   times
	added   map[stepID]time.Duration // by the host
	// barred are the devices that gave up a seat which knew more than a newcomer.
	barred   map[sessions.ID]bool
	timedOut bool
	cut      bool                // the round has ended around it
	events   int                 // how many have been applied
	silent   map[rules.Seat]bool // who has used up the table's patience, and not moved since

	clocks    clocks
	computers map[rules.Seat]time.Time // when each that is awaited is to move
}

// New returns a table with no guessers yet.
func New(setup Setup, at When) *Table {
	game := setup.Book.New(setup.Setter, setup.Settings)
	t := &Table{
		setup: setup, game: game, status: game.Status(), latest: at,
		parts: map[rules.Seat]*part{}, times: times{stepBegan: at},
		added: map[stepID]time.Duration{}, barred: map[sessions.ID]bool{}, silent: map[rules.Seat]bool{},
	}
	t.noteSetter()
	return t
}

// Round returns the number of the round that the table is part of.
func (t *Table) Round() int { return t.setup.Round }

// Number returns the table's number in its round.
func (t *Table) Number() int { return t.setup.Number }

// Game returns which of the games at its place this is, from 1.
func (t *Table) Game() int { return t.setup.Game }

// Over reports whether the game has ended.
func (t *Table) Over() bool { return t.status.Over }

// CutShort notes that the game is about to be ended with its round. Whoever is not
// Done by now never is.
func (t *Table) CutShort() { t.cut = true }

// Finished reports whether the game has been played to its own end.
func (t *Table) Finished() bool { return t.Over() && !t.cut }

// LastEvent returns when the game last changed.
func (t *Table) LastEvent() time.Time { return t.latest.At }

// MarkTimedOut notes that the host's timer is what ended it.
func (t *Table) MarkTimedOut() { t.timedOut = true }

// TimedOut reports whether the host's timer ended the game.
func (t *Table) TimedOut() bool { return t.timedOut }

// Setter returns who sets the secret or deals.
func (t *Table) Setter() rules.Seat { return t.status.Setter }

// Board returns what anyone may know of the game.
func (t *Table) Board() any { return t.game.Public() }

// Hand returns what only a seat may know.
func (t *Table) Hand(s rules.Seat) any { return t.game.Private(s) }

// Misstep is zero in a game that is no rules.Coach.
func (t *Table) Misstep(s rules.Seat) rules.Misstep {
	if coach, ok := t.game.(rules.Coach); ok {
		return coach.Misstep(s)
	}
	return rules.Misstep{}
}

// Hands returns the Hand of everybody who has been a guesser.
func (t *Table) Hands() map[rules.Seat]any { return rules.Hands(t.game) }

// Step returns the number of the step that is everybody's. While only teams
// have steps, it is 1.
func (t *Table) Step() int { return t.commonStep().Number }

func (t *Table) commonStep() rules.Step {
	if steps := t.status.Steps; len(steps) > 0 && steps[0].Side == 0 {
		return steps[0]
	}
	return rules.Step{Number: 1}
}

// Turn returns the token that a seat's next move must carry. It changes when
// the move would mean something else, and never because of a rival.
func (t *Table) Turn(s rules.Seat) string {
	game := strconv.Itoa(t.setup.Round)
	if t.setup.Game > 1 {
		game += "-" + strconv.Itoa(t.setup.Game)
	}
	return game + "." + strconv.Itoa(t.Step()) + "." + strconv.Itoa(t.Part(s).Spent)
}

// CheckTurn refuses a turn that is given and is not the seat's current one.
func (t *Table) CheckTurn(s rules.Seat, turn string) error {
	if turn != "" && turn != t.Turn(s) {
		return rules.NotNow.Refuse("stale_turn", "The game had already moved on, so that changed nothing.")
	}
	return nil
}

// Play judges a player's move, and returns the facts that follow from it. It
// changes nothing.
func (t *Table) Play(m rules.Move, turn string, now Moment, rng *rand.Rand) ([]rules.Event, error) {
	if p := t.parts[m.Seat]; p != nil && p.movesInTurn >= MovesPerTurn {
		return nil, rules.TooMany.RefuseN("no_moves", "A player can change their mind %d time in a turn, and you have.", "A player can change their mind %d times in a turn, and you have.", MovesPerTurn)
	}
	if err := t.CheckTurn(m.Seat, turn); err != nil {
		return nil, err
	}
	m.Early = t.Early(m.Seat, now)
	return t.game.Decide(m, rng)
}

// Direct is Play for one of the room's own moves, such as rules.Join.
func (t *Table) Direct(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	return t.game.Decide(m, rng)
}

// Informed reports whether a seat may know more of the secret than a newcomer.
func (t *Table) Informed(s rules.Seat) bool {
	return t.hasSet(s) || t.Part(s).Spent > 0 || t.setup.Settings.Teams()
}

// Bar keeps a device from taking a new seat at this game.
func (t *Table) Bar(device sessions.ID) { t.barred[device] = true }

// Barred reports whether a device has been.
func (t *Table) Barred(device sessions.ID) bool { return t.barred[device] }

// hasSet reports whether a seat is the setter, or was and so knows the secret.
func (t *Table) hasSet(s rules.Seat) bool {
	return s == t.status.Setter || slices.Contains(t.status.Retired, s)
}
