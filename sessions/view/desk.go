package view

import (
	"time"

	"guessroom/rules"
)

// AddedSeconds is what the order add_time gives unless it is told otherwise.
const AddedSeconds = 30

// A Desk is what only the host may know.
type Desk struct {
	Door
	OnHomePage bool              // the home page lists the room for spectators
	Expiry     time.Time         // when the room is deleted unless it changes, or zero for never
	Chosen     map[string]Chosen // how the host last started each game
	JustSet    int               // the homework that is the latest round, if it was set in this lesson
	HostPass   bool              // a pass for the host's role is waiting to be used
	Taught     bool              // the room belongs to teachers' accounts
	Covering   bool              // the viewer has the desk by a cover link
	CoverUntil time.Time         // when the last cover link ends, or zero if there is none
	// LastOrder changes with each order that changes the room. With it a form can be
	// told from the same form drawn afterwards.
	LastOrder int

	Pupils []Pupil // in the order of their seats
	Asks   []Ask
	Needs  []Need
	Opened *You // the pupil in Focus, as they see their game; or nil
	// MayNudgeOpened is set while that pupil has a game to finish.
	MayNudgeOpened bool
	Missed         []Missed

	Timed bool // the round has a timer to add time to
	// LessonOver is set if the lesson has had a round in class, and none is live.
	LessonOver bool
	Boards     []rules.Seat // those that a ReviewStep can be about, while the review shows
	Deductions int          // how many steps solve the puzzle whose review shows, or 0

	Teaching *Teaching // nil without a plan
	// MayKeepLesson is set once the lesson has had a round.
	MayKeepLesson bool
}

// Missed is homework that has closed, and those who can catch up on it.
type Missed struct {
	Round int
	Game  string
	Due   time.Time
	Seats []rules.Seat
}

// CoverHours is how long a cover link lasts unless the host says.
const CoverHours = 8

// Chosen is what the desk remembers of how a game has been started.
type Chosen struct {
	Way string // of the last round in class
	// Settings have each option's value from when it last applied. The timer is that of the last round in class.
	Settings rules.Settings
	ByWay    map[string]ChosenWay // by format, HomeworkWay, LadderWay or QuestionWay
}

// A ChosenWay is what was last chosen for one way to play a game.
type ChosenWay struct {
	Setter         string
	Games, Seconds int
	Level          int // as in Terms
}

// A Pupil is a seat as the host sees it.
type Pupil struct {
	Seat     rules.Seat
	Name     string // the whole name
	Short    string // the name that others see
	Withheld string // the name that the pupil typed, if it looked rude
	State    State
	Team     int
	Solved   bool // the pupil's game has earned them points
	Listed   bool // the pupil is on the class list
	HasCome  bool // the pupil has a device in the seat, or has played in it
	// Rungs have the pupil's place on each ladder that they have begun, by game. A cover link gets none.
	Rungs map[string]rules.Rung
}

// A State is how a pupil is getting on.
type State string

// The states of a Pupil.
const (
	Here     State = "here"
	Away     State = "away"
	Finished State = "finished" // has nothing more to do in this step
	Stuck    State = "stuck"
	Left     State = "left"
	Removed  State = "removed"
	Expected State = "expected" // is on the class list, and no device has their seat
)

// An Ask is a device's request for a seat, which waits for the host's answer.
type Ask struct {
	Number int
	Name   string     // empty if the name looks rude
	Seat   rules.Seat // the seat that they say is theirs, or Nobody for a new one
	InUse  bool       // another device has that seat open
}

// A Need is why a pupil could use the host's help.
type Need struct {
	Seat  rules.Seat
	Table int
	// Minutes is how long the pupil has not moved for, or 0 if they are not stuck. AtLeast
	// is set once that is no longer counted.
	Minutes int
	AtLeast bool
	rules.Misstep
	Nudged bool // the pupil has had a nudge since their last move
}

// A ReviewStep is the one board of a review that the class is going through, or with no Seat the
// reasoning of a puzzle. It is stored as it is.
type ReviewStep struct {
	Seat  rules.Seat `json:"seat"`  // somebody who played the board
	Step  int        `json:"step"`  // how many of its guesses show, from 1
	Steps int        `json:"steps"` // how many it has
}
