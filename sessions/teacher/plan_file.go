package teacher

import (
	"encoding/json"
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"guessroom/rules"
	"guessroom/sessions/view"
)

// fileVersion goes up when a plan can have something that an older server would misread.
const fileVersion = 1

type planFile struct {
	Version int `json:"guessroom_plan"`
	view.Plan
}

// File returns a plan as it is saved for another account or server.
func File(plan view.Plan) []byte {
	file, _ := json.MarshalIndent(planFile{fileVersion, plan}, "", "  ") // A plan is plain data.
	return append(file, '\n')
}

// ReadFile returns the plan in a file, which Add has yet to check.
func ReadFile(file []byte) (view.Plan, error) {
	if len(file) > view.MostPlanKiB<<10 {
		return view.Plan{}, ErrPlanTooLarge()
	}
	file, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file) // These decoders refuse nothing.
	var read planFile
	err := json.Unmarshal(file, &read)
	syntax, damaged := errors.AsType[*json.SyntaxError](err)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case damaged:
		err = rules.BadInput.Refuse("bad_plan", "That file is damaged, or is no plan. It stops being JSON at byte %d.", int(syntax.Offset))
	case read.Version > fileVersion:
		err = rules.BadInput.Refuse("bad_plan", "That plan was saved by a newer version of Guessroom. Ask whoever runs the server to upgrade.")
	case read.Version < 1:
		err = rules.BadInput.Refuse("bad_plan", "That file is not a Guessroom plan.")
	case mistyped != nil:
		err = rules.BadInput.Refuse("bad_plan", "That plan is damaged. Its field %s has the wrong sort of value.", strings.TrimPrefix(mistyped.Field, "Plan."))
	}
	return read.Plan, err
}
