// Package table holds one game in play: its board and secret, what each seat has done in it,
// and how long that took. All of it follows from the room's log.
//
// A table knows seats only by number. Its room decides who sits at it, stores its events,
// times its steps and turns its Parts into a score. A table is not safe for concurrent use.
package table

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/view"
)

// MovesPerTurn is more moves than a person makes, and than a program makes unless it has run away.
const MovesPerTurn = 500

// An ID names a table among a room's. It begins the stored events that are about one table.
type ID struct {
	Round  int `json:"round"`
	Number int `json:"table"`
}

// A Setup is what a game at a table starts from.
type Setup struct {
	ID
	Game     int            // which of the table's games this is, from 1
	After    int            // the room's version before the game
	Settings rules.Settings `json:"-"` // the round's, which a checkpoint has once
	Setter   rules.Seat
	// LastSetter is the last player to have been the setter in the table's earlier games.
	LastSetter rules.Seat
}

// A Table has one game. The next game in the same place is a new Table with the same ID.
type Table struct {
	setup  Setup
	book   rules.Rulebook
	game   rules.Game
	status rules.Status  // the game's status as of the last Update
	board  any           // the game's Board, or nil if nobody has asked for it since the last event
	events []rules.Event // all that have been applied, from which a checkpoint restores the game
	latest When          // the time of the last of them

	parts   map[rules.Seat]*part
	setters []rules.Seat // every player who has been the setter
	author  rules.Seat   // who made the last move of the game's first step
	times   times
	added   []addition
	nudges  []view.Nudge
	// barred are the devices that gave up a seat which knew more than a newcomer.
	barred   map[sessions.ID]departure
	timedOut bool // the host's timer ended the game
	cut      bool // the round has ended around the game
}

// New returns a table whose game has no guessers yet.
func New(book rules.Rulebook, setup Setup, at When) *Table {
	game := book.New(setup.Setter, setup.Settings)
	t := &Table{
		setup: setup, book: book, game: game, status: game.Status(), latest: at,
		parts: map[rules.Seat]*part{}, times: times{StepBegan: at},
		barred: map[sessions.ID]departure{},
	}
	t.noteSetter()
	return t
}

// Setup returns what the game started from.
func (t *Table) Setup() Setup { return t.setup }

// ID returns the table's name in its room.
func (t *Table) ID() ID { return t.setup.ID }

// Number returns the table's number in its round.
func (t *Table) Number() int { return t.setup.Number }

// Hosted reports whether this is the table of the whole class, which the host runs. Any
// other table must go on by itself.
func (t *Table) Hosted() bool { return t.setup.Number == view.ClassTable }

// Over reports whether the game has ended.
func (t *Table) Over() bool { return t.status.Over }

// Settled reports whether the game is over, or nobody in it can earn more.
func (t *Table) Settled() bool { return t.status.Over || t.status.Settled }

// IsPuzzle reports whether the game has started from a puzzle.
func (t *Table) IsPuzzle() bool { return t.status.Puzzle }

// Level returns the level of a made puzzle, or 0 for any other game.
func (t *Table) Level() int { return t.status.Level }

// Events returns how many events the game has had.
func (t *Table) Events() int { return len(t.events) }

// LastEvent returns when the game last changed.
func (t *Table) LastEvent() time.Time { return t.latest.At }

// TimedOut reports whether the host's timer ended the game.
func (t *Table) TimedOut() bool { return t.timedOut }

// Setter returns who sets the secret or deals.
func (t *Table) Setter() rules.Seat { return t.status.Setter }

// Author returns who chose the secret, once there is one. It is Nobody if the computer did, even for a setter.
func (t *Table) Author() rules.Seat { return t.author }

// LastSetter returns the last player to have been given that role at this table, in any of its games.
func (t *Table) LastSetter() rules.Seat {
	return cmp.Or(t.Setter(), t.setup.Setter, t.setup.LastSetter)
}

// Board returns what anyone may know of the game. Callers share it, and must not change it.
func (t *Table) Board() any {
	if t.board == nil {
		t.board = t.game.Public()
	}
	return t.board
}

// Hand returns what only a seat may know.
func (t *Table) Hand(s rules.Seat) any { return t.game.Private(s) }

// Hands returns the Hand of everybody who has been a guesser.
func (t *Table) Hands() map[rules.Seat]any { return rules.Hands(t.game) }

// Misstep returns a guesser's latest moves against the clues. It is zero in a game that is no rules.Coach.
func (t *Table) Misstep(s rules.Seat) rules.Misstep {
	if coach, ok := t.game.(rules.Coach); ok {
		return coach.Misstep(s)
	}
	return rules.Misstep{}
}

// Deductions counts the steps that solve a puzzle. It is 0 in any other game.
func (t *Table) Deductions() int {
	if reasoner, ok := t.game.(rules.Reasoner); ok {
		return reasoner.Deductions()
	}
	return 0
}

// Nudges returns every nudge that the host has given in the game.
func (t *Table) Nudges() []view.Nudge { return slices.Clip(t.nudges) }

// NudgeFor returns the nudge that a seat has had since its last move, or nil.
func (t *Table) NudgeFor(s rules.Seat) *view.Nudge {
	i := slices.IndexFunc(t.nudges, func(n view.Nudge) bool { return n.Seat == s && n.After == t.Part(s).Spent })
	if i < 0 || t.Over() {
		return nil
	}
	return new(t.nudges[i])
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

// Play judges a player's move, and returns the events that follow from it. It changes nothing.
func (t *Table) Play(m rules.Move, turn string, rng *rand.Rand) ([]rules.Event, error) {
	if p := t.parts[m.Seat]; p != nil && p.MovesInTurn >= MovesPerTurn {
		return nil, rules.TooMany.RefuseN("no_moves", "A player can change their mind %d time in a turn, and you have.", "A player can change their mind %d times in a turn, and you have.", MovesPerTurn)
	}
	if err := t.CheckTurn(m.Seat, turn); err != nil {
		return nil, err
	}
	return t.game.Decide(m, rng)
}

// Direct is Play for one of the room's own moves, such as rules.Join.
func (t *Table) Direct(m rules.Move, rng *rand.Rand) ([]rules.Event, error) {
	return t.game.Decide(m, rng)
}

// Think returns the work of finding a computer player's move, from what a person in the seat
// would see now. The work does not touch the table. A move without a name means to wait.
func (t *Table) Think(s rules.Seat, strength rules.Strength, rng *rand.Rand) func(context.Context) (rules.Move, error) {
	think, board, hand := t.book.Think, t.Board(), t.Hand(s)
	own := rand.New(rand.NewPCG(rng.Uint64(), rng.Uint64()))
	return func(ctx context.Context) (rules.Move, error) {
		m, err := think(ctx, board, hand, strength, own)
		m.Seat = s
		return m, err
	}
}

// Informed reports whether a seat may know more of the secret than a newcomer.
func (t *Table) Informed(s rules.Seat) bool {
	return t.hasSet(s) || t.Part(s).Spent > 0 || t.setup.Settings.Teams()
}

// Barred reports whether a device knows too much of this game to play in a seat.
func (t *Table) Barred(device sessions.ID, s rules.Seat) bool {
	left, known := t.barred[device]
	return known && left.Seat != s
}

// LeftAsSetter reports whether a device has given up a seat while that was the setter.
func (t *Table) LeftAsSetter(device sessions.ID, s rules.Seat) bool {
	return t.barred[device] == departure{Seat: s, AsSetter: true}
}

// hasSet reports whether a seat is the setter, or was and so knows the secret.
func (t *Table) hasSet(s rules.Seat) bool {
	return s == t.status.Setter || slices.Contains(t.status.Retired, s)
}
