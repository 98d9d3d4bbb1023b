package api

import (
	"guessroom/rules"
	"guessroom/sessions/view"
)

type planJSON struct {
	ID      string      `json:"id"`
	Title   string      `json:"title"`
	Steps   []view.Step `json:"steps"`
	BuiltIn bool        `json:"built_in"`
}

// Plan is one plan.
func Plan(p view.KeptPlan) any { return planJSON{p.ID, p.Title, rules.Share(p.Steps), p.BuiltIn()} }

// Plans are those that the caller can teach.
func Plans(plans []view.KeptPlan) any {
	list := make([]any, len(plans))
	for i, p := range plans {
		list[i] = Plan(p)
	}
	return map[string]any{"plans": list}
}

// teachingJSON is how far a room has got with its plan.
type teachingJSON struct {
	view.Plan
	Step int `json:"step"`
}
