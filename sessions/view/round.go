package view

import (
	"maps"
	"slices"
	"time"

	"guessroom/rules"
)

// A Format is the name of a way to play a round, as programs and the log write it.
type Format string

// The formats that the desk offers.
const (
	WholeClass Format = "class"
	AtTables   Format = "tables"
	OwnPace    Format = "own_pace"
	Cup        Format = "cup"
	OnTheWall  Format = "wall" // the host plays for a class that has no devices
)

// HomeworkWay is what the desk's form sends in place of a format, for OwnPace with a due date.
const HomeworkWay = "homework"

// LadderWay is what the desk's form sends in place of a format, for OwnPace at each pupil's OwnLevel.
const LadderWay = "ladder"

// QuestionWay is what the desk's form sends in place of a format, for one puzzle to the WholeClass.
const QuestionWay = "question"

// OwnLevel is the Level of a round in which each pupil has puzzles at their own. Its value is stored.
const OwnLevel = -1

// AutoLevel is how a request writes OwnLevel, and NoLevel is what the desk's form sends for ordinary games.
const (
	AutoLevel = "auto"
	NoLevel   = "none"
)

// A Seating is all that a page needs to know of a round's format.
type Seating int

// The seatings.
const (
	Together Seating = iota // everybody plays one game, at the ClassTable
	InGroups                // groups play game after game, each at its own table
	Alone                   // each player plays game after game, at a table with their seat's number
)

// ManyTables reports whether the class is spread over tables that run themselves.
func (s Seating) ManyTables() bool { return s != Together }

// Company returns how many play each game. Somebody may be practising on their own, however they are seated.
func (s Seating) Company(onTheirOwn bool) rules.Company {
	switch {
	case s == Alone || onTheirOwn:
		return rules.Alone
	case s == InGroups:
		return rules.Group
	}
	return rules.Class
}

// TableAfter returns the number that a table has after a swap of seats.
func (s Seating) TableAfter(swap rules.Swap, table int) int {
	if s == Alone {
		return int(swap.Of(rules.Seat(table)))
	}
	return table
}

// ClassTable is the number of the table at which a class plays Together. In a round of
// many tables it stands for no table: its game is never played, and is over when the round is.
const ClassTable = 0

// MostGames is the most games that a table plays in one round.
const MostGames = 500

// ContestGames is the fewest games that each player has in a contest.
const ContestGames = 10

// Terms are what a round was started with.
type Terms struct {
	Number int    // among the room's rounds, from 1
	Game   string // its rulebook's name
	Format Format
	Seating
	Games int       // how many each table plays, or 0 to play until the round ends
	Due   time.Time // zero unless the round is homework
	// Prepared is set if the games start from positions, and Level if those are puzzles made for the game's ladder.
	Prepared bool
	Level    int
}

// Private reports whether each table is only for its own players and the host. Anybody else could
// learn an answer from it, a puzzle that is still to come, or a pupil's level.
func (t Terms) Private() bool { return t.Prepared && t.ManyTables() }

// OnTheWall reports whether the host plays for a class that has no devices.
func (t Terms) OnTheWall() bool { return t.Format == OnTheWall }

// IsContest reports whether players play Alone, and enough games to be told apart. Such a
// round has Standings once it has ended.
func (t Terms) IsContest() bool { return t.Seating == Alone && t.Games >= ContestGames && !t.Prepared }

// A Round is what anyone may know of a round, apart from its tables.
type Round struct {
	Terms
	Teams      bool // its sides are the room's teams, by number
	Ended      bool
	FalseStart bool // it ended before enough had been played for it to count
	// Meanwhile is set for the ladder that is climbed by those who wait in a race or a cup, which earns no points.
	Meanwhile bool
	Day       string // the date whose puzzle of the day the round has, or empty
}

// A Table is what anyone may know of a table and of its latest game.
type Table struct {
	Number     int
	GameNumber int  // which of the table's games this is, from 1
	Last       bool // no game follows this one

	Board        any // the game's Board
	Setter       rules.Seat
	Author       rules.Seat // who chose the secret, or Nobody for the computer
	AwaitsSetter bool
	Step         int           // counts the game's steps
	Timer        Timer         // of the step that is everybody's
	Lasted       time.Duration // how long the step before this one took, without pauses
	Over         bool          // the game has ended
	TimedOut     bool          // the host's timer ended it
	Audience     *Audience     // nil unless spectators can call along
	// Settled is set once the game is Over, or nobody in it can earn more.
	Settled bool
	// Puzzle is set if the game has started from one, and Level if that was made for a ladder.
	Puzzle bool
	Level  int
	// Covered is set for a Private table in a list. It has the Board of a game that has not begun, and nobody has Earned anything.
	Covered bool

	// Seats and Earned are filled in only where a round has many tables.
	Seats  []rules.Seat       // who sits here
	Earned map[rules.Seat]int // the points of this game's guessers
}

// A Timer is when the room will advance a step, or zero if it will not, and how
// long that wait is in all.
type Timer struct {
	Due  time.Time
	Span time.Duration
}

// Next is a table's next game, once its latest is over.
type Next struct {
	Setter  rules.Seat
	Allowed bool // the viewer may start it now
}

// A Homework is a round with a date, which stays open beside the rounds in class.
type Homework struct {
	Round int
	Game  string
	Games int // 0 for as many as pupils like
	Level int // as in Terms
	Due   time.Time
	// CatchesUp is the round that the homework gives again, or 0.
	CatchesUp int
	Effort    Effort // how far the viewer has got with it
	// Pupils says how far each of those whom it is set for has got. Only the host has it.
	Pupils map[rules.Seat]Handed
}

// Who returns those of the Pupils who have got so far, in the order of their seats.
func (hw Homework) Who(state Handed) []rules.Seat {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(hw.Pupils)), func(seat rules.Seat) bool { return hw.Pupils[seat] != state })
}

// MostHomework is how many rounds of homework can be open at once.
const MostHomework = 5

// A Nudge points a guesser at a clue, and knows nothing that they do not. It is stored as it is.
type Nudge struct {
	Seat  rules.Seat `json:"seat"`
	After int        `json:"after"` // how many moves the guesser had made
	Clue  int        `json:"clue"`  // from 1, or 0 for none
}

// An Audience is what anyone may know of the spectators' calls on a game.
type Audience struct {
	Turn  string         // the token that a call must carry
	Split map[string]int // the calls on the question that was last settled; nil if there were none
}

// Calls are one spectator's calls on one game.
type Calls struct {
	Round, Table, Game int
	Settled            int    // how many of the game's questions are settled
	Made, Right        int    // how many of those the spectator called, and called right
	Open               string // their call on the open question, or ""
}
