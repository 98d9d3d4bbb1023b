// Package kit is what every page is made from: the Scene that it draws, the Views that a
// game implements, and the small parts that games and readers share.
package kit

import (
	"slices"

	"github.com/a-h/templ"

	"guessroom/rules"
	"guessroom/sessions/view"
	"guessroom/views/locale"
)

// Views draw the games of one rulebook. B is the type of its Board, H of its
// Hand and F of its review's Findings.
type Views[B, H, F any] interface {
	About(*locale.Language) About

	// These draw what everybody shares. They are given no You and the zero Hand.

	// Progress says in a few words how the class is getting on.
	Progress(*Play[B, H]) string
	// Table returns what lies before everybody, and after it any regions that
	// change too often to be sent with the rest.
	Table(*Play[B, H]) (templ.Component, []Region)
	// Tiles returns a tile for each guesser by seat or, in a round of teams, for
	// each team by number.
	Tiles(*Play[B, H]) map[int]Tile

	// These draw one viewer's own regions. A spectator has no You and the zero Hand.

	// Show is asked for only by a page that is Spectating, where slow counting delays no move.
	Show(*Play[B, H]) Show

	Prompt(*Play[B, H]) Prompt
	Hand(*Play[B, H]) templ.Component
	// Controls are a seat's forms while the game is live, or nil. A guesser whom a step
	// awaits must have some. If the Board is a rules.Quiz, a spectator has some too.
	Controls(*Play[B, H]) templ.Component
	// Apart reports whether no other seat's move can change the Prompt, Hand or Controls
	// within this step of a live game. False is always safe, and true saves drawing them again.
	Apart(*Play[B, H]) bool

	// These draw a finished game's review.

	// ReviewClass returns panels that fit the projector together.
	ReviewClass(*Review[B, F]) templ.Component
	// ReviewSeat returns the reasoning of the review's Seat.
	ReviewSeat(*Review[B, F]) templ.Component
	// ReviewBoard returns that Seat's board in brief, with no name, for a third of the projector. It marks
	// where the board has a slip, which may be empty.
	ReviewBoard(*Review[B, F], rules.Slip) templ.Component
}

// A Play is a Scene of one game, with its Board and the viewer's Hand.
type Play[B, H any] struct {
	*Scene
	Board B
	Hand  H
}

// A Review is a Scene of a finished game, with what its game found in it.
type Review[B, F any] struct {
	*Scene
	Board    B
	Findings F
	Seat     rules.Seat // the guesser whom the viewer is following, or Nobody for the class
	// Step, unless it is 0, asks ReviewClass for just that guess of the Seat's board.
	Step int
}

// Pupil reports whether a seat's play can be praised: it is on the scoreboard,
// and not the computer's.
func (r *Review[B, F]) Pupil(seat rules.Seat) bool {
	p, ok := r.Player(seat)
	return ok && p.Kind != view.Computer
}

// About introduces a game, in one language.
type About struct {
	Pitch        string // one line, for the host who is choosing a game
	ChooseSetter string // the label of the host's choice of setter: "Who deals?"
	Setter       string // the setter's title on the scoreboard: "dealer"
	ChangeSetter string // the button that opens the form for a new setter: "Change dealer"
	MakeSetter   string // the button that sends that form: "Make them the dealer"
	// Spent counts what a guesser uses up: "3 calls".
	Spent  func(n int) string
	Emblem templ.Component
	Rules  templ.Component // two sentences and the Example
	// Example draws the rules, and must fit the projector.
	Example templ.Component
	// Misstep tells the teacher of a pupil's misstep. It is needed if the game is a rules.Coach.
	Misstep func(rules.Misstep) string
	// Nudge points a guesser at a clue, from 1, or for 0 at how to think. It gives no answer.
	Nudge func(clue int) string
	// Slip words one of those that the game's reviews find.
	Slip func(rules.Slip) SlipWords
	// Writing says how a position is written, and Key draws one of the keys of its pad.
	Writing string
	Key     func(key string) templ.Component
	// Steps is set if a Review can have a Step.
	Steps bool
	// Stages name what the levels of the game's ladder teach, from the first.
	Stages []Stage
	// FirstGame, unless it is nil, teaches the game by doing. It keeps nothing, and needs no script.
	FirstGame templ.Component
}

// SlipWords name a slip, and say how to avoid it, to a child of ten.
type SlipWords struct{ Name, Advice string }

// A Stage is the levels of a ladder that teach one thing.
type Stage struct {
	First, Last int
	Name        string
}

// StageOf returns the stage that has a level.
func (a About) StageOf(level int) Stage {
	return a.Stages[max(0, slices.IndexFunc(a.Stages, func(s Stage) bool { return level <= s.Last }))]
}

// A Prompt tells one viewer what is happening, and what to do.
type Prompt struct {
	Title  string // what to do now
	Detail string
	Said   string // the result of their last move, for a screen reader
	// Advance labels the host's button. Without a label there is no button.
	Advance string
	// Typing keeps a page without scripts from reloading under a draft.
	Typing bool
}

// A Show is how a game is put before those who only watch.
type Show struct {
	Gauge Gauge // what is left of the puzzle, for whoever is nearest
	// Race is set if the sides' own gauges are the subject. Leader is then the one that
	// is clearly ahead while nobody has won, or 0.
	Race   bool
	Leader int
	// Explain is set while nothing has happened, and the rules can show instead.
	Explain bool
	Praise  string // heads the names of those who are Praised
	// Glimpse, unless it is nil, draws in small a puzzle that all share, for a page that
	// shows several tables. It may use no id but the one given.
	Glimpse func(id string) Region
	// Corner, unless it is nil, draws one side for a page that sets a few beside each other. Middle is then
	// what they share, or nil. Both may use only what anyone may know.
	Corner func(side int, seats []rules.Seat) Corner
	Middle templ.Component
	// Open is set if the sides' Corners are worth showing in a race.
	Open bool
}

// A Corner is one side's real board, with a line of commentary on its latest move.
type Corner struct {
	Score      string
	Commentary string
	Moves      int // grows with each move that shows
	Board      func(id string) Region
}

// A Gauge is a bar, and the words that say what it does. Without words there is none.
type Gauge struct {
	Share float64
	Words string
}

// A Tile is one guesser's or team's progress.
type Tile struct {
	Seats []rules.Seat // a team's players
	State string       // "won", "ready", "out" or ""
	Note  string
	Marks Plain // may be nil
	// Board is the side to follow by opening the tile, or 0.
	Board int

	// The rest is for a page that is Spectating.

	Gauge   Gauge
	Behind  int    // orders the tiles, from 0 for the best to Last
	Cheer   string // announces a win
	Praised bool   // the projector names the side
	// Rows, unless it is nil, draws as much of the side's board as anyone may see.
	Rows func(id string) Region
}

// Last is as far Behind as a Tile can be.
const Last = 9999
