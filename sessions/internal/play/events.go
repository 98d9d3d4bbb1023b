package play

import (
	"guessroom/rules"
	"guessroom/sessions"
	"guessroom/sessions/internal/table"
	"guessroom/sessions/view"
)

// These are the kinds of the room's own events. They and their fields are a stored format: add
// to them, but never change what one means. Each must be in a fixture.
const (
	kindFiled       = "filed"    // has a sessions.Filing, and is every log's first event
	kindSwitched    = "switched" // has all the switches
	kindBefriended  = "befriended"
	kindFinished    = "finished" // the host has called the final scores
	kindClosed      = "closed"
	kindKept        = "kept" // changes only when the room was last used
	kindLessonBegan = "lesson began"
	kindLessonEnded = "lesson ended"
	kindCovered     = "covered"
	kindCoverEnded  = "cover ended"
	kindPlanTaken   = "plan taken" // has a view.Plan
	kindStepTaken   = "step taken" // follows the events of the step itself
	kindPlanLeft    = "plan left"

	kindJoined      = "joined"
	kindRenamed     = "renamed"
	kindSeated      = "seated"  // the seats play: the host's too, or again after a time away
	kindSatOut      = "sat out" // the host no longer plays
	kindLeft        = "left"
	kindRemoved     = "removed"
	kindPassIssued  = "pass issued"
	kindPassUsed    = "pass used" // a seat has moved to a device, from all others
	kindDeviceAdded = "device added"
	kindDeviceUsed  = "device used" // goes before a move on a device that its seat did not use last
	kindDeviceLeft  = "device left" // the seat stays, on its other devices
	kindCoded       = "coded"
	kindShortened   = "shortened" // the host has corrected a short name
	kindMended      = "mended"
	kindAsked       = "asked"
	kindDeclined    = "declined"
	kindEnlisted    = "enlisted"
	kindTeamed      = "teamed"
	kindTeamsNamed  = "teams named"

	kindStarted     = "started"
	kindPaused      = "paused"
	kindResumed     = "resumed"
	kindSat         = "sat"
	kindOpened      = "opened" // one of many tables has its first game, or its next
	kindEnded       = "ended"  // goes before the events that end the games at a round's many tables
	kindRescheduled = "rescheduled"
	kindExtended    = "extended"
	kindTimedOut    = "timed out" // the host's timer has ended a table's game
	kindAbsent      = "absent"    // the seats have no part in the round, for now
	kindCame        = "came"      // the seats are no longer absent
	kindThought     = "thought"
	kindNudged      = "nudged"

	kindJudged   = "judged"   // a match has a winner, or needs another game
	kindReadied  = "readied"  // a side is ready for its match
	kindReplayed = "replayed" // the host has a match start afresh
	kindFeatured = "featured" // the host has put a match on the wall

	kindClimbed     = "climbed" // an answer has moved a seat on a ladder
	kindPlaced      = "placed"  // a seat has been put on a rung
	kindDailyTried  = "daily tried"
	kindSteppedAway = "stepped away" // a finisher has gone from the race to their ladder, or back
)

// befriended makes a room one for friends, who all sit at one table. Its rounds are at
// tables, and of this game, unless its maker says otherwise.
type befriended struct {
	Game string `json:"game"`
}

type stepTaken struct {
	Step int `json:"step"` // from 1
	// These repeat the plan's, so that a lesson's own events are enough to keep it as a plan.
	Kind    view.StepKind `json:"kind"`
	Note    string        `json:"note,omitempty"`
	Minutes int           `json:"minutes,omitempty"`
}

type joined struct {
	renamed
	Holder   sessions.ID    `json:"holder"`
	Program  bool           `json:"program,omitempty"`
	Strength rules.Strength `json:"strength,omitempty"`
	Code     string         `json:"code,omitempty"`
}

type renamed struct {
	Seat     rules.Seat `json:"seat"`
	Name     string     `json:"name"`
	Withheld string     `json:"withheld,omitempty"`
	Picked   bool       `json:"picked,omitempty"` // the room has made the name up
}

type someSeats struct {
	Seats []rules.Seat `json:"seats"`
}

type passIssued struct {
	Seat rules.Seat  `json:"seat"`
	Hash sessions.ID `json:"hash"`
}

// taken gives a seat to a device.
type taken struct {
	Seat    rules.Seat  `json:"seat"`
	Device  sessions.ID `json:"hash"`
	Program bool        `json:"program,omitempty"` // the device is no browser
	ByName  bool        `json:"by_name,omitempty"` // the device has only tapped the name
	LetIn   bool        `json:"let_in,omitempty"`  // the device has only asked the host
	Cover   sessions.ID `json:"cover,omitempty"`   // the hash of the cover link that the device has shown
}

type oneDevice struct {
	Hash sessions.ID `json:"hash"`
}

// coded gives a seat a personal code, in place of any other code or pass.
type coded struct {
	Seat rules.Seat `json:"seat"`
	Code string     `json:"code"`
}

// mended takes what was played From one seat. It goes To another, or else is set aside.
type mended struct {
	From rules.Seat `json:"from"`
	To   rules.Seat `json:"to,omitempty"`
	// Tap is the number of the tap that was wrong. It is 0 in a merge, which takes everything and leaves From void.
	Tap int `json:"tap,omitempty"`
	// Void is a new seat for play that is set aside, if one is needed.
	Void   rules.Seat    `json:"void,omitempty"`
	Mends  []mend        `json:"mends"`
	Totals []mendedTotal `json:"totals"`
}

type mend struct {
	sessions.Mend
	CatchesUp int `json:"catches_up,omitempty"` // as the round's start has it
}

// A mendedTotal is a seat's score over the finished rounds, once they are mended.
type mendedTotal struct {
	Seat   rules.Seat `json:"seat"`
	All    tally      `json:"all"`
	Lesson tally      `json:"lesson"`
}

// asked is a device's request to the host: for a Seat, or else for a new seat under a Name.
type asked struct {
	Holder sessions.ID `json:"holder"`
	Seat   rules.Seat  `json:"seat,omitempty"`
	Name   string      `json:"name,omitempty"`
}

type declined struct {
	Number int `json:"number"`
}

// enlisted puts seats on the class list, and makes any that are not there yet.
type enlisted struct {
	Pupils []view.Slip `json:"pupils"`
}

// teamed gives the room a number of teams, 0 for none, and puts seats in them. A round that is
// being played keeps the sides that it has.
type teamed struct {
	Teams    int     `json:"teams"`
	Seats    teamsOf `json:"seats"`
	Fresh    bool    `json:"fresh,omitempty"`    // all other seats lose their team
	Choosing bool    `json:"choosing,omitempty"` // with Fresh: the players choose their teams
	Unasked  bool    `json:"unasked,omitempty"`  // with Fresh: the room needed tables, and may deal them again
}

type started struct {
	Round    int            `json:"round"`
	Game     string         `json:"game"`
	Setter   rules.Seat     `json:"setter"`
	Asked    string         `json:"asked"` // the setter as the host named them, such as "next"
	Settings rules.Settings `json:"settings"`
	Scoring  int            `json:"scoring,omitempty"` // which rules the round is scored by
	Format   view.Format    `json:"format,omitempty"`
	Games    int            `json:"games,omitempty"` // at each table, or 0 for until the round ends
	Due      int64          `json:"due,omitempty"`   // in Unix milliseconds, as first set
	Seats    []rules.Seat   `json:"seats,omitempty"` // those whom the round is for, unless it is for all
	// CatchesUp is the homework that the round gives again, and Lesson is that homework's. Both are 0 in any other round.
	CatchesUp int `json:"catches_up,omitempty"`
	Lesson    int `json:"lesson,omitempty"`
	// Positions have one for each game in turn, and Level is that of made puzzles, or view.OwnLevel. A round has at most one of the two.
	Positions []rules.Position `json:"positions,omitempty"`
	Level     int              `json:"level,omitempty"`
	Written   string           `json:"written,omitempty"` // the Positions as the host wrote them
	Day       string           `json:"day,omitempty"`     // the date whose puzzle of the day this is
	Cup       *cupTerms        `json:"cup,omitempty"`
}

// cupTerms are what the host has asked of a cup, and its draw.
type cupTerms struct {
	Teams  bool           `json:"teams,omitempty"`
	Top    int            `json:"top,omitempty"` // how many of the best it takes, or 0 for all
	Sides  []view.CupSide `json:"sides"`
	Places []int          `json:"places"` // see drawPlaces
}

type judged struct {
	table.ID
	view.Verdict
}

type readied struct {
	table.ID
	Side int `json:"side"`
}

// teamsNamed has the name of each team in turn. Any other has none.
type teamsNamed struct {
	Names []string `json:"names"`
}

func (e started) prepared() bool { return e.Level != 0 || e.Positions != nil }

// onRung puts a seat on a rung of a game's ladder.
type onRung struct {
	Seat rules.Seat `json:"seat"`
	Game string     `json:"game"`
	rules.Rung
}

// dailyTried is a seat's first answer to a day's puzzle.
type dailyTried struct {
	Seat   rules.Seat `json:"seat"`
	Day    string     `json:"day"`
	Right  bool       `json:"right,omitempty"`
	Hinted bool       `json:"hinted,omitempty"`
	Streak int        `json:"streak,omitempty"`
}

type steppedAway struct {
	inRound
	Seat rules.Seat `json:"seat"`
	Back bool       `json:"back,omitempty"`
}

// inRound begins the events that are about one round.
type inRound struct {
	Round int `json:"round"`
}

// sat moves seats to a table, from any other.
type sat struct {
	table.ID
	Seats []rules.Seat `json:"seats"`
}

type opened struct {
	table.ID
	Setter rules.Seat `json:"setter"`
}

type rescheduled struct {
	inRound
	Due int64 `json:"due"` // in Unix milliseconds
}

type extended struct {
	Seconds int `json:"seconds"`
	Round   int `json:"round,omitempty"` // 0 for the round in class
}

// attended has seats that are absent from a round, or have come to it.
type attended struct {
	inRound
	Seats []rules.Seat `json:"seats"`
}

// thought says that a seat was there for only so much of the time before its next move.
type thought struct {
	inRound
	Seat         rules.Seat `json:"seat"`
	Milliseconds int64      `json:"ms"`
}

type nudged struct {
	table.ID
	view.Nudge
}
