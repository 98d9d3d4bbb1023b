package form

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"guessroom/rules"
	"guessroom/sessions/teacher"
	"guessroom/sessions/view"
)

// PlanEdit is the field that says what a form on a plan's page does.
const PlanEdit = "plan-edit"

// Edit returns the change that a form on a plan's page asks for.
func (f Fields) Edit() (teacher.Edit, error) {
	number, _ := strconv.Atoi(f.Word("step")) // 0 is no step's
	switch f.Word(PlanEdit) {
	case "title":
		return teacher.Retitle(f["title"]), nil
	case "add":
		return teacher.AddStep(f.wallStep()), nil
	case "add_round":
		start, days, err := f.PlannedRound()
		return teacher.AddRound(start, days), err
	case "save":
		return teacher.ChangeStep(number, 0, f.rewrite), nil
	case "earlier":
		return teacher.ChangeStep(number, -1, f.rewrite), nil
	case "later":
		return teacher.ChangeStep(number, 1, f.rewrite), nil
	case "remove":
		return teacher.RemoveStep(number), nil
	}
	return nil, errBadForm()
}

// wallStep returns a step that puts something on the projector.
func (f Fields) wallStep() view.Step {
	if game := f.Word("rules"); game != "" {
		return view.Step{Kind: view.ShowRules, Game: game}
	}
	return view.Step{Kind: view.StepKind(f.Word("kind")), Text: f["text"]}
}

func (f Fields) rewrite(step *view.Step) {
	minutes, err := strconv.Atoi(cmp.Or(f.Word("minutes"), "0"))
	if err != nil {
		minutes = -1 // which is refused
	}
	step.Text, step.Note, step.Minutes = f["text"], f["note"], minutes
}

// ReadPlan returns the plan in a request: its whole body, or the file that a page's form has sent.
func ReadPlan(w http.ResponseWriter, r *http.Request) (view.Plan, error) {
	const most = (view.MostPlanKiB + 4) << 10 // with room for the form around a file
	r.Body = http.MaxBytesReader(w, r.Body, most)
	file, err := readFile(r, most)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return view.Plan{}, teacher.ErrPlanTooLarge()
	}
	if err != nil {
		return view.Plan{}, rules.BadInput.Refuse("bad_body", "The request did not arrive whole. Try again.")
	}
	return teacher.ReadFile(file)
}

func readFile(r *http.Request, most int64) ([]byte, error) {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		return io.ReadAll(r.Body)
	}
	if err := r.ParseMultipartForm(most); err != nil { //nolint:gosec // the caller has bounded the body
		return nil, err
	}
	file, _, err := r.FormFile("file")
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it is in memory
	return io.ReadAll(file)
}

// Writing returns what the puzzle editor's form has, with no more than so many bytes of its text or of its taps.
func (f Fields) Writing(most int) teacher.Writing {
	words := func(name string) []string { return strings.Fields(f[name][:min(len(f[name]), most)]) }
	options := map[string]string{}
	for name := range f {
		options[name] = f.Word(name)
	}
	return teacher.Writing{Game: f.Word("game"), Options: options, Text: strings.Join(words("puzzle"), " "), Taps: words("tap")}
}
