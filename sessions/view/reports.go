package view

import (
	"slices"

	"guessroom/rules"
)

// A Review is a finished game, and what can be learnt from it.
type Review struct {
	// Public is the room as it is now, but with that game's Round and Table.
	*Public
	// Findings are whole, for a page to draw the class's review from, or the Sight's own.
	Findings any
	// The rest have only what the Sight allows.
	Sight       Sight
	OwnFindings any
	Skills      map[rules.Seat]rules.Skill
	Nudges      []Nudge
}

// A Sight is whose play in a finished round a viewer may see, besides the class's review of it.
type Sight struct {
	All bool
	Own rules.Seat // Nobody for no seat
}

// Has reports whether a seat's play is in sight.
func (s Sight) Has(seat rules.Seat) bool { return s.All || seat == s.Own && seat != rules.Nobody }

// A Replay is a finished game as it stood at one of its steps, from 1.
type Replay struct {
	View
	Step, Steps int
}

// Skills are the players' skills in each finished round, by the round's number.
type Skills map[int]map[rules.Seat]rules.Skill

// A RatingProgress says how far the working out of a room's Skills has got.
type RatingProgress struct {
	Rated, Finished int // how many of the finished rounds have their skills, and how many there are
}

// Complete reports whether every finished round has its skills.
func (r RatingProgress) Complete() bool { return r.Rated == r.Finished }

// Progress is how pupils have done, lesson by lesson.
type Progress struct {
	Lessons []Lesson // those with a round that counts
	Pupils  []PupilProgress
	// Class has the mean Skill of each lesson, and ClassTrends the class's lines. Both are nil for a pupil, who could work out another's from them.
	Class       []Mean
	ClassTrends []Trend
	RatingProgress
}

// Only returns one pupil's progress without the class's, or nobody's if it has no such pupil.
func (p Progress) Only(seat rules.Seat) Progress {
	p.Class, p.ClassTrends = nil, nil
	p.Pupils = slices.DeleteFunc(slices.Clone(p.Pupils), func(pupil PupilProgress) bool { return pupil.Seat != seat })
	return p
}

// PupilProgress has a Mark for each of the Lessons.
type PupilProgress struct {
	Seat  rules.Seat
	Name  string
	Marks []Mark
	// Trends have a line for each ladder that the pupil has begun, and each game that they have played.
	Trends []Trend
	// HomeworkDue counts the pupil's homework that has closed or been done, and HomeworkDone the latter.
	HomeworkDue, HomeworkDone int
}

// Reports are pupils' progress, with a board of each one's own if they have one that was rated.
type Reports struct {
	Progress
	Boards map[rules.Seat]Specimen
}

// A Trend joins like with like, from lesson to lesson.
type Trend struct {
	Game string
	// Ladder is set if the Points are levels. Otherwise they are the shares of moves that fitted what was known.
	Ladder bool
	Level  int // a pupil's level now
	// Reached is the last level of the pupil's latest lesson that had enough right answers to show it, or 0.
	Reached int
	// Moves counts all that had something to go by, and Fitted those of them that fitted it.
	Moves, Fitted int
	Points        []Point
	Change        Change
}

// A Point is a Trend's value in one of the Lessons, by its index.
type Point struct {
	Lesson int
	Value  float64
}

// A Change is what can be said of a Trend.
type Change int

// The changes.
const (
	TooSoon Change = iota // there has been too little play to say
	NoClearChange
	Rising
	Falling
)

// A Mark is one pupil's part in one lesson and its homework.
type Mark struct {
	Attendance Attendance
	// Homework is the least done of the lesson's homework. It is empty if none was set for
	// the pupil, or if it is still open and they have not started.
	Homework  Handed
	AtRandom  bool // some of the homework was no better than tapping at random
	Scored    bool // the pupil has Points
	Points    int  // with the Credit. A pupil's Marks add up to their total
	Credit    int  // for having been the setter
	WasSetter bool
	Skill     Mean // over the rounds that rate the pupil
	Reviews   []Reviewed
}

// Reviewed is a round in which a pupil has a review.
type Reviewed struct {
	Round int
	Game  string
	Level int // as in Terms
	Skill rules.Skill
}

// A Mean is of N values. Without any, it has no Value.
type Mean struct {
	Value float64
	N     int
}

// With returns the mean with one value more.
func (m Mean) With(value float64) Mean {
	return Mean{Value: (float64(m.N)*m.Value + value) / float64(m.N+1), N: m.N + 1}
}

// Attendance is empty if the lesson had no round in class, or the pupil had not joined the class yet.
type Attendance string

// The kinds of Attendance.
const (
	Attended Attendance = "present"
	Absent   Attendance = "absent"
)

// Standings are a contest's players, the best first, with the hard computer among them.
type Standings struct {
	*Public
	Contest  Played
	BySkill  bool // players are ranked by skill, since this game's points are mostly luck
	Entrants int
	Lines    []Standing // in a class, a pupil has only the leaders' and their own
}

// A Standing is one player's games in a contest. A game that they did not play counts as 0.
type Standing struct {
	Seat  rules.Seat // Nobody for the hard computer
	Rank  int        // 0 for the hard computer
	Games int
	// The true mean is within Margin of Mean, 19 times in 20.
	Mean, Margin float64
	Worst        float64
	Failures     int // how many games were played and came to 0
	Unplayed     int
	// Close is set if the gap to the player above could be chance.
	Close bool
}

// ErrOutOfSight refuses a look at somebody else's play in a class.
func ErrOutOfSight() error {
	return rules.NotYours.Refuse("private", "In a class, a pupil’s own play is only for them and their teachers.")
}
