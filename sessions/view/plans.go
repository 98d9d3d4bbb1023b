package view

import "guessroom/rules"

// A Plan is a lesson that has been prepared. It is stored as it is, and its file has the same fields.
type Plan struct {
	Title string `json:"title"`
	Steps []Step `json:"steps"`
}

// The limits of a Plan. Lengths are in characters.
const (
	MostSteps    = 100
	MostPlanKiB  = 256
	LongestNote  = 1000
	LongestTalk  = 200 // which the projector can show whole
	MostMinutes  = 180
	MostHomeDays = 365
)

// A Step is one of a Plan's.
type Step struct {
	Kind StepKind `json:"kind"`
	// Game is that of a PlayRound or of ShowRules. A round's Setter and Options are as a program sends them.
	Game    string            `json:"game,omitempty"`
	Setter  string            `json:"setter,omitempty"`
	Options map[string]string `json:"options,omitempty"`
	// Days, unless it is 0, makes the round homework that is due so many days after the step is taken.
	Days int `json:"days,omitempty"`
	// Text is the question of a TalkOver, which everybody sees. The Note is only for the teacher.
	Text    string `json:"text,omitempty"`
	Note    string `json:"note,omitempty"`
	Minutes int    `json:"minutes,omitempty"`
}

// A StepKind says what a Step does.
type StepKind string

// The kinds of Step.
const (
	PlayRound   StepKind = "round"
	ShowRules   StepKind = "rules"
	ShowPlenary StepKind = "plenary"
	TalkOver    StepKind = "talk"
	ShowScores  StepKind = "scores"
)

// Minutes returns how long the plan's steps take in all.
func (p Plan) Minutes() (minutes int) {
	for _, step := range p.Steps {
		minutes += step.Minutes
	}
	return minutes
}

// A KeptPlan is one that a teacher can take up: their own, or one that is built in.
type KeptPlan struct {
	ID string
	// Revision goes up with each change. It is 0 for a plan that is built in.
	Revision int
	Plan
}

// BuiltIn reports whether the plan is nobody's own.
func (p KeptPlan) BuiltIn() bool { return p.Revision == 0 }

// Teaching is the plan that a room has taken up, as it was then, and how far the room has got.
type Teaching struct {
	Plan
	At     int // the present step, from 1, or 0 before the first
	Coming int // the step that Next would take, or 0 after the last
}

// Present returns the step that was last taken, if any has been.
func (t *Teaching) Present() (Step, bool) { return t.Numbered(t.At) }

// Numbered returns a step by its number, from 1, if the plan has it.
func (p Plan) Numbered(number int) (Step, bool) {
	if number < 1 || number > len(p.Steps) {
		return Step{}, false
	}
	return p.Steps[number-1], true
}

// Written is a position as far as a teacher has tapped it out.
type Written struct {
	Settings rules.Settings
	Text     string
	// Shown and Appraisal are those of the Text's whole words, if they are a puzzle.
	rules.Shown
	rules.Appraisal
	Playable bool // all of the Text could be kept
}

// These are the taps in the editor that are no game's keys.
const (
	RubOut     = "back"
	StartAgain = "clear"
)
