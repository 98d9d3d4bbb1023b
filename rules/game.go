// Package rules says what every game is: it judges moves, records the
// facts that follow from them, and tells each seat what it may know.
//
// A game knows nothing of clocks, presence, names, storage or pages.
package rules

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// A Seat is a place in a room. Its number never changes and is never reused.
type Seat int

// Nobody stands where there is no seat: for a spectator, for the author of a move that the
// room makes, and for the setter of a game that the computer sets. A computer player has a seat.
const Nobody Seat = 0

// MostSeats is more than any room has, so a seat or a side can index a list.
const MostSeats = 1 << 16

// A Rulebook describes one kind of game, and starts games of that kind.
type Rulebook struct {
	Name    string // as programs and the log write it, such as "highlow"
	Title   string // as people write it, such as "High-Low"
	Options []Option
	// New returns a game with no guessers yet. The settings are ones that
	// Settle has accepted, now or in an earlier release.
	New func(setter Seat, settings Settings) Game
	// Check, unless it is nil, refuses settings whose values cannot go together.
	Check     func(Settings) error
	Positions Positions

	// Think and Review can be slow, so they work from Boards and Hands, away
	// from the Game. Others share those, so neither may change them. Both stop
	// early, with the context's error, when it ends.

	// Think returns a computer player's move, or one without a name to wait.
	Think func(ctx context.Context, board, hand any, s Strength, rng *rand.Rand) (Move, error)
	// Review studies a finished game, given every guesser's Hand.
	Review func(ctx context.Context, board any, hands map[Seat]any) (Review, error)
	// Merit, unless it is nil, judges a guesser's finished game in a contest, out of 100,
	// in place of its points. It must be quick.
	Merit func(board, hand any) float64

	// SeatLists names any field of the game's events, besides "seats", that is a list of seats. See Swapped.
	SeatLists []string
}

// A Strength is how well a computer player plays.
type Strength string

// The strengths.
const (
	Easy   Strength = "easy"
	Medium Strength = "medium"
	Hard   Strength = "hard"
)

// A Review is what can be learnt from a game.
type Review struct {
	Findings any            // the game's own Review
	Skills   map[Seat]Skill // the skills of those who made a move
	// FindingsFor returns the Findings without any guesser's own play but that of a seat, which may be Nobody.
	FindingsFor func(Seat) any
	// Boards have each side that made a move and can be talked over.
	Boards []ReviewedBoard
}

// A ReviewedBoard is one side's play, as a plenary weighs it.
type ReviewedBoard struct {
	Seats []Seat
	Slips []Slip // each sort once
}

// Note adds a slip to the board if it was made.
func (b *ReviewedBoard) Note(slip Slip, made bool) {
	if made && !slices.Contains(b.Slips, slip) {
		b.Slips = append(b.Slips, slip)
	}
}

// A Slip is a sort of mistake in reasoning. Each game names its own.
type Slip string

// WrongAnswer is the one slip in a puzzle.
const WrongAnswer Slip = "wrong answer"

// A Game is one game in play, from the choice of its secret to its end. It is not safe
// for concurrent use, but what its methods return never changes afterwards and may be read
// without a lock.
type Game interface {
	// Decide judges a move and returns the facts that follow from it, which
	// may be none. It changes nothing. An illegal move gets a *Refusal.
	Decide(m Move, rng *rand.Rand) ([]Event, error)
	// Apply records a fact. It never scores, draws or reads the clock, so a
	// stored game reads the same after the rules change.
	Apply(e Event) error
	// Public returns the game's Board: what anyone may know.
	Public() any
	// Private returns the game's Hand: what only this seat may know or do.
	Private(s Seat) any
	// Status returns what the room needs to keep time and score.
	Status() Status
}

// A Coach is a Game that can tell when a guesser has lost the thread.
type Coach interface {
	// Misstep uses nothing that the seat does not know.
	Misstep(Seat) Misstep
}

// A Reasoner is a Game that can be a puzzle.
type Reasoner interface {
	// Deductions counts the steps that solve the puzzle, or returns 0 in an ordinary game. It can take some milliseconds.
	Deductions() int
}

// A Misstep is a guesser's latest Moves, if MisstepMoves or more in a row have gone against
// what they had been shown. Otherwise it is zero.
type Misstep struct {
	Moves int
	Clue  int // the clue that the Moves all contradict, from 1, or 0 in a game without clues
}

// MisstepMoves is more than one, since a move that cannot win may still be a good question.
const MisstepMoves = 2

// A Quiz is a Board on which spectators can call along.
type Quiz interface {
	// Questions returns the right answers so far, and the choices for the next while
	// that is open.
	Questions() (answers, choices []string)
}

// A Move is something that a seat asks to do.
type Move struct {
	Seat  Seat
	Name  string
	Value string
	// Seats are the players that one of the room's moves is about.
	Seats []Seat
	// Setter is who takes the role in a HandOver.
	Setter Seat
	// Teams has the team of each of the Seats, if the room has teams.
	Teams map[Seat]int
	// Side names the step that an Advance is for. The host's Advance has 0, and is for all steps.
	Side int
	// Early is set for a setter while the room is still giving guessers time to
	// answer, and for a guesser who is ahead of the step's Pace. A game refuses
	// an early move that would end the step or spend a turn.
	Early bool
	// ByHand is set for a person's move, whose finger may slip or be quick, and
	// ByComputer for a computer player's. A program's has neither.
	ByHand, ByComputer bool
}

// The moves that the room makes, from the seat Nobody. Every game takes
// them until it is over.
const (
	Join  = "join"  // Seats start guessing, from the current step
	Leave = "leave" // Seats stop, and a setter hands over to the computer; Join restores their play
	// HandOver gives the setter's role to Setter. The old one starts guessing
	// if they are among Seats and cannot have seen the secret.
	HandOver = "hand over"
	Advance  = "advance" // the step's time is up
	End      = "end"     // the game stops, with the points earned so far
)

// Status is what every game tells the room, whatever its rules.
type Status struct {
	Over    bool
	Setter  Seat
	Retired []Seat // earlier setters, who know the secret and so sit the game out
	// Steps are what the game waits for: at least one until it is over. One
	// that is everybody's comes first.
	Steps   []Step
	Results []Result // one for everybody who has been a guesser, in the order of joining
	// Settled is set once nobody can earn more, though they may play on. The room can then End the game, to start the next.
	Settled bool
	// Puzzle is set if the game has started from one, and Level if that was made for a ladder.
	Puzzle bool
	Level  int
}

// A Step is a stretch of a game that one timer covers: choosing the secret,
// a race, a vote or a call. One that is everybody's gives way to the next by a
// move of the setter or the room. A guesser's move can make it Auto, or end the game.
type Step struct {
	Side    int    // the team whose vote it is, or 0 if it is everybody's
	Number  int    // grows with each new step
	Awaited []Seat // who has yet to answer
	// Auto asks the room to Advance, Grace after the last awaited seat that is
	// present has answered.
	Auto  bool
	Grace time.Duration
	// Vacant marks an Auto step that nobody has answered. The room does not advance
	// it while no guesser is present.
	Vacant  bool
	Untimed bool          // the host's timer is for another step
	Pace    time.Duration // the least time between a guesser's spent turns
}

// A Result is how one guesser has done.
type Result struct {
	Side   int
	Seat   Seat
	Points int // 0 to 100; once earned, never taken away
	Spent  int // the guesses or calls that the seat's side has used up
	// Done is set once the side has nothing left to play for. Points imply it.
	Done bool
}

// Share returns a list that is only ever appended to in a form that a Board or
// Hand can hold, and that JSON writes as [] when it is empty.
func Share[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return slices.Clip(list)
}

// Hands returns the Hand of everybody who has been a guesser.
func Hands(g Game) map[Seat]any {
	hands := map[Seat]any{}
	for _, r := range g.Status().Results {
		hands[r.Seat] = g.Private(r.Seat)
	}
	return hands
}
